#pragma once

// Transcendental functions on vectors. The coefficients are minimax fits of the relative error, which stays
// below 4e-7 once float rounding is counted.

#include <limits>
#include <numbers>

#include "kernels/simd.h"

namespace tw::kernels {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

/// Horner's rule, highest power first.
template <typename... Coefficients>
TW_INLINE Floats polynomial(Floats x, float leading, Coefficients... rest) {
  Floats sum = splat(leading);
  ((sum = multiplyAdd(sum, x, splat(rest))), ...);
  return sum;
}

/// exp(x) as mantissa * 2^power.
struct SplitExp {
  Floats mantissa;
  Ints power;
};

TW_INLINE SplitExp splitExp(Floats x) {
  // Adding 1.5 * 2^23 rounds to a whole number, and leaves that number in the low bits.
  constexpr float kRounder = 12582912.0F;
  // ln 2 in two parts, of which the first multiplies exactly.
  constexpr float kLn2High = 0.693359375F;  // NOLINT(modernize-use-std-numbers)
  constexpr auto kLn2Low = static_cast<float>(std::numbers::ln2 - kLn2High);
  const Floats shifted = multiplyAdd(x, splat(std::numbers::log2e_v<float>), splat(kRounder));
  const Floats power = shifted - kRounder;
  const Floats rest = multiplyAdd(power, splat(-kLn2Low), multiplyAdd(power, splat(-kLn2High), x));
  return {polynomial(rest, 0.00138144298F, 0.00836879691F, 0.0416683959F, 0.1666652F, 0.499999934F, 1.0F, 1.0F),
          std::bit_cast<Ints>(shifted) - std::bit_cast<std::int32_t>(kRounder)};
}

/// 2^power for powers from -126 to 127. -127 gives zero and 128 infinity.
TW_INLINE Floats powerOfTwo(Ints power) { return std::bit_cast<Floats>((power + 127) << 23); }

TW_INLINE Floats exp(Floats x) {
  const auto [mantissa, power] = splitExp(clamp(x, splat(-105), splat(89)));
  // Two factors reach the subnormals and the largest floats, which one cannot.
  const Ints half = power >> 1;
  return mantissa * powerOfTwo(half) * powerOfTwo(power - half);
}

/// exp(x) for x <= 0, with subnormal results flushed to zero.
TW_INLINE Floats expOfNegative(Floats x) {
  const auto [mantissa, power] = splitExp(atLeast(x, splat(-88)));
  return mantissa * powerOfTwo(power);
}

TW_INLINE Floats sigmoid(Floats x) {
  const auto [mantissa, power] = splitExp(clamp(-x, splat(-88), splat(89)));
  return 1.0F / multiplyAdd(mantissa, powerOfTwo(power), splat(1));
}

// The next two limit x a little past where their fits reach 1, so that they saturate exactly however products round.

TW_INLINE Floats tanh(Floats x) {
  x = clamp(x, splat(-11), splat(11));
  const Floats square = x * x;
  const Floats above = polynomial(square, 1.33546942e-08F, 2.06091081e-05F, 0.00349558983F, 0.133810267F, 1.0F);
  const Floats below = polynomial(square, 7.77657249e-07F, 0.000328563736F, 0.0258769877F, 0.467143416F, 1.0F);
  return clamp(x * above / below, splat(-1), splat(1));
}

TW_INLINE Floats erf(Floats x) {
  x = clamp(x, splat(-4.5F), splat(4.5F));
  const Floats square = x * x;
  const Floats above = polynomial(square, 2.06646973e-06F, 0.000285062997F, 0.00373837585F, 0.0526681766F, 0.189667508F,
                                  2 * std::numbers::inv_sqrtpi_v<float>);
  const Floats below =
      polynomial(square, 3.82700273e-05F, 0.00115738367F, 0.0149143366F, 0.113819242F, 0.501421213F, 1.0F);
  return clamp(x * above / below, splat(-1), splat(1));
}

}  // namespace tw::kernels
