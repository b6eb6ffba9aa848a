#pragma once

// Four-lane float vectors on the compiler's vector extension, so that the same kernels build for wasm and natively.
// Only sources in this folder include it: they alone are compiled once for each SIMD level.

#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "kernels/index.h"

#define TW_INLINE [[gnu::always_inline]] inline

namespace tw::kernels {

using Floats = float __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using Bytes = signed char __attribute__((vector_size(16)));

inline constexpr Index kLanes = 4;

TW_INLINE Floats splat(float value) { return Floats{value, value, value, value}; }

/// Not const, so that the compiler has to read it.
template <float Value>
[[gnu::used]] inline constinit Floats storedSplat = {Value, Value, Value, Value};

/// A constant for an inner loop. V8 rebuilds a literal vector at each use, with two instructions for the vector units,
/// where this takes one load.
template <auto Value>
TW_INLINE Floats splat() {
  return storedSplat<static_cast<float>(Value)>;
}

TW_INLINE Floats load(const float* from) {
  Floats vector;
  std::memcpy(&vector, from, sizeof vector);
  return vector;
}

TW_INLINE void store(float* to, Floats vector) { std::memcpy(to, &vector, sizeof vector); }

/// Loads up to four lanes, and fills the rest.
TW_INLINE Floats loadFirst(const float* from, Index count, float fill = 0) {
  if (count >= kLanes) return load(from);
  return Floats{count > 0 ? from[0] : fill, count > 1 ? from[1] : fill, count > 2 ? from[2] : fill, fill};
}

/// Stores up to four lanes.
TW_INLINE void storeFirst(float* to, Floats vector, Index count) {
  if (count >= kLanes) return store(to, vector);
  if (count > 0) to[0] = vector[0];
  if (count > 1) to[1] = vector[1];
  if (count > 2) to[2] = vector[2];
}

#ifdef __wasm_relaxed_simd__
inline constexpr bool kHasFusedMultiplyAdd = true;
#else
inline constexpr bool kHasFusedMultiplyAdd = false;
#endif

/// a * b + c, in one instruction where the engine has it.
TW_INLINE Floats multiplyAdd(Floats a, Floats b, Floats c) {
#ifdef __wasm_relaxed_simd__
  return __builtin_wasm_relaxed_madd_f32x4(a, b, c);
#else
  return a * b + c;
#endif
}

// These two become pmax and pmin, which are twice as fast as max and min. They keep a NaN in `value`, not in `bound`.
TW_INLINE Floats atLeast(Floats value, Floats bound) { return value < bound ? bound : value; }
TW_INLINE Floats atMost(Floats value, Floats bound) { return bound < value ? bound : value; }

TW_INLINE Floats clamp(Floats value, Floats low, Floats high) { return atMost(atLeast(value, low), high); }

/// The larger of each pair, or NaN where either is.
TW_INLINE Floats maximum(Floats a, Floats b) {
  return std::bit_cast<Floats>(std::bit_cast<Ints>(atLeast(a, b)) | (b != b));  // NOLINT(misc-redundant-expression)
}

/// A bit for each lane in which a comparison holds.
TW_INLINE unsigned laneBits(Ints mask) {
#ifdef __wasm_simd128__
  return __builtin_wasm_bitmask_i32x4(mask);
#else
  return __builtin_reduce_or(mask & Ints{1, 2, 4, 8});
#endif
}

TW_INLINE bool anyLane(Ints mask) { return laneBits(mask) != 0; }

/// Byte `i` of the result is byte `positions[i]` of the vector.
TW_INLINE Floats pickBytes(Floats vector, const std::uint8_t (&positions)[sizeof(Floats)]) {
  const auto [bytes, picks] = std::pair{std::bit_cast<Bytes>(vector), std::bit_cast<Bytes>(positions)};
#ifdef __wasm_relaxed_simd__
  return std::bit_cast<Floats>(__builtin_wasm_relaxed_swizzle_i8x16(bytes, picks));
#elifdef __wasm_simd128__
  return std::bit_cast<Floats>(__builtin_wasm_swizzle_i8x16(bytes, picks));
#else
  return std::bit_cast<Floats>(__builtin_shufflevector(bytes, picks));
#endif
}

TW_INLINE float sumLanes(Floats vector) { return (vector[0] + vector[1]) + (vector[2] + vector[3]); }

TW_INLINE void transpose4x4(Floats& a, Floats& b, Floats& c, Floats& d) {
  const Floats abLow = __builtin_shufflevector(a, b, 0, 4, 1, 5);
  const Floats abHigh = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  const Floats cdLow = __builtin_shufflevector(c, d, 0, 4, 1, 5);
  const Floats cdHigh = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  a = __builtin_shufflevector(abLow, cdLow, 0, 1, 4, 5);
  b = __builtin_shufflevector(abLow, cdLow, 2, 3, 6, 7);
  c = __builtin_shufflevector(abHigh, cdHigh, 0, 1, 4, 5);
  d = __builtin_shufflevector(abHigh, cdHigh, 2, 3, 6, 7);
}

/// Calls `body(0)` to `body(Count - 1)` with no loop, so that arrays indexed by the argument live in registers.
template <int Count, typename Body>
TW_INLINE void unroll(Body body) {
  [&]<int... I>(std::integer_sequence<int, I...>) __attribute__((always_inline)) {
    [[clang::always_inline]] (body(I), ...);
  }(std::make_integer_sequence<int, Count>{});
}

/// Calls `body(offset, lanes)` over `count` elements. `lanes` is the constant 4 except in a last, partial vector.
template <typename Body>
TW_INLINE void forEachVector(Index count, Body body) {
  Index offset = 0;
  for (; offset + kLanes <= count; offset += kLanes) [[clang::always_inline]]
    body(offset, kLanes);
  if (offset < count) [[clang::always_inline]]
    body(offset, count - offset);
}

}  // namespace tw::kernels
