#pragma once

// Two-dimensional convolution on dense channels-last images.

#include "kernels/activation.h"
#include "kernels/window.h"

namespace tw::kernels {

struct Convolution {
  ImageWindow window;
  Index outputChannels;
  Index groups;
  const float* input;
  const float* weights;
  float* output;
  Epilogue epilogue;
};

/// Any convolution, as one GEMM for each group. A group's weights are panels whose rows run over (y, x, channel).
void convolveDirect(const Convolution& convolution);

/// One filter for each channel. Weights are (y, x, channel).
void convolveDepthwise(const Convolution& convolution);

/// Winograd's algorithm, on the weights of `convolveDirect`. It gives false, and leaves the output undefined, if the
/// window is not 3x3, if it would not be faster, or if its transforms have spread an infinity or a NaN.
bool convolveWinograd(const Convolution& convolution);

}  // namespace tw::kernels
