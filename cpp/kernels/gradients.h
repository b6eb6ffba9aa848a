#pragma once

// Backward passes on contiguous runs. The result may be the same memory as `gradient`.

#include "kernels/index.h"

namespace tw::kernels {

void geluGradient(const float* gradient, const float* input, float* result, Index count);
void geluTanhGradient(const float* gradient, const float* input, float* result, Index count);

/// Of one row, from the `output` of the forward pass.
void softmaxGradient(const float* gradient, const float* output, float* result, Index count);
void logSoftmaxGradient(const float* gradient, const float* output, float* result, Index count);

/// A norm's backward pass on contiguous tensors. `weight` and each result may be null.
struct NormGradients {
  const float* gradient;
  const float* input;
  const float* mean;
  const float* inverseDeviation;
  const float* weight;
  float* ofInput;
  float* ofWeight;
  float* ofBias;
};

/// Statistics for each row, and parameters for each column.
void layerNormGradients(const NormGradients& norm, Index rows, Index columns);

/// Statistics of the batch, and parameters, for each channel of (batch, channel, area).
void batchNormGradients(const NormGradients& norm, Index batch, Index channels, Index area);

}  // namespace tw::kernels
