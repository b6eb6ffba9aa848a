#include "kernels/elementary.h"

#include <cmath>

#include "kernels/vector_math.h"

namespace tw::kernels {
namespace {

using std::numbers::ln2;
using std::numbers::log2e;
using std::numbers::pi;

/// Twice as wide as a register, so never an argument or a result.
using Doubles = double __attribute__((vector_size(32)));
using Longs = std::int64_t __attribute__((vector_size(32)));

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kSmallestNormal = std::numeric_limits<float>::min();

/// Unlike forEachVector, it holds one copy of the function: these are long enough to hide a test in each round.
template <typename Function>
TW_INLINE void mapArray(const float* input, float* output, Index count, Function function) {
#pragma clang loop unroll(disable)
  for (Index i = 0; i < count; i += kLanes) [[clang::always_inline]]
    storeFirst(output + i, function(loadFirst(input + i, count - i)), count - i);
}

TW_INLINE Floats magnitude(Floats x) { return __builtin_elementwise_abs(x); }

/// Only the lanes that need it take the slow way, so that no result depends on its neighbours.
template <typename Slowly>
TW_INLINE Floats redoLanes(Floats results, Ints areNeeded, Slowly slowly) {
  if (anyLane(areNeeded)) [[unlikely]] {
    for (Index lane = 0; lane < kLanes; ++lane) {
      if (areNeeded[lane] != 0) results[lane] = slowly(lane);
    }
  }
  return results;
}

/// A positive normal number as mantissa * 2^power, with the mantissa within a factor of sqrt(2) of 1.
struct Binade {
  Floats mantissa;
  Floats power;
};

TW_INLINE Binade binadeOf(Floats x) {
  const Ints bits = std::bit_cast<Ints>(x);
  const Ints power = (bits - std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2)) >> 23;
  return {std::bit_cast<Floats>(bits - (power << 23)), __builtin_convertvector(power, Floats)};
}

/// To the base whose logarithms of 2 and of e are given. It sums log m = 2 atanh((m - 1) / (m + 1)) as a series.
TW_INLINE Floats logarithm(Floats x, float ofTwo, float ofE) {
  const Ints isTiny = x < kSmallestNormal;
  const auto [mantissa, power] = binadeOf(isTiny ? x * 0x1p23F : x);
  const Floats ratio = (mantissa - 1.0F) / (mantissa + 1.0F);
  const Floats series = ratio * polynomial<2.F / 9, 2.F / 7, 2.F / 5, 2.F / 3, 2.F>(ratio * ratio);
  const Floats regular = multiplyAdd(isTiny ? power - 23.0F : power, splat(ofTwo), series * ofE);
  const Floats ofNonPositive = x == 0 ? splat<-kInfinity>() : splat<kNan>();
  const Floats ofPositive = x < kInfinity ? regular : x;
  return x > 0 ? ofPositive : ofNonPositive;
}

TW_INLINE Floats naturalLog(Floats x) { return logarithm(x, ln2, 1); }

TW_INLINE Floats logOnePlus(Floats x) {
  const Floats sum = x + 1.0F;
  const Floats lostInSum = (x - (sum - 1.0F)) / sum;
  return naturalLog(sum) + (lostInSum == lostInSum ? lostInSum : splat(0));  // NOLINT(misc-redundant-expression)
}

TW_INLINE Floats expMinusOne(Floats x) {
  const Floats series = x * polynomial<1.F / 40320, 1.F / 5040, 1.F / 720, 1.F / 120, 1.F / 24, 1.F / 6, 0.5F, 1.F>(x);
  return magnitude(x) < 0.5F ? series : exp(x) - 1.0F;
}

/// An angle as a number of quarter turns, and the sine and the cosine of what is left.
struct Angle {
  Ints quarters;
  Floats sine;
  Floats cosine;
};

TW_INLINE Floats sineOf(const Angle& angle, int addedQuarters) {
  const Ints quarters = angle.quarters + addedQuarters;
  const Floats value = (quarters & 1) == 0 ? angle.sine : angle.cosine;
  return (quarters & 2) == 0 ? value : -value;
}

/// `exactly` takes over for angles so large that double precision cannot tell what is left of them.
template <typename Function>
TW_INLINE void mapAngles(const float* input, float* output, Index count, double (*exactly)(double), Function function) {
  mapArray(input, output, count, [&](Floats x) {
    constexpr float kRounder = 0x1.8p23F;
    const Floats shifted = multiplyAdd(x, splat<2 / pi>(), splat<kRounder>());
    const Doubles turned = __builtin_convertvector(shifted - kRounder, Doubles) * (pi / 2);
    const Floats rest = __builtin_convertvector(__builtin_convertvector(x, Doubles) - turned, Floats);
    const Floats square = rest * rest;
    const Floats result = function(Angle{std::bit_cast<Ints>(shifted),
                                         rest * polynomial<1.F / 362880, -1.F / 5040, 1.F / 120, -1.F / 6, 1.F>(square),
                                         polynomial<1.F / 40320, -1.F / 720, 1.F / 24, -0.5F, 1.F>(square)});
    return redoLanes(result, magnitude(x) > 0x1p18F, [&](Index lane) { return static_cast<float>(exactly(x[lane])); });
  });
}

/// For a positive normal base and a finite exponent. In float, the logarithm's error would grow with the exponent.
TW_INLINE Floats regularPower(Floats base, Floats exponent) {
  const auto [mantissa, power] = binadeOf(base);
  const Doubles above = __builtin_convertvector(mantissa - 1.0F, Doubles);
  const Doubles ratio = above / (above + 2);
  const Doubles s = ratio * ratio;
  const Doubles s2 = s * s;
  const Doubles series = (1 + s * (1. / 3)) + s2 * ((1. / 5 + s * (1. / 7)) + s2 * (1. / 9 + s * (1. / 11)));
  Doubles scaled = __builtin_convertvector(exponent, Doubles) *
                   (__builtin_convertvector(power, Doubles) + ratio * (2 * log2e) * series);
  constexpr Doubles kBeyondFloats = {200, 200, 200, 200};
  scaled = kBeyondFloats < scaled ? kBeyondFloats : scaled;
  scaled = scaled < -kBeyondFloats ? -kBeyondFloats : scaled;
  // The sum's low bits are the nearest whole number, biased as a double's exponent is.
  constexpr double kRounder = 0x1.8p52 + 1023;
  const Doubles shifted = scaled + kRounder;
  const Doubles r = (scaled - (shifted - kRounder)) * ln2;
  const Doubles r2 = r * r;
  const Doubles r4 = r2 * r2;
  const Doubles high = (1. / 24 + r * (1. / 120)) + r2 * (1. / 720 + r * (1. / 5040)) + r4 * (1. / 40320);
  const Doubles exponential = (1 + r) + r2 * (0.5 + r * (1. / 6)) + r4 * high;
  return __builtin_convertvector(exponential * __builtin_bit_cast(Doubles, __builtin_bit_cast(Longs, shifted) << 52),
                                 Floats);
}

TW_INLINE Floats power(Floats base, Floats exponent) {
  const Floats size = magnitude(base);
  Floats result = regularPower(size, exponent);
  if (anyLane(base < 0)) {
    const Floats ofOddExponent = __builtin_elementwise_trunc(exponent) == exponent ? -result : splat<kNan>();
    const Ints isEven = __builtin_elementwise_trunc(exponent * 0.5F) * 2.0F == exponent;
    result = ((base > 0) | isEven) ? result : ofOddExponent;
  }
  const Ints isRegular = (size >= kSmallestNormal) & (size < kInfinity) & (magnitude(exponent) < kInfinity);
  return redoLanes(result, ~isRegular, [&](Index lane) { return std::pow(base[lane], exponent[lane]); });
}

}  // namespace

void logArray(const float* input, float* output, Index count) {
  mapArray(input, output, count, [](Floats x) { return naturalLog(x); });
}

void log2Array(const float* input, float* output, Index count) {
  mapArray(input, output, count, [](Floats x) { return logarithm(x, 1, log2e); });
}

void log1pArray(const float* input, float* output, Index count) {
  mapArray(input, output, count, [](Floats x) { return x == 0 ? x : logOnePlus(x); });
}

void expm1Array(const float* input, float* output, Index count) {
  mapArray(input, output, count, [](Floats x) { return expMinusOne(x); });
}

void sinArray(const float* input, float* output, Index count) {
  mapAngles(input, output, count, std::sin, [](const Angle& angle) { return sineOf(angle, 0); });
}

void cosArray(const float* input, float* output, Index count) {
  mapAngles(input, output, count, std::cos, [](const Angle& angle) { return sineOf(angle, 1); });
}

void tanArray(const float* input, float* output, Index count) {
  mapAngles(input, output, count, std::tan, [](const Angle& angle) { return sineOf(angle, 0) / sineOf(angle, 1); });
}

void mishArray(const float* input, float* output, Index count) {
  mapArray(input, output, count, [](Floats x) {
    // tanh(log(1 + e)) is n / (n + 2), where n = e (e + 2).
    const Floats e = exp(atMost(x, splat<20>()));
    const Floats n = e * (e + 2.0F);
    return x * (n / (n + 2.0F));
  });
}

void powArray(const float* bases, const float* exponents, float* output, Index count) {
  for (Index i = 0; i < count; i += kLanes) {
    storeFirst(output + i, power(loadFirst(bases + i, count - i, 1), loadFirst(exponents + i, count - i)), count - i);
  }
}

void eluArray(const float* input, float* output, Index count, float alpha, float scale, float inputScale) {
  mapArray(input, output, count, [=](Floats x) { return (x > 0 ? x : expMinusOne(x * inputScale) * alpha) * scale; });
}

void softplusArray(const float* input, float* output, Index count, float beta, float threshold) {
  mapArray(input, output, count, [=](Floats x) {
    const Floats scaled = x * beta;
    return scaled > threshold ? x : (atLeast(scaled, splat(0)) + logOnePlus(exp(-magnitude(scaled)))) / beta;
  });
}

}  // namespace tw::kernels
