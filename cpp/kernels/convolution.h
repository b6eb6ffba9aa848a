#pragma once

// Two-dimensional convolution on dense channels-last images, by four algorithms. Each has its own layout of weights.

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

/// Winograd's algorithm takes 3x3 windows at stride 1 in one group, with channel counts that are multiples of the
/// panel width. It gives `tile` by `tile` outputs, 2 or 4, for (tile + 2)^2 multiplications in place of 9 tile^2.
void convolveWinograd(const Convolution& convolution, int tile);

/// Turns contiguous (output, input, 3, 3) weights into (tile + 2)^2 packed matrices.
void packWinograd(const float* weights, Index outputChannels, Index inputChannels, int tile, float* packed);

}  // namespace tw::kernels
