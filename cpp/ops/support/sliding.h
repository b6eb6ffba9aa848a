#pragma once

// What convolution, pooling and sampling share: tensors of (batch, channel, space...), and windows that slide on them.

#include "core/tensor_arg.h"
#include "kernels/window.h"
#include "ops/support/shapes.h"

namespace tw {

/// A window along one spatial dimension.
struct SlidingAxis {
  Int size;
  Int stride;
  Int padding;
  Int dilation;

  /// From the first tap to the last.
  Int span() const { return (size - 1) * dilation + 1; }

  /// How many places the window has in an input of this length. Throws if it has none. With `roundsUp`, a last one
  /// that overhangs counts too.
  Int placesIn(Int length, bool roundsUp = false) const;

  kernels::WindowAxis forKernel(Int length, Int places) const {
    return {toIndex(length), toIndex(places), toIndex(size), toIndex(stride), toIndex(padding), toIndex(dilation)};
  }
};

using SlidingWindow = SmallVector<SlidingAxis, 3>;

/// Checks the arguments. Each has one entry, or one for each of `dims`.
SlidingWindow slidingWindow(Int dims, IntList size, IntList stride, IntList padding, IntList dilation);

/// One field of each axis.
Shape fieldOf(const SlidingWindow& window, Int SlidingAxis::* field);

/// The window's places along each of the last dimensions of `sizes`.
Shape placesIn(IntList sizes, const SlidingWindow& window, bool roundsUp = false);

/// The tensor with the window's padding in zeros. It may be the tensor itself.
Tensor withPadding(const Tensor& tensor, const SlidingWindow& window);

/// A padded (batch, channel, space...) seen as (batch, channel, taps..., places...).
Tensor windowsOf(const Tensor& padded, const SlidingWindow& window, IntList places);

/// `sizes` with its last entries replaced.
Shape withLastSizes(IntList sizes, IntList last);

/// Throws unless it is (channel, space...) or a batch of those, of which only the batch may be empty.
void checkPlanes(const TensorArg& arg, Int dims);

/// A contiguous tensor with the channels, which come before `dims` spatial dimensions, moved to the end.
Tensor channelsToEnd(const Tensor& tensor, Int dims, ScalarType dtype);

/// Undoes channelsToEnd, and gives the result the layout of `model`.
Tensor channelsFromEnd(const Tensor& tensor, Int dims, ScalarType dtype, const Tensor& model);

}  // namespace tw
