#include "kernels/gradients.h"

#include <algorithm>

#include "kernels/parallel.h"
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

/// Elements that share their statistics, and the sums that the gradient of each depends on.
class NormalizedSet {
 public:
  NormalizedSet(const NormGradients& norm, Index statistic, const float* weights)
      : norm_(norm), mean_(norm.mean[statistic]), inverse_(norm.inverseDeviation[statistic]), weights_(weights) {}

  void add(Index start, Index length) {
    const Floats mean = splat(mean_);
    Floats totals{};
    Floats products{};
    forEachVector(length, [&](Index i, Index lanes) {
      const Floats g = incoming(start, i, lanes);
      totals += g;
      products = multiplyAdd(g, loadFirst(norm_.input + start + i, lanes) - mean, products);
    });
    total += sumLanes(totals);
    slope += sumLanes(products) * inverse_;
  }

  /// Once all `count` elements have been added.
  void write(Index start, Index length, Index count, float weight) const {
    const Floats mean = splat(mean_);
    const Floats scale = splat(inverse_ * weight);
    const Floats throughMean = splat(static_cast<float>(total / count));
    const Floats throughVariance = splat(static_cast<float>(slope / count) * inverse_);
    float* const result = norm_.ofInput + start;
    forEachVector(length, [&](Index i, Index lanes) {
      const Floats centred = loadFirst(norm_.input + start + i, lanes) - mean;
      storeFirst(result + i, (incoming(start, i, lanes) - multiplyAdd(centred, throughVariance, throughMean)) * scale,
                 lanes);
    });
  }

  double total = 0;  ///< Of the gradient.
  double slope = 0;  ///< Of the gradient times the normalized input.

 private:
  TW_INLINE Floats incoming(Index start, Index i, Index lanes) const {
    const Floats g = loadFirst(norm_.gradient + start + i, lanes);
    return weights_ ? g * loadFirst(weights_ + i, lanes) : g;
  }

  NormGradients norm_;
  float mean_;
  float inverse_;
  const float* weights_;
};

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

void layerNormGradients(const NormGradients& norm, Index rows, Index columns) {
  parallelFor(norm.ofInput ? rows : 0, 12.0 * columns, [&](Index begin, Index end, int) {
    for (Index row = begin; row < end; ++row) {
      NormalizedSet set(norm, row, norm.weight);
      set.add(row * columns, columns);
      set.write(row * columns, columns, columns, 1);
    }
  });
  // Threads divide the columns, not the rows, so that the order of each sum does not depend on how many there are.
  constexpr Index kStrip = 16 * kLanes;
  const Index strips = norm.ofWeight || norm.ofBias ? divideUp(columns, kStrip) : 0;
  parallelFor(strips, 6.0 * kStrip * rows, [&](Index begin, Index end, int) {
    for (Index first = begin * kStrip; first < end * kStrip; first += kStrip) {
      const Index width = std::min(kStrip, columns - first);
      float slopes[kStrip] = {};
      float totals[kStrip] = {};
      for (Index row = 0, at = first; row < rows; ++row, at += columns) {
        const Floats mean = splat(norm.mean[row]);
        const Floats inverse = splat(norm.inverseDeviation[row]);
        forEachVector(width, [&](Index i, Index lanes) {
          const Floats g = loadFirst(norm.gradient + at + i, lanes);
          store(slopes + i, multiplyAdd(g, (loadFirst(norm.input + at + i, lanes) - mean) * inverse, load(slopes + i)));
          store(totals + i, g + load(totals + i));
        });
      }
      if (norm.ofWeight) std::copy_n(slopes, width, norm.ofWeight + first);
      if (norm.ofBias) std::copy_n(totals, width, norm.ofBias + first);
    }
  });
}

void batchNormGradients(const NormGradients& norm, Index batch, Index channels, Index area) {
  parallelFor(channels, 12.0 * batch * area, [&](Index begin, Index end, int) {
    for (Index channel = begin; channel < end; ++channel) {
      NormalizedSet set(norm, channel, nullptr);
      for (Index item = 0; item < batch; ++item) set.add((item * channels + channel) * area, area);
      for (Index item = 0; norm.ofInput && item < batch; ++item)
        set.write((item * channels + channel) * area, area, batch * area, norm.weight ? norm.weight[channel] : 1);
      if (norm.ofWeight) norm.ofWeight[channel] = static_cast<float>(set.slope);
      if (norm.ofBias) norm.ofBias[channel] = static_cast<float>(set.total);
    }
  });
}

}  // namespace tw::kernels
