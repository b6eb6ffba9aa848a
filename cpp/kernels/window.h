#pragma once

#include "kernels/index.h"

namespace tw::kernels {

/// How a window slides along one axis.
struct WindowAxis {
  Index input;
  Index output;
  Index size;
  Index stride;
  Index padding;  ///< Before the first input element.
  Index dilation;

  /// The input position under `tap` when the window is at `position`. It may lie in the padding.
  Index source(Index position, Index tap) const { return position * stride + tap * dilation - padding; }

  bool contains(Index source) const { return source >= 0 && source < input; }

  /// How much of the padded input the windows cover.
  Index covered() const { return (output - 1) * stride + (size - 1) * dilation + 1; }
};

/// A window over a batch of channels-last images.
struct ImageWindow {
  Index batch;
  Index channels;
  WindowAxis y;
  WindowAxis x;

  /// The channels at (row, column) of an image, or `padding` where that is outside it.
  const float* pixel(const float* input, Index image, Index row, Index column, const float* padding) const {
    return y.contains(row) && x.contains(column) ? input + ((image * y.input + row) * x.input + column) * channels
                                                 : padding;
  }
};

}  // namespace tw::kernels
