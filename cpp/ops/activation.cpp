#include "ops/activation.h"

#include <cmath>
#include <numbers>

#include "ops/support/pointwise.h"

namespace tw::impl {
namespace {

using kernels::Curve;

constexpr auto kSigmoid = [](auto x) { return 1.0 / (1.0 + std::exp(-x)); };
constexpr auto kHardSigmoid = [](double x) { return std::clamp(x + 3, 0.0, 6.0) / 6; };

}  // namespace

Tensor relu(Out out, const Tensor& self) {
  return pointwise<kRealNumeric>(out, []<typename T>(T x) { return x < 0 ? T(0) : x; }, self);
}

Tensor relu6(Out out, const Tensor& self) { return hardtanh(out, self, 0, 6); }

Tensor hardtanh(Out out, const Tensor& self, const Scalar& min, const Scalar& max) {
  TW_CHECK(self.dtype() != ScalarType::Byte || (min.toDouble() >= 0 && max.toDouble() >= 0),
           "uint8 cannot have negative limits");
  return pointwise<kRealNumeric>(
      out,
      [low = Constant(min), high = Constant(max)](auto x) {
        const auto raised = x < low.like(x) ? low.like(x) : x;
        return high.like(x) < raised ? high.like(x) : raised;
      },
      self);
}

Tensor leaky_relu(Out out, const Tensor& self, const Scalar& negativeSlope) {
  return pointwise<kFloating>(
      out, [slope = Constant(negativeSlope)](auto x) { return x > 0 ? x : x * slope.like(x); }, self);
}

Tensor elu(Out out, const Tensor& self, const Scalar& alpha, const Scalar& scale, const Scalar& inputScale) {
  return pointwise<kFloating>(
      out,
      [floor = Constant(alpha), outer = Constant(scale), inner = Constant(inputScale)](auto x) {
        return outer.like(x) * (x > 0 ? x : floor.like(x) * std::expm1(x * inner.like(x)));
      },
      self);
}

Tensor sigmoid(Out out, const Tensor& self) { return pointwiseCurve<kMath, Curve::Sigmoid>(out, kSigmoid, self); }

Tensor silu(Out out, const Tensor& self) {
  return pointwiseCurve<kFloating | kComplex, Curve::Silu>(out, [](auto x) { return x * kSigmoid(x); }, self);
}

Tensor gelu(Out out, const Tensor& self, std::string_view approximate) {
  using std::numbers::sqrt2;
  if (approximate == "none")
    return pointwiseCurve<kFloating, Curve::Gelu>(
        out, [](double x) { return x / 2 * (1 + std::erf(x / sqrt2)); }, self);
  TW_CHECK(approximate == "tanh", "expected 'approximate' to be 'none' or 'tanh', but got '{}'", approximate);
  return pointwiseCurve<kFloating, Curve::GeluTanh>(
      out,
      [](double x) { return x / 2 * (1 + std::tanh(sqrt2 * std::numbers::inv_sqrtpi * (x + 0.044715 * x * x * x))); },
      self);
}

Tensor hardsigmoid(Out out, const Tensor& self) {
  return pointwiseCurve<kFloating, Curve::HardSigmoid>(out, kHardSigmoid, self);
}

Tensor hardswish(Out out, const Tensor& self) {
  return pointwiseCurve<kFloating, Curve::HardSwish>(out, [](double x) { return x * kHardSigmoid(x); }, self);
}

Tensor softplus(Out out, const Tensor& self, const Scalar& beta, const Scalar& threshold) {
  return pointwise<kFloating>(
      out,
      [slope = Constant(beta), limit = Constant(threshold)](auto x) {
        return x * slope.like(x) > limit.like(x) ? x : std::log1p(std::exp(x * slope.like(x))) / slope.like(x);
      },
      self);
}

Tensor dropout(const Tensor& input, double p, bool train) {
  TW_CHECK(p >= 0 && p <= 1, "the probability must lie between 0 and 1, but got {}", p);
  TW_CHECK_AS(NotSupported, !train || p == 0,
              "training is not supported: call eval() on the model before you export it");
  return input;
}

}  // namespace tw::impl
