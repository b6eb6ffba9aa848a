#include <algorithm>

#include "kernels/convolution.h"
#include "kernels/parallel.h"
#include "kernels/simd.h"

namespace tw::kernels {
namespace {

/// So many vectors of channels fill a cache line.
constexpr int kVectors = 4;
constexpr Index kBlockWidth = kVectors * kLanes;

/// Pixels of a row of the output, and those of the input that one tap meets there.
struct Pairs {
  const float* gradients;
  const float* inputs;
  Index gradientStep;
  Index inputStep;
  Index count;
};

/// Summing each row on its own loses less precision.
template <int Vectors>
TW_INLINE void addProducts(Pairs pairs, Index channel, Index lanes, float* totals) {
  Floats sums[Vectors] = {};
  const float* gradients = pairs.gradients + channel;
  const float* inputs = pairs.inputs + channel;
#pragma clang loop unroll(disable)
  for (Index done = 0; done < pairs.count; ++done, gradients += pairs.gradientStep, inputs += pairs.inputStep) {
    unroll<Vectors>([&](int i) {
      sums[i] = multiplyAdd(loadFirst(gradients + i * kLanes, lanes), loadFirst(inputs + i * kLanes, lanes), sums[i]);
    });
  }
  unroll<Vectors>([&](int i) {
    float* const total = totals + channel + i * kLanes;
    storeFirst(total, loadFirst(total, lanes) + sums[i], lanes);
  });
}

/// How many windows come before the first that has this tap at `position` or beyond.
Index windowsBefore(const WindowAxis& axis, Index tap, Index position) {
  return std::min(divideUp(std::max<Index>(position - axis.source(0, tap), 0), axis.stride), axis.output);
}

}  // namespace

void depthwiseWeightGradient(const ImageWindow& window, const float* input, const float* gradient, float* output) {
  const auto& [batch, channels, y, x] = window;
  std::fill_n(output, y.size * x.size * channels, 0.0F);
  const double blockCost = 2.0 * kBlockWidth * batch * y.output * x.output * y.size * x.size;
  parallelFor(divideUp(channels, kBlockWidth), blockCost, [&](Index begin, Index end, int) {
    const Index endChannel = std::min(end * kBlockWidth, channels);
    for (Index row = 0; row < batch * y.output; ++row) {
      for (Index tap = 0; tap < y.size * x.size; ++tap) {
        const Index first = windowsBefore(x, tap % x.size, 0);
        const Index count = windowsBefore(x, tap % x.size, x.input) - first;
        const float* const inputs = window.pixel(input, row / y.output, y.source(row % y.output, tap / x.size),
                                                 x.source(first, tap % x.size), nullptr);
        if (!inputs || count == 0) continue;
        const Pairs pairs{gradient + (row * x.output + first) * channels, inputs, channels, x.stride * channels, count};
        float* const totals = output + tap * channels;
        Index channel = begin * kBlockWidth;
        for (; channel + kBlockWidth <= endChannel; channel += kBlockWidth)
          addProducts<kVectors>(pairs, channel, kLanes, totals);
        for (; channel < endChannel; channel += kLanes) addProducts<1>(pairs, channel, endChannel - channel, totals);
      }
    }
  });
}

}  // namespace tw::kernels
