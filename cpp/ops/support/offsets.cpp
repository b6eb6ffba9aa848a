#include "ops/support/offsets.h"

#include <cstring>

#include "ops/support/cast.h"
#include "ops/support/pointwise.h"
#include "ops/support/strided_loop.h"

namespace tw {
namespace {

/// A view with no elements cannot be read, but may still have to be named by a selection that is empty too.
Tensor baseView(const Tensor& self, IntList sizes, IntList strides) {
  TW_CHECK_AS(Range, self.numel() > 0 || elementCount(sizes) == 0, "cannot index into {}, which is empty", self);
  return self.view(sizes, strides);
}

/// Puts the dimensions of `offsets` at `position` among the dimensions of `self` that are not indexed.
Selection replaceDims(const Tensor& self, DimSet indexed, std::size_t position, const Tensor& offsets) {
  Shape sizes;
  Shape strides;
  for (std::size_t dim = 0; dim < self.sizes().size(); ++dim) {
    if (indexed[dim]) continue;
    sizes.push_back(self.sizes()[dim]);
    strides.push_back(self.strides()[dim]);
  }
  Shape offsetSizes(offsets.sizes());
  Shape offsetStrides(offsets.strides());
  offsetSizes.resize(offsetSizes.size() + sizes.size() - position, 1);
  offsetStrides.resize(offsetSizes.size(), 0);
  for (const Int size : offsets.sizes()) {
    sizes.insertAt(position, size);
    strides.insertAt(position++, 0);
  }
  return {baseView(self, sizes, strides), offsets.view(offsetSizes, offsetStrides)};
}

bool isMask(const Tensor& index) { return index.dtype() == ScalarType::Bool || index.dtype() == ScalarType::Byte; }

/// Turns each mask into one index tensor for each of its dimensions.
std::vector<Tensor> expandMasks(const Tensor& self, TensorList indices) {
  std::vector<Tensor> expanded;
  for (const Tensor& index : indices) {
    const std::size_t dim = expanded.size();
    const bool expands = index.defined() && isMask(index);
    const std::size_t count = expands ? index.sizes().size() : 1;
    TW_CHECK_AS(Range, dim + count <= self.sizes().size(), "there are too many indices for {}", self);
    if (!expands) {
      expanded.push_back(index);
      continue;
    }
    TW_CHECK_AS(NotSupported, count > 0, "a mask with no dimensions is not supported: unsqueeze it and the tensor");
    TW_CHECK_AS(Range, index.sizes() == IntList(self.sizes().subspan(dim, count)),
                "the mask {} does not match {} at dimension {}", index, self, dim);
    const Tensor found = findNonzero(index);
    for (Int column = 0; column < index.dim(); ++column)
      expanded.push_back(found.view({{found.size(0)}, {index.dim()}, column}));
  }
  return expanded;
}

}  // namespace

Tensor offsetsAlong(const Tensor& self, Int dim, const TensorArg& index, NegativeIndices negatives) {
  checkDtype(index, {ScalarType::Long, ScalarType::Int});
  const Int size = sizeOrOne(self, dim);
  const Int stride = self.dim() == 0 ? 0 : self.stride(dim);
  const Int least = negatives == NegativeIndices::CountFromEnd ? -size : 0;
  return pointwiseAs<kInteger>(
      {}, ScalarType::Long,
      [=](Int position) {
        TW_CHECK_AS(Range, position >= least && position < size, "index {} is out of range for dimension {} of size {}",
                    position, dim, size);
        return (position < 0 ? position + size : position) * stride;
      },
      *index);
}

Selection selectAdvanced(const Tensor& self, TensorList indices) {
  const std::vector<Tensor> expanded = expandMasks(self, indices);
  Tensor offsets;
  DimSet indexed;
  std::size_t position = 0;
  for (std::size_t dim = 0; dim < expanded.size(); ++dim) {
    if (!expanded[dim].defined()) continue;
    const Tensor part =
        offsetsAlong(self, static_cast<Int>(dim), {expanded[dim], "indices", 2}, NegativeIndices::CountFromEnd);
    // Neighbouring indices leave their result where they are, and others put it first.
    if (!offsets.defined()) position = dim;
    if (offsets.defined() && !indexed[dim - 1]) position = 0;
    offsets = offsets.defined() ? pointwise<kInteger>({}, std::plus<>(), offsets, part) : part;
    indexed[dim] = true;
  }
  TW_CHECK_AS(Range, offsets.defined(), "at least one index must be a tensor");
  return replaceDims(self, indexed, position, offsets);
}

Selection selectSlices(const Tensor& self, Int dim, const TensorArg& index) {
  dim = wrapDim(dim, self.dim());
  return replaceDims(self, DimSet().set(dim), dim, offsetsAlong(self, dim, index, NegativeIndices::Refused));
}

Selection selectElements(const Tensor& self, Int dim, const TensorArg& index) {
  dim = wrapDim(dim, self.dim());
  if (index->numel() == 0) return {self.view(index->sizes(), Shape(index->sizes().size())), Tensor::wrap(0)};
  TW_CHECK(std::max<Int>(index->dim(), 1) == std::max<Int>(self.dim(), 1),
           "expected {} to have as many dimensions as {}, but got {}", index, self, *index);
  Shape strides(index->sizes().size());
  for (Int other = 0; other < index->dim(); ++other) {
    if (other == dim) continue;
    TW_CHECK(index->size(other) <= self.size(other), "{}, {}, is larger than {} at dimension {}", index, *index, self,
             other);
    strides[other] = self.stride(other);
  }
  return {baseView(self, index->sizes(), strides), offsetsAlong(self, dim, index, NegativeIndices::Refused)};
}

Tensor readSelection(const Selection& selection) {
  const auto& [base, offsets] = selection;
  Tensor result = Tensor::empty(base.sizes(), base.dtype());
  if (!result.hasValues()) return result;
  const CastFunction move = findCast(base.dtype(), base.dtype());
  const StridedLoop loop({&result, &base, &offsets});
  visitItemSize(base.itemSize(), [&]<typename T>() {
    loop.runInParallel(4, [&](std::byte* const* pointers, const Index* strides, Index count) {
      const auto source = [&](Index i) {
        return pointers[1] + i * strides[1] + toIndex(loadElement<Int>(pointers[2] + i * strides[2]) * Int{sizeof(T)});
      };
      if (strides[2] == 0) return move(source(0), strides[1], pointers[0], strides[0], count);
      for (Index i = 0; i < count; ++i) std::memcpy(pointers[0] + i * strides[0], source(i), sizeof(T));
    });
  });
  return result;
}

Tensor findNonzero(const Tensor& tensor) {
  const Tensor mask = contiguousAs(tensor, ScalarType::Bool);
  const std::span<const std::byte> flags(mask.bytes(), static_cast<std::size_t>(mask.numel()));
  Tensor result = Tensor::empty({mask.numel() - std::ranges::count(flags, std::byte{0}), mask.dim()}, ScalarType::Long);
  if (!result.hasValues()) return result;
  Int* row = result.data<Int>();
  Shape position(mask.sizes().size());
  for (const std::byte flag : flags) {
    if (flag != std::byte{0}) row = std::ranges::copy(position, row).out;
    for (std::size_t dim = position.size(); dim-- > 0 && ++position[dim] == mask.sizes()[dim];) position[dim] = 0;
  }
  return result;
}

}  // namespace tw
