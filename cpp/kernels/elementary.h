#pragma once

// Elementary functions of float32 arrays, with relative errors below 1e-6. Input and output may be the same memory.

#include "kernels/index.h"

namespace tw::kernels {

void logArray(const float* input, float* output, Index count);
void log2Array(const float* input, float* output, Index count);
void log1pArray(const float* input, float* output, Index count);
void expm1Array(const float* input, float* output, Index count);
void sinArray(const float* input, float* output, Index count);
void cosArray(const float* input, float* output, Index count);
void tanArray(const float* input, float* output, Index count);
void mishArray(const float* input, float* output, Index count);

/// A power that a float can hold comes out exactly.
void powArray(const float* bases, const float* exponents, float* output, Index count);

void eluArray(const float* input, float* output, Index count, float alpha, float scale, float inputScale);
void softplusArray(const float* input, float* output, Index count, float beta, float threshold);

}  // namespace tw::kernels
