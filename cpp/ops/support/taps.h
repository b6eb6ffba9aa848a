#pragma once

// Average pooling, interpolation and sampling all make each output a weighted sum of a few inputs. They differ only in
// the weights, so the loops are written once, and a gradient is the same loop over the transposed weights.

#include <cstring>

#include "kernels/function_ref.h"
#include "ops/support/shapes.h"

namespace tw {

struct Tap {
  Index source;
  double weight;
};

/// The taps of each output.
class TapTable {
 public:
  /// Adds to the output that is being listed. Taps in a row on the same source merge.
  void add(Int source, double weight);
  void finishOutput() { starts_.push_back(std::ssize(taps_)); }

  Index outputs() const { return std::ssize(starts_) - 1; }
  Index tapCount() const { return std::ssize(taps_); }
  std::span<const Tap> operator[](Index output) const {
    return {taps_.data() + starts_[output], taps_.data() + starts_[output + 1]};
  }

  /// For each source, the outputs that it feeds.
  TapTable transposed(Int sources) const;

 private:
  std::vector<Tap> taps_;
  std::vector<Index> starts_{0};
};

/// result[i] = the sum of weight * rows[source * width + i] over the taps, for each i below `width`.
template <typename T>
[[gnu::always_inline]] inline void blendRows(std::span<const Tap> taps, const T* rows, Index width, T* result) {
  Index i = 0;
  const auto blend = [&]<typename Lanes>() __attribute__((always_inline)) {
    constexpr Index kCount = sizeof(Lanes) / sizeof(T);  // NOLINT(bugprone-sizeof-expression)
    for (; i + kCount <= width; i += kCount) {
      Lanes sum = taps.empty() ? Lanes{} : -Lanes{};  // Only a sum that starts at -0 can keep an input of -0.
      for (const Tap& tap : taps) {
        Lanes values;
        std::memcpy(&values, rows + tap.source * width + i, sizeof values);
        sum += values * static_cast<T>(tap.weight);
      }
      std::memcpy(result + i, &sum, sizeof sum);
    }
  };
  if constexpr (std::same_as<T, float>) {
    blend.template operator()<float __attribute__((vector_size(64)))>();
    blend.template operator()<float __attribute__((vector_size(16)))>();
  }
  blend.template operator()<T>();
}

/// Gives the table of one spatial axis, counted from the first.
using TapsOfAxis = FunctionRef<TapTable(Int axis)>;

/// Changes the last dimensions of (batch, channel, space...) or (channel, space...) to `sizes`, one at a time. An
/// axis whose table has no outputs is left as it is.
Tensor resample(const Tensor& input, IntList sizes, TapsOfAxis tapsOf);

/// The gradient of resample for an input whose last dimensions were `inputSizes`.
Tensor resampleBackward(const Tensor& gradient, IntList inputSizes, TapsOfAxis tapsOf);

/// Keys's cubic convolution kernel, whose slope at a distance of 1 is `slope`.
template <typename T>
T cubicWeight(T distance, T slope) {
  const T x = std::abs(distance);
  if (x <= 1) return ((slope + 2) * x - (slope + 3)) * x * x + 1;
  return x >= 2 ? 0 : ((slope * x - 5 * slope) * x + 8 * slope) * x - 4 * slope;
}

}  // namespace tw
