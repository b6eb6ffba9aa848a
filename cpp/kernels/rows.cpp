#include "kernels/rows.h"

#include <algorithm>
#include <cmath>

#include "kernels/vector_math.h"

namespace tw::kernels {
namespace {

/// Folds a row into four accumulators, which hides the latency of `step(accumulator, offset, lanes)`.
template <typename Step, typename Merge>
TW_INLINE Floats fold(Index begin, Index end, float initial, Step step, Merge merge) {
  Floats parts[] = {splat(initial), splat(initial), splat(initial), splat(initial)};
  Index i = begin;
  for (; i + 4 * kLanes <= end; i += 4 * kLanes) {
    unroll<4>([&](int part) { parts[part] = step(parts[part], i + part * kLanes, kLanes); });
  }
  for (; i < end; i += kLanes) parts[0] = step(parts[0], i, end - i);
  return merge(merge(parts[0], parts[1]), merge(parts[2], parts[3]));
}

template <typename Step>
TW_INLINE double sumInBlocks(Index count, Step step) {
  constexpr Index kBlock = 1024;
  double total = 0;
  for (Index begin = 0; begin < count; begin += kBlock) {
    total += sumLanes(fold(begin, std::min(begin + kBlock, count), 0, step, [](Floats a, Floats b) { return a + b; }));
  }
  return total;
}

template <int Sign>
float largestTimes(const float* row, Index count) {
  constexpr float kSign = Sign;
  const auto step = [&](Floats best, Index i, Index lanes) {
    return maximum(best, kSign * loadFirst(row + i, lanes, -kSign * kInfinity));
  };
  Floats best = fold(0, count, -kInfinity, step, [](Floats a, Floats b) { return maximum(a, b); });
  best = maximum(best, __builtin_shufflevector(best, best, 2, 3, 0, 1));
  return maximum(best, __builtin_shufflevector(best, best, 1, 0, 3, 2))[0];
}

/// Sums exp(input - largest), and stores the terms if asked to.
template <bool StoresTerms>
double sumExp(const float* input, float largest, float* output, Index count) {
  return sumInBlocks(count, [&](Floats sum, Index i, Index lanes) __attribute__((always_inline)) {
    const Floats terms = expOfNegative(loadFirst(input + i, lanes, -kInfinity) - largest);
    if constexpr (StoresTerms) storeFirst(output + i, terms, lanes);
    return sum + terms;
  });
}

void softmaxBelow(float largest, const float* input, float* output, Index count) {
  const auto inverseSum = static_cast<float>(1 / sumExp<true>(input, largest, output, count));
  forEachVector(
      count, [&](Index i, Index lanes) { storeFirst(output + i, loadFirst(output + i, lanes) * inverseSum, lanes); });
}

}  // namespace

double sumRow(const float* row, Index count) {
  return sumInBlocks(count, [&](Floats sum, Index i, Index lanes) { return sum + loadFirst(row + i, lanes); });
}

double sumSquaredDeviations(const float* row, Index count, float mean) {
  return sumInBlocks(count, [&](Floats sum, Index i, Index lanes) {
    const Floats deviation = loadFirst(row + i, lanes, mean) - mean;
    return multiplyAdd(deviation, deviation, sum);
  });
}

float maxRow(const float* row, Index count) { return largestTimes<1>(row, count); }

float minRow(const float* row, Index count) { return -largestTimes<-1>(row, count); }

void softmaxRow(const float* input, float* output, Index count) {
  softmaxBelow(maxRow(input, count), input, output, count);
}

void logSoftmaxRow(const float* input, float* output, Index count) {
  const float largest = maxRow(input, count);
  const auto logSum = static_cast<float>(std::log(sumExp<false>(input, largest, nullptr, count)));
  forEachVector(count, [&](Index i, Index lanes) {
    storeFirst(output + i, loadFirst(input + i, lanes) - largest - logSum, lanes);
  });
}

void attentionWeights(float* scores, float scale, const float* mask, Index count) {
  // A NaN is no maximum here, but still spreads through the sum.
  const auto step = [&](Floats best, Index i, Index lanes) __attribute__((always_inline)) {
    const Floats terms =
        multiplyAdd(loadFirst(scores + i, lanes), splat(scale), mask ? loadFirst(mask + i, lanes) : splat(0));
    storeFirst(scores + i, terms, lanes);
    return atLeast(best, lanes < kLanes ? loadFirst(scores + i, lanes, -kInfinity) : terms);
  };
  const Floats best = fold(0, count, -kInfinity, step, [](Floats a, Floats b) { return atLeast(a, b); });
  float largest = std::max({best[0], best[1], best[2], best[3]});
  if (largest == -kInfinity) largest = maxRow(scores, count);
  if (largest == -kInfinity) {
    std::fill_n(scores, count, 0.0F);
  } else {
    softmaxBelow(largest, scores, scores, count);
  }
}

void normalizeRow(const float* input, float mean, float inverseDeviation, const float* weight, const float* bias,
                  float* output, Index count) {
  forEachVector(count, [&](Index i, Index lanes) {
    const Floats normalized = (loadFirst(input + i, lanes) - mean) * inverseDeviation;
    const Floats factors = weight ? loadFirst(weight + i, lanes) : splat(1);
    storeFirst(output + i, multiplyAdd(normalized, factors, bias ? loadFirst(bias + i, lanes) : splat(0)), lanes);
  });
}

void rotateHalves(const float* input, const float* cos, const float* sin, float* output, Index count) {
  const Index half = count / 2;
  forEachVector(half, [&](Index i, Index lanes) {
    const auto first = [&](const float* row) { return loadFirst(row + i, lanes); };
    const auto second = [&](const float* row) { return first(row + half); };
    storeFirst(output + i, first(input) * first(cos) - second(input) * first(sin), lanes);
    storeFirst(output + half + i, second(input) * second(cos) + first(input) * second(sin), lanes);
  });
}

}  // namespace tw::kernels
