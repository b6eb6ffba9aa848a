#include "ops/support/rows.h"

#include "kernels/parallel.h"
#include "ops/reshaping.h"

namespace tw {

DimSet reducedDims(OptionalDims dims, Int rank) {
  return dims && !dims->empty() ? dimSet(*dims, rank) : DimSet().set();
}

Shape reducedSizes(IntList sizes, DimSet dims, bool keepdim) {
  Shape kept;
  for (std::size_t dim = 0; dim < sizes.size(); ++dim) {
    if (!dims[dim] || keepdim) kept.push_back(dims[dim] ? 1 : sizes[dim]);
  }
  return kept;
}

Int reducedLength(const Tensor& tensor, OptionalDims dims) {
  return elementCount(reducedSizes(tensor.sizes(), ~reducedDims(dims, tensor.dim()), false));
}

void checkReducible(const Tensor& tensor, OptionalDims dims) {
  TW_CHECK_AS(Range, reducedLength(tensor, dims) > 0, "cannot reduce along a dimension of size 0, in the shape {}",
              tensor.sizes());
}

Rows::Rows(const Tensor& tensor, OptionalDims dims, ScalarType dtype)
    : sizes_(tensor.sizes()), along_(reducedDims(dims, tensor.dim())) {
  Shape sizes;
  Shape strides;
  for (const bool isRowDim : {false, true}) {
    for (std::size_t dim = 0; dim < sizes_.size(); ++dim) {
      if (along_[dim] != isRowDim) continue;
      order_.push_back(static_cast<Int>(dim));
      sizes.push_back(sizes_[dim]);
      strides.push_back(tensor.strides()[dim]);
      (isRowDim ? length_ : count_) *= sizes_[dim];
    }
  }
  values_ =
      contiguousAs(tensor.isRecorded() ? ops::as_strided(tensor, sizes, strides) : tensor.view(sizes, strides), dtype);
}

Tensor Rows::reduced(ScalarType dtype, bool keepdim) const {
  return Tensor::empty(reducedSizes(sizes_, along_, keepdim), dtype);
}

Tensor Rows::mapped(ScalarType dtype, std::optional<Int> length) const {
  const Shape sizes = length && !order_.empty() ? withSize(sizes_, order_.back(), *length) : sizes_;
  return Tensor::empty({sizes, stridesInOrder(sizes, order_)}, dtype);
}

void Rows::forEach(const Tensor& result, FunctionRef<void(Index)> body, double elementCost) const {
  if (!result.hasValues()) return;
  kernels::parallelFor(toIndex(count_), elementCost * static_cast<double>(length_), [&](Index begin, Index end, int) {
    for (Index index = begin; index < end; ++index) body(index);
  });
}

}  // namespace tw
