#pragma once

#include "kernels/window.h"
#include "ops/support/sliding.h"

namespace tw {

/// The inputs of one output along one axis. `step` is no longer than the input.
struct Extent {
  Index begin = 0;
  Index end = 1;
  Index step = 1;
};

/// Where the windows of a pooling lie, along each of the last `dims` dimensions of its checked input.
class PoolWindows {
 public:
  /// Windows of one size. An empty `stride` means that size.
  PoolWindows(Int dims, const Tensor& self, IntList size, IntList stride, IntList padding, IntList dilation,
              bool ceilMode);

  /// Adaptive windows, which divide the input evenly.
  PoolWindows(Int dims, const Tensor& self, IntList outputSize);

  IntList places() const { return places_; }

  /// The part of a window that lies in the input.
  Extent extent(Int axis, Index place) const;

  /// How much of an undilated window of one size lies in the input or its padding.
  Int paddedLength(Int axis, Index place) const;

  /// Of windows of one size.
  kernels::WindowAxis kernelAxis(Int axis) const;

  /// Throws unless `gradient` is like the result of pooling `self`.
  void checkGradient(const Tensor& gradient, const Tensor& self) const;

 private:
  SlidingWindow window_;  ///< Empty if adaptive.
  Shape lengths_;
  Shape places_;
};

}  // namespace tw
