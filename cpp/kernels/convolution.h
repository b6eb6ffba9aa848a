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

/// Any convolution, by the algorithm that is expected to be fastest. A group's weights are panels whose rows run over
/// (y, x, channel).
void convolve(const Convolution& convolution);

/// One filter for each channel. Weights are (y, x, channel).
void convolveDepthwise(const Convolution& convolution);

/// The gradient of those weights, in the same layout, from that of the output.
void depthwiseWeightGradient(const ImageWindow& window, const float* input, const float* gradient, float* output);

/// One of `convolve`'s algorithms. It gives false, and leaves the output undefined, if the window is not 3x3, if it
/// would take more than that share of a plain GEMM's time, or if its transforms have spread an infinity or a NaN.
bool convolveWinograd(const Convolution& convolution, double costToBeat);

}  // namespace tw::kernels
