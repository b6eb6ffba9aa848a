#pragma once

// Vectors of 16-bit lanes, and the conversions between them and floats.

#include <algorithm>

#include "kernels/simd.h"

namespace tw::kernels {

using Shorts = std::int16_t __attribute__((vector_size(16)));

template <typename Vector>
TW_INLINE Vector loadAs(const std::byte* from) {
  Vector vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

/// The sum of the two products in each 32-bit lane.
TW_INLINE Ints multiplyPairs(Shorts a, Shorts b) {
#ifdef __wasm_simd128__
  return __builtin_wasm_dot_s_i32x4_i16x8(a, b);
#else
  const auto [x, y] = std::pair{std::bit_cast<Ints>(a), std::bit_cast<Ints>(b)};
  return (x << 16 >> 16) * (y << 16 >> 16) + (x >> 16) * (y >> 16);
#endif
}

/// Like `splat<>()`, for bits.
template <std::uint32_t Bits>
[[gnu::used]] inline constinit Ints storedBits = Ints{} + static_cast<std::int32_t>(Bits);

/// The finite float16 in the upper half of each lane. Multiplying, not adding to the exponent, serves subnormals too.
TW_INLINE Floats widenUpperHalves(Ints lanes) {
  return std::bit_cast<Floats>(lanes >> 3 & storedBits<0x8FFFE000>) * splat<0x1p112F>();
}

/// NaN wins. It is never so small that its reciprocal overflows.
TW_INLINE float largestMagnitude(const float* values, Index count) {
  // The bits of magnitudes are in the order of their values, with NaN last.
  auto best = std::bit_cast<Ints>(splat(1e-30F));
  forEachVector(count, [&](Index i, Index lanes) {
    best = __builtin_elementwise_max(best, std::bit_cast<Ints>(loadFirst(values + i, lanes)) & storedBits<0x7FFFFFFF>);
  });
  return std::bit_cast<float>(std::max({best[0], best[1], best[2], best[3]}));
}

/// Rounds `values * factor`, up to `most`. It writes zeros up to a whole number of vectors.
TW_INLINE void roundToShorts(const float* values, Index count, float factor, float most, std::int16_t* codes) {
  forEachVector(count, [&](Index i, Index lanes) {
    // Added to this, a number is rounded into the low bits of the mantissa.
    const auto rounded =
        std::bit_cast<Shorts>(atMost(loadFirst(values + i, lanes) * factor, splat(most)) + splat<0x1.8p23F>());
    const Shorts low = __builtin_shufflevector(rounded, rounded, 0, 2, 4, 6, 0, 2, 4, 6);
    std::memcpy(codes + i, &low, kLanes * sizeof(std::int16_t));
  });
}

}  // namespace tw::kernels
