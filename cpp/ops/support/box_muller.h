#pragma once

#include "kernels/index.h"

namespace tw {

inline constexpr kernels::Index kBoxMullerBlock = 16;

/// Turns a block of uniform numbers from 0 up to 1 into normal ones, in place. Its first half gives the radii, and its
/// second half the angles.
void boxMuller(float* block, float mean, float deviation);
void boxMuller(double* block, double mean, double deviation);

}  // namespace tw
