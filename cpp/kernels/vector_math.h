#pragma once

// Transcendental functions on vectors. The coefficients are minimax fits of the relative error, which stays
// below 4e-7 once float rounding is counted.

#include <limits>
#include <numbers>

#include "kernels/simd.h"

namespace tw::kernels {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

/// Horner's rule, highest power first.
template <float Leading, float... Rest>
TW_INLINE Floats polynomial(Floats x) {
  Floats sum = splat<Leading>();
  ((sum = multiplyAdd(sum, x, splat<Rest>())), ...);
  return sum;
}

/// Adding 1.5 * 2^23 rounds to a whole number, and leaves that number in the low bits. With the 127, it is biased as a
/// float's exponent is.
inline constexpr float kExponentRounder = 0x1.8p23F + 127;

/// 2^n for a biased n in the low bits. An n of -127 gives zero, and 128 infinity.
TW_INLINE Floats powerOfTwo(Ints biased) { return std::bit_cast<Floats>(biased << 23); }

/// exp(x) as mantissa * 2^n.
struct SplitExp {
  Floats mantissa;
  Ints biased;
};

/// The short form leaves out the low part of ln 2, which adds an error of up to 3e-9 |x|.
template <bool IsShort = false>
TW_INLINE SplitExp splitExp(Floats x) {
  constexpr float kLn2 = std::numbers::ln2_v<float>;
  // Without fused multiply-add, the high part must be short enough to multiply exactly.
  constexpr float kHigh = kHasFusedMultiplyAdd ? kLn2 : 0.693359375F;  // NOLINT(modernize-use-std-numbers)
  const Floats shifted = multiplyAdd(x, splat<std::numbers::log2e>(), splat<kExponentRounder>());
  const Floats power = shifted - splat<kExponentRounder>();
  Floats rest = multiplyAdd(power, splat<-kHigh>(), x);
  if constexpr (!IsShort || !kHasFusedMultiplyAdd) rest = multiplyAdd(power, splat<kHigh - std::numbers::ln2>(), rest);
  return {IsShort
              ? polynomial<0.00829030624F, 0.0418979759F, 0.166676366F, 0.499991492F, 0.999999707F, 1.0F>(rest)
              : polynomial<0.00138144298F, 0.00836879691F, 0.0416683959F, 0.1666652F, 0.499999934F, 1.0F, 1.0F>(rest),
          std::bit_cast<Ints>(shifted)};
}

TW_INLINE Floats exp(Floats x) {
  const auto [mantissa, biased] = splitExp(clamp(x, splat<-105>(), splat<89>()));
  // Two factors reach the subnormals and the largest floats, which one cannot.
  const Ints twiceBiased = biased + std::bit_cast<Ints>(splat<std::bit_cast<float>(127)>());
  const Ints half = twiceBiased >> 1;
  return mantissa * powerOfTwo(half) * powerOfTwo(twiceBiased - half);
}

/// exp(x) for x <= 0, with subnormal results flushed to zero.
TW_INLINE Floats expOfNegative(Floats x) {
  const auto [mantissa, biased] = splitExp<true>(atLeast(x, splat<-88>()));
  return mantissa * powerOfTwo(biased);
}

/// 1 + exp(-x), whose inverse is the sigmoid.
TW_INLINE Floats inverseSigmoid(Floats x) {
  const auto [mantissa, biased] = splitExp<true>(clamp(Floats{} - x, splat<-88>(), splat<89>()));
  return multiplyAdd(mantissa, powerOfTwo(biased), splat<1>());
}

// The next two limit x a little past where their fits reach 1, so that they saturate exactly however products round.

TW_INLINE Floats tanh(Floats x) {
  x = clamp(x, splat<-11>(), splat<11>());
  const Floats square = x * x;
  const Floats above = polynomial<1.33546942e-08F, 2.06091081e-05F, 0.00349558983F, 0.133810267F, 1.0F>(square);
  const Floats below = polynomial<7.77657249e-07F, 0.000328563736F, 0.0258769877F, 0.467143416F, 1.0F>(square);
  return clamp(x * above / below, splat<-1>(), splat<1>());
}

TW_INLINE Floats erf(Floats x) {
  x = clamp(x, splat<-4.5>(), splat<4.5>());
  const Floats square = x * x;
  const Floats above = polynomial<2.06646973e-06F, 0.000285062997F, 0.00373837585F, 0.0526681766F, 0.189667508F,
                                  2 * std::numbers::inv_sqrtpi_v<float>>(square);
  const Floats below =
      polynomial<3.82700273e-05F, 0.00115738367F, 0.0149143366F, 0.113819242F, 0.501421213F, 1.0F>(square);
  return clamp(x * above / below, splat<-1>(), splat<1>());
}

}  // namespace tw::kernels
