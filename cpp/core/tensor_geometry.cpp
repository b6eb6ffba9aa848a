#include "core/tensor_geometry.h"

#include <numeric>

#include "core/limits.h"

namespace tw {
namespace {

Shape orderOf(MemoryFormat format, std::size_t rank) {
  Shape order(rank);
  std::iota(order.begin(), order.end(), 0);  // NOLINT(modernize-use-ranges): libc++ 19 lacks it.
  if (format == MemoryFormat::ChannelsLast || format == MemoryFormat::ChannelsLast3d) {
    const std::size_t needed = format == MemoryFormat::ChannelsLast ? 4 : 5;
    TW_CHECK(rank == needed, "this channels-last format needs {} dimensions, but got {}", needed, rank);
    order.eraseAt(1);
    order.push_back(1);
  }
  return order;
}

/// Strides of dimensions of size 1 are never used, so they do not count.
bool isDenseInOrder(const TensorGeometry& geometry, IntList order) {
  Int expected = 1;
  for (std::size_t i = order.size(); i-- > 0;) {
    const Int size = geometry.sizes()[order[i]];
    if (size != 1 && geometry.strides()[order[i]] != expected) return false;
    expected *= size;
  }
  return true;
}

}  // namespace

Int wrapDim(Int dim, Int rank) {
  const Int count = std::max<Int>(rank, 1);
  TW_CHECK_AS(Range, dim >= -count && dim < count, "dimension {} is out of range: expected {} to {}", dim, -count,
              count - 1);
  return dim < 0 ? dim + count : dim;
}

Int elementCount(IntList sizes) {
  Int nonzeroProduct = 1;  // Must fit even beside a zero, since strides are made from it.
  bool isEmpty = false;
  for (const Int size : sizes) {
    TW_CHECK(size >= 0, "the shape {} has a negative size", sizes);
    isEmpty |= size == 0;
    if (size > 1) nonzeroProduct = checkedMultiply(nonzeroProduct, size);
  }
  return isEmpty ? 0 : nonzeroProduct;
}

Shape stridesInOrder(IntList sizes, IntList order) {
  Shape strides(sizes.size());
  Int stride = 1;
  for (std::size_t i = order.size(); i-- > 0;) {
    strides[order[i]] = stride;
    stride = checkedMultiply(stride, std::max<Int>(sizes[order[i]], 1));
  }
  return strides;
}

Shape denseStrides(IntList sizes, MemoryFormat format) { return stridesInOrder(sizes, orderOf(format, sizes.size())); }

TensorGeometry::TensorGeometry(IntList sizes, MemoryFormat format)
    : sizes_(sizes), strides_(sizes), numel_(elementCount(sizes)), extent_(numel_) {
  if (format != MemoryFormat::Contiguous || sizes.size() > kMaxDimensions) {
    *this = {sizes, denseStrides(sizes, format)};
    return;
  }
  // Nearly every result is made here, and elementCount has ruled out overflow.
  Int stride = 1;
  for (std::size_t i = sizes.size(); i-- > 0;) {
    strides_[i] = stride;
    stride *= std::max<Int>(sizes[i], 1);
  }
}

TensorGeometry::TensorGeometry(IntList sizes, IntList strides, Int storageOffset)
    : sizes_(sizes), strides_(strides), storageOffset_(storageOffset), numel_(elementCount(sizes)) {
  TW_CHECK_AS(Range, sizes.size() <= kMaxDimensions, "a tensor has at most {} dimensions, but got {}", kMaxDimensions,
              sizes.size());
  TW_CHECK(sizes.size() == strides.size(), "the shape {} and the strides {} differ in length", sizes, strides);
  TW_CHECK(storageOffset >= 0, "the storage offset {} is negative", storageOffset);
  extent_ = checkedAdd(storageOffset, 1);
  Int contiguousStride = 1;
  for (std::size_t i = sizes.size(); i-- > 0;) {
    TW_CHECK(strides[i] >= 0, "the strides {} have a negative one", strides);
    if (sizes[i] <= 1) continue;
    extent_ = checkedAdd(extent_, checkedMultiply(sizes[i] - 1, strides[i]));
    isContiguous_ &= strides[i] == contiguousStride;
    contiguousStride *= sizes[i];
  }
  if (numel_ == 0) {
    extent_ = 0;
    isContiguous_ = true;
  }
}

bool TensorGeometry::isContiguous(MemoryFormat format) const {
  if (format == MemoryFormat::Contiguous || format == MemoryFormat::Preserve) return isContiguous_;
  return dim() == (format == MemoryFormat::ChannelsLast ? 4 : 5) &&
         isDenseInOrder(*this, orderOf(format, sizes_.size()));
}

bool TensorGeometry::isDense() const { return isContiguous_ || isDenseInOrder(*this, memoryOrder()); }

Shape TensorGeometry::memoryOrder() const {
  Shape order = orderOf(MemoryFormat::Contiguous, sizes_.size());
  // An insertion sort that steps over broadcast dimensions, which have no place in memory to compare.
  for (std::size_t next = 1; next < order.size(); ++next) {
    for (std::size_t inner = next, outer = next; outer-- > 0;) {
      const Int innerStride = strides_[order[inner]];
      const Int outerStride = strides_[order[outer]];
      if (innerStride == 0 || outerStride == 0) continue;
      if (innerStride < outerStride) break;
      if (innerStride == outerStride && sizes_[order[inner]] <= sizes_[order[outer]]) continue;
      std::swap(order[inner], order[outer]);
      inner = outer;
    }
  }
  return order;
}

MemoryFormat TensorGeometry::suggestedFormat() const {
  if ((dim() != 4 && dim() != 5) || numel_ == 0) return MemoryFormat::Contiguous;
  const MemoryFormat format = dim() == 4 ? MemoryFormat::ChannelsLast : MemoryFormat::ChannelsLast3d;
  return memoryOrder() == orderOf(format, sizes_.size()) ? format : MemoryFormat::Contiguous;
}

std::size_t TensorGeometry::existingDim(Int dim) const {
  TW_CHECK_AS(Range, !sizes_.empty(), "dimension {} was asked of a tensor with no dimensions", dim);
  return static_cast<std::size_t>(wrapDim(dim, this->dim()));
}

}  // namespace tw
