#include "ops/support/slab.h"

namespace tw {
namespace {

/// How many kept elements lie inside the reduced dimensions. None unless the tensor is dense, those dimensions are
/// neighbours in memory, and the others are in order.
std::optional<Int> innerSize(const TensorGeometry& geometry, DimSet along) {
  if (geometry.numel() == 0 || !geometry.isDense()) return {};
  Int inner = 1;
  Int lastKept = -1;
  bool isInside = false;
  for (const Int dim : geometry.memoryOrder()) {
    if (geometry.size(dim) == 1) continue;
    if (along[dim]) {
      if (inner > 1) return {};
      isInside = true;
    } else {
      if (std::exchange(lastKept, dim) > dim) return {};
      if (isInside) inner *= geometry.size(dim);
    }
  }
  return inner;
}

}  // namespace

FloatSlab::FloatSlab(const Tensor& tensor, OptionalDims dims, bool keepdim)
    : values_(castTo(tensor, ScalarType::Float)), length_(reducedLength(tensor, dims)) {
  const DimSet along = reducedDims(dims, tensor.dim());
  resultSizes_ = reducedSizes(tensor.sizes(), along, keepdim);
  if (const std::optional<Int> inner = innerSize(values_.geometry(), along)) {
    inner_ = *inner;
  } else {
    values_ = Rows(values_, dims, ScalarType::Float).values();
  }
}

kernels::Slab FloatSlab::slab() const {
  return {values_.data<float>(), toIndex(elementCount(resultSizes_) / inner_), toIndex(length_), toIndex(inner_)};
}

Tensor FloatSlab::fold(kernels::Fold fold) const {
  Tensor result = Tensor::empty(resultSizes_, ScalarType::Float);
  if (result.hasValues()) kernels::foldSlab(fold, slab(), result.data<float>());
  return result;
}

Tensor FloatSlab::positionsOf(const Tensor& extremes) const {
  Tensor positions = Tensor::empty(resultSizes_, ScalarType::Long);
  if (positions.hasValues()) kernels::findInSlab(slab(), extremes.data<float>(), positions.data<Int>());
  return positions;
}

std::pair<Tensor, Tensor> FloatSlab::moments() const {
  const Tensor means = Tensor::empty(resultSizes_, ScalarType::Double);
  const Tensor squares = Tensor::empty(resultSizes_, ScalarType::Double);
  if (means.hasValues()) kernels::slabMoments(slab(), means.data<double>(), squares.data<double>());
  return {means, squares};
}

}  // namespace tw
