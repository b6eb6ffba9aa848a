#pragma once

#include "core/scalar_type.h"
#include "core/small_vector.h"

namespace tw {

enum class MemoryFormat : std::uint8_t { Contiguous, Preserve, ChannelsLast, ChannelsLast3d };

/// Turns a dimension that may count from the end into one below `rank`. A 0-dim tensor accepts 0 and -1.
Int wrapDim(Int dim, Int rank);

/// The product of sizes, checked for negative sizes and overflow.
Int elementCount(IntList sizes);

/// Dense strides, for dimensions that lie in memory in `order`, outermost first.
Shape stridesInOrder(IntList sizes, IntList order);

Shape denseStrides(IntList sizes, MemoryFormat format = MemoryFormat::Contiguous);

/// Sizes, strides and offset, in elements: all of a tensor but its data and its type.
class TensorGeometry {
 public:
  TensorGeometry() = default;
  explicit TensorGeometry(IntList sizes, MemoryFormat format = MemoryFormat::Contiguous);
  /// Refuses negative values, and values that overflow.
  TensorGeometry(IntList sizes, IntList strides, Int storageOffset = 0);

  IntList sizes() const { return sizes_; }
  IntList strides() const { return strides_; }
  Int storageOffset() const { return storageOffset_; }
  Int dim() const { return static_cast<Int>(sizes_.size()); }
  Int numel() const { return numel_; }
  Int size(Int dim) const { return sizes_[existingDim(dim)]; }
  Int stride(Int dim) const { return strides_[existingDim(dim)]; }

  /// How many elements a storage needs to hold this.
  Int extent() const { return extent_; }

  bool isContiguous() const { return isContiguous_; }
  bool isContiguous(MemoryFormat format) const;

  /// Whether the elements fill a block of memory, in whatever order, with no gaps or repeats.
  bool isDense() const;

  /// The dimensions from the outermost in memory to the innermost.
  Shape memoryOrder() const;

  /// Channels-last if the strides look like that, else contiguous.
  MemoryFormat suggestedFormat() const;

  bool operator==(const TensorGeometry&) const = default;

 private:
  std::size_t existingDim(Int dim) const;

  Shape sizes_;
  Shape strides_;
  Int storageOffset_ = 0;
  Int numel_ = 1;
  Int extent_ = 1;
  bool isContiguous_ = true;
};

}  // namespace tw
