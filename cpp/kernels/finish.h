#pragma once

#include "kernels/activation.h"
#include "kernels/simd.h"

namespace tw::kernels {

/// Applies an epilogue, all but its curve, to sums that share up to four output columns, and stores them.
/// Sum `i` belongs at `offsetOf(i)` in the output, and only the first `count` exist.
template <int Size, typename OffsetOf>
TW_INLINE void finish(Floats (&sums)[Size], Index count, const Epilogue& epilogue, Index column, Index lanes,
                      float* output, OffsetOf offsetOf) {
  const Floats scale = epilogue.scale ? loadFirst(epilogue.scale + column, lanes) : splat(1);
  const Floats bias = epilogue.bias ? loadFirst(epilogue.bias + column, lanes) : splat(0);
  unroll<Size>([&](int i) { sums[i] = multiplyAdd(sums[i], scale, bias); });
  if (const float* residual = epilogue.residual) {
    unroll<Size>([&](int i) {
      if (i < count) sums[i] += loadFirst(residual + offsetOf(i), lanes);
    });
  }
  const Floats low = splat(epilogue.low);
  const Floats high = splat(epilogue.high);
  unroll<Size>([&](int i) {
    if (i < count) storeFirst(output + offsetOf(i), clamp(sums[i], low, high), lanes);
  });
}

}  // namespace tw::kernels
