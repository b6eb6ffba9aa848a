#pragma once

#include "kernels/index.h"

namespace tw::kernels {

/// to[column * toStride + row] = from[row * fromStride + column]. Only moves bits, so it serves any 4-byte type.
void transpose(const float* from, Index fromStride, float* to, Index toStride, Index rows, Index columns);

/// The same, for a matrix that may be large.
void transposeInParallel(const float* from, Index fromStride, float* to, Index toStride, Index rows, Index columns);

}  // namespace tw::kernels
