#pragma once

// The convolutions that have no kernel of their own, in terms of matrix products and of those that have one. All take
// checked arguments, and results that are not empty.

#include "ops/support/sliding.h"

namespace tw {

struct ConvolutionCall {
  const Tensor& input;
  const Tensor& weight;
  const Tensor& bias;
  const SlidingWindow& window;
  Int groups;
  IntList outputSizes;
};

/// For any dtype: the weight times a copy of every window.
Tensor convolveByProduct(const ConvolutionCall& call);

/// Three dimensions as two: the taps along the depth become channels, and its places images.
Tensor convolveVolumes(const ConvolutionCall& call);

/// Outputs a stride apart are fed by the same few taps, so each such lattice is a plain convolution with those taps.
/// That spends nothing on the zeros that a transposed convolution notionally puts between its inputs.
Tensor convolveTransposed(const ConvolutionCall& call);

/// Of a plain convolution of `input`, whose output has `gradient`.
Tensor weightGradient(const Tensor& gradient, const Tensor& input, IntList weightSizes, const SlidingWindow& window,
                      Int groups);

}  // namespace tw
