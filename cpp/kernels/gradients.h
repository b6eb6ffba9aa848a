#pragma once

// Backward passes on contiguous runs. The result may be the same memory as `gradient`.

#include "kernels/index.h"

namespace tw::kernels {

void geluGradient(const float* gradient, const float* input, float* result, Index count);
void geluTanhGradient(const float* gradient, const float* input, float* result, Index count);

/// Of one row, from the `output` of the forward pass.
void softmaxGradient(const float* gradient, const float* output, float* result, Index count);
void logSoftmaxGradient(const float* gradient, const float* output, float* result, Index count);

}  // namespace tw::kernels
