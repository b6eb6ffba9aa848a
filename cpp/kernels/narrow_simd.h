#pragma once

// Vectors of narrow lanes, and the conversions between them and floats.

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

/// Adds the four products in each 32-bit lane to `sums`. No byte of `small` is negative.
TW_INLINE Ints addQuadProducts(Ints sums, Bytes any, Bytes small) {
#ifdef __wasm_relaxed_simd__
  return __builtin_wasm_relaxed_dot_i8x16_i7x16_add_s_i32x4(any, small, sums);
#else
  const auto [x, y] = std::pair{std::bit_cast<Shorts>(any), std::bit_cast<Shorts>(small)};
  return sums + multiplyPairs(x << 8 >> 8, y << 8 >> 8) + multiplyPairs(x >> 8, y >> 8);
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
  best = __builtin_elementwise_max(best, __builtin_shufflevector(best, best, 2, 3, 0, 1));
  return std::bit_cast<Floats>(__builtin_elementwise_max(best, __builtin_shufflevector(best, best, 1, 0, 3, 2)))[0];
}

/// For magnitudes below 2^22. The result is right in its low 16 bits.
TW_INLINE Ints roundToLowBits(Floats values) { return std::bit_cast<Ints>(values + splat<0x1.8p23F>()); }

TW_INLINE Shorts lowHalves(Ints a, Ints b) {
  return __builtin_shufflevector(std::bit_cast<Shorts>(a), std::bit_cast<Shorts>(b), 0, 2, 4, 6, 8, 10, 12, 14);
}

TW_INLINE Bytes lowHalves(Shorts a, Shorts b) {
  return __builtin_shufflevector(std::bit_cast<Bytes>(a), std::bit_cast<Bytes>(b), 0, 2, 4, 6, 8, 10, 12, 14, 16, 18,
                                 20, 22, 24, 26, 28, 30);
}

}  // namespace tw::kernels
