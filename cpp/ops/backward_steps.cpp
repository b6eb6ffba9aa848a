// Steps of backward passes that would take several passes over memory as formulas.

#include "ops/backward_steps.h"

#include <numbers>

#include "core/tensor_arg.h"
#include "kernels/gradients.h"
#include "ops/complex_parts.h"
#include "ops/support/pointwise.h"
#include "ops/support/taps.h"

namespace tw::impl {
namespace {

constexpr double kPeakDensity = std::numbers::inv_sqrtpi / std::numbers::sqrt2;

/// Maps pairs of elements, with a vector kernel for float32.
template <void (*Kernel)(const float*, const float*, float*, Index), typename Functor>
Tensor mapPairs(Functor functor, const Tensor& gradient, const Tensor& input) {
  static constexpr PointwiseLoops kLoops = [] {
    PointwiseLoops loops = loopsOf<kFloating | kInDouble, Functor, 2>();
    loops.float32 = {[](const void*, std::byte* output, const std::byte* const* inputs, Index count) {
                       Kernel(reinterpret_cast<const float*>(inputs[0]), reinterpret_cast<const float*>(inputs[1]),
                              reinterpret_cast<float*>(output), count);
                     },
                     ScalarType::Float};
    return loops;
  }();
  return runPointwise({}, {&gradient, &input}, ScalarType::Undefined, kLoops, &functor);
}

}  // namespace

Tensor threshold_backward(const Tensor& gradient, const Tensor& self, const Scalar& threshold) {
  // The input comes first, so that the result is laid out like it.
  return pointwise<kFloating>(
      {}, [limit = Constant(threshold)]<typename T>(T x, T g) { return x <= limit.like(x) ? T(0) : g; }, self,
      gradient);
}

Tensor hardtanh_backward(const Tensor& gradient, const Tensor& self, const Scalar& least, const Scalar& most) {
  // Rounded as a clamped result is, so that such a result may stand for the input.
  const auto bound = [&](const Scalar& value) { return castTo(Tensor::wrap(value), self.dtype()); };
  const auto pass = []<typename T>(T x, T g, T low, T high) { return x <= low || x >= high ? T(0) : g; };
  return pointwise<kFloating>({}, pass, self, gradient, bound(least), bound(most));
}

Tensor hardswish_backward(const Tensor& gradient, const Tensor& self) {
  const auto scale = []<typename T>(T x, T g) {
    const T above = x < 3 ? g * (x / 3 + T(0.5)) : g;
    return x <= -3 ? T(0) : above;
  };
  return pointwise<kFloating>({}, scale, self, gradient);
}

Tensor sigmoid_backward(const Tensor& gradient, const Tensor& output) {
  return pointwise<kFloating | kComplex>(
      {}, []<typename T>(T g, T y) { return g * (T(1) - y) * y; }, gradient, ops::conj(output));
}

Tensor tanh_backward(const Tensor& gradient, const Tensor& output) {
  return pointwise<kFloating | kComplex>(
      {}, []<typename T>(T g, T y) { return g * (T(1) - y * y); }, gradient, ops::conj(output));
}

Tensor gelu_backward(const Tensor& gradient, const Tensor& self, std::string_view approximate) {
  if (approximate == "none") {
    const auto exact = [](double g, double x) {
      return g * ((1 + std::erf(x / std::numbers::sqrt2)) / 2 + x * kPeakDensity * std::exp(-x * x / 2));
    };
    return mapPairs<kernels::geluGradient>(exact, gradient, self);
  }
  TW_CHECK(approximate == "tanh", "expected 'approximate' to be 'none' or 'tanh', but got '{}'", approximate);
  const auto ofTanh = [](double g, double x) {
    const double bend = std::tanh(2 * kPeakDensity * (x + 0.044715 * x * x * x));
    return g * ((1 + bend) / 2 + x * (1 - bend * bend) * kPeakDensity * (1 + 3 * 0.044715 * x * x));
  };
  return mapPairs<kernels::geluTanhGradient>(ofTanh, gradient, self);
}

Tensor resample_axis(const Tensor& self, Int dim, Int size, IntList targets, IntList sources, ListRef<double> weights) {
  checkFloating({self, "self", 1});
  dim = wrapDim(dim, self.dim());
  const Int length = self.size(dim);
  TW_CHECK(size >= 0 && size < Int{1} << 28 && sources.size() == targets.size() && weights.size() == targets.size(),
           "the taps do not fit each other");
  // With one output for each tap, and its target as the source, a table's transpose lists the taps by target.
  TapTable byTap;
  for (std::size_t i = 0; i < targets.size(); ++i, byTap.finishOutput()) {
    TW_CHECK_AS(Range, targets[i] >= 0 && targets[i] < size && sources[i] >= 0 && sources[i] < length,
                "tap {} is out of range", i);
    byTap.add(targets[i], weights[i]);
  }
  const TapTable byTarget = byTap.transposed(size);
  TapTable table;
  for (Index target = 0; target < size; ++target, table.finishOutput()) {
    for (const Tap& tap : targets.empty() ? std::span<const Tap>() : byTarget[target])
      table.add(sources[tap.source], tap.weight);
  }
  const IntList last = self.sizes().subspan(dim);
  return resample(self, withSize(last, 0, size), [&](Int axis) { return axis == 0 ? table : TapTable(); });
}

}  // namespace tw::impl
