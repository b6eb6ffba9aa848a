#include "ops/support/box_muller.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "ops/support/vector_loop.h"

namespace tw {
namespace {

template <typename T>
struct Direction {
  T cosine;
  T sine;
};

double logOf(double x) { return std::log(x); }

Direction<double> directionOf(double angle) { return {std::cos(angle), std::sin(angle)}; }

// The float32 functions have no branches or calls, so that they run in SIMD. Each is a series in a reduced argument.

/// For a positive, normal number.
[[gnu::always_inline]] inline float logOf(float x) {
  constexpr auto kRootOfHalf = std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2);
  const auto bits = std::bit_cast<std::int32_t>(x);
  const std::int32_t exponent = (bits - kRootOfHalf) >> 23;
  const auto nearOne = std::bit_cast<float>(bits - (exponent << 23));
  const float ratio = (nearOne - 1) / (nearOne + 1);
  const float square = ratio * ratio;
  const float series = 2 + square * (2.F / 3 + square * (2.F / 5 + square * (2.F / 7 + square * (2.F / 9))));
  return ratio * series + static_cast<float>(exponent) * std::numbers::ln2_v<float>;
}

/// For an angle of at most one turn.
[[gnu::always_inline]] inline Direction<float> directionOf(float angle) {
  constexpr float kRounder = 0x1.8p23F;       // Adding it leaves the nearest whole number in the low bits.
  constexpr float kQuarterHigh = 1.5703125F;  // So short that its small multiples are exact.
  constexpr auto kQuarterLow = static_cast<float>(std::numbers::pi / 2 - kQuarterHigh);
  const float rounded = angle * (2 * std::numbers::inv_pi_v<float>)+kRounder;
  const float quarters = rounded - kRounder;
  const float x = (angle - quarters * kQuarterHigh) - quarters * kQuarterLow;
  const float square = x * x;
  const float sine =
      x + x * square * (-1.F / 6 + square * (1.F / 120 + square * (-1.F / 5040 + square * (1.F / 362880))));
  const float cosine = 1 + square * (-1.F / 2 + square * (1.F / 24 + square * (-1.F / 720 + square * (1.F / 40320))));
  const auto quadrant = std::bit_cast<std::uint32_t>(rounded);
  const float sign = (quadrant & 2) != 0 ? -1 : 1;
  return {sign * ((quadrant & 1) != 0 ? -sine : cosine), sign * ((quadrant & 1) != 0 ? cosine : sine)};
}

constexpr std::size_t kHalf = kBoxMullerBlock / 2;

template <typename T>
[[gnu::always_inline]] inline void transformPair(T* first, T mean, T deviation) {
  const T radius = std::sqrt(-2 * logOf(1 - first[0]));
  const auto [cosine, sine] = directionOf(2 * std::numbers::pi_v<T> * first[kHalf]);
  first[0] = radius * cosine * deviation + mean;
  first[kHalf] = radius * sine * deviation + mean;
}

}  // namespace

void boxMuller(float* block, float mean, float deviation) {
  vectorLoop(kHalf, [=](std::size_t i) { transformPair(block + i, mean, deviation); });
}

void boxMuller(double* block, double mean, double deviation) {
  for (std::size_t i = 0; i < kHalf; ++i) transformPair(block + i, mean, deviation);
}

}  // namespace tw
