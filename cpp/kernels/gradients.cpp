#include "kernels/gradients.h"

#include "kernels/rows.h"
#include "kernels/vector_math.h"

namespace tw::kernels {
namespace {

/// Of the standard normal distribution.
constexpr float kPeakDensity = std::numbers::inv_sqrtpi_v<float> / std::numbers::sqrt2_v<float>;

template <typename Function>
TW_INLINE void mapPairs(const float* first, const float* second, float* result, Index count, Function function) {
  forEachVector(count, [&](Index i, Index lanes) {
    [[clang::always_inline]] storeFirst(result + i, function(loadFirst(first + i, lanes), loadFirst(second + i, lanes)),
                                        lanes);
  });
}

}  // namespace

void geluGradient(const float* gradient, const float* input, float* result, Index count) {
  mapPairs(gradient, input, result, count, [](Floats g, Floats x) {
    const Floats below = multiplyAdd(erf(x * splat<std::numbers::sqrt2 / 2>()), splat<0.5>(), splat<0.5>());
    return g * multiplyAdd(x * splat<kPeakDensity>(), expOfNegative(x * x * splat<-0.5>()), below);
  });
}

void geluTanhGradient(const float* gradient, const float* input, float* result, Index count) {
  constexpr float kSlope = 4 * kPeakDensity;
  constexpr float kCubic = kSlope * 0.044715F;
  mapPairs(gradient, input, result, count, [](Floats g, Floats x) {
    const Floats gate = splat<1>() / inverseSigmoid(x * polynomial<kCubic, kSlope>(x * x));
    return g * multiplyAdd(x * (gate - gate * gate), polynomial<3 * kCubic, kSlope>(x * x), gate);
  });
}

void softmaxGradient(const float* gradient, const float* output, float* result, Index count) {
  Floats products{};
  forEachVector(count, [&](Index i, Index lanes) {
    products = multiplyAdd(loadFirst(gradient + i, lanes), loadFirst(output + i, lanes), products);
  });
  const Floats expected = splat(sumLanes(products));
  mapPairs(gradient, output, result, count, [=](Floats g, Floats y) { return (g - expected) * y; });
}

void logSoftmaxGradient(const float* gradient, const float* output, float* result, Index count) {
  const Floats total = splat(static_cast<float>(sumRow(gradient, count)));
  mapPairs(gradient, output, result, count, [=](Floats g, Floats y) { return g - exp(y) * total; });
}

}  // namespace tw::kernels
