#pragma once

#include "kernels/function_ref.h"
#include "ops/support/shapes.h"

namespace tw {

/// Walks several tensors together, broadcast to the sizes of the first and in its memory order. Dimensions that
/// every tensor holds as one are merged, so that the innermost runs are as long as they can be.
class StridedLoop {
 public:
  static constexpr std::size_t kMaxOperands = 5;
  static constexpr Int kLongestShortAxis = 128;

  /// One pointer and one stride in bytes for each tensor, and the length of the run.
  using Body = FunctionRef<void(std::byte* const* pointers, const Index* strides, Index count)>;

  /// The first tensor must have values. With `inLogicalOrder`, the last dimension is the fastest whatever the strides.
  /// The last tensor is walked backwards along the dimensions in `reversed`.
  explicit StridedLoop(ListRef<const Tensor*> operands, bool inLogicalOrder = false, DimSet reversed = {});

  void run(Body body) const { run(0, count_, body); }

  /// For a body that neither throws nor allocates, and whose runs may happen in any order.
  void runInParallel(double elementCost, Body body) const;

  struct Axis {
    Int size;
    Index strides[kMaxOperands];
  };

  /// Innermost first. There is at least one.
  std::span<const Axis> axes() const { return axes_; }

  /// Leaves an axis to the body.
  Axis takeAxis(std::size_t position);

  /// Takes the innermost axis if a call for each of its runs would cost about as much as their work, as for the
  /// channels of a pixel. Otherwise gives an axis of size 1.
  Axis takeShortAxis();

 private:
  void run(Int begin, Int end, Body body) const;

  SmallVector<Axis, 6> axes_;
  std::array<std::byte*, kMaxOperands> starts_{};
  std::size_t operandCount_;
  Int count_;
};

}  // namespace tw
