#pragma once

// float32 reductions along the middle dimension of a contiguous array, which needs no transposition whichever
// dimension of a tensor that is. Each gives `outer * inner` results.

#include <cstdint>

#include "kernels/index.h"

namespace tw::kernels {

struct Slab {
  const float* values;
  Index outer;
  Index length;
  Index inner;
};

enum class Fold : std::uint8_t { Sum, SumOfSquares, Max, Min };

/// NaN wins a maximum or a minimum, which need a length of at least 1.
void foldSlab(Fold fold, const Slab& slab, float* results);

/// The first position of each of `sought`, which must be there. NaN matches NaN.
void findInSlab(const Slab& slab, const float* sought, std::int64_t* positions);

/// Softmax or its logarithm along the same dimension, which gives a result for each value. Its sums are plain ones, so
/// the length should be short.
void softmaxSlab(const Slab& slab, bool logarithm, float* results);

/// Means, and sums of squared deviations from them, in one pass. The length is at least 1.
void slabMoments(const Slab& slab, double* means, double* squares);

}  // namespace tw::kernels
