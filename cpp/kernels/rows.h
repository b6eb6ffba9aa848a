#pragma once

// Reductions and normalizations of one contiguous row. Input and output may be the same memory.

#include "kernels/index.h"

namespace tw::kernels {

/// Adds in blocks, so that the rounding error does not grow with the length.
double sumRow(const float* row, Index count);

double sumSquaredDeviations(const float* row, Index count, float mean);

/// NaN wins. An empty row gives minus infinity.
float maxRow(const float* row, Index count);

float minRow(const float* row, Index count);

void softmaxRow(const float* input, float* output, Index count);

void logSoftmaxRow(const float* input, float* output, Index count);

/// In place, softmax(scores * scale + mask). A row that is masked everywhere gives zeros. `mask` may be null.
void attentionWeights(float* scores, float scale, const float* mask, Index count);

/// (input - mean) * inverseDeviation * weight + bias, where `weight` and `bias` may be null.
void normalizeRow(const float* input, float mean, float inverseDeviation, const float* weight, const float* bias,
                  float* output, Index count);

/// Turns element i of the first half and element i of the second as a pair. Here the output may not be the input.
void rotateHalves(const float* input, const float* cos, const float* sin, float* output, Index count);

}  // namespace tw::kernels
