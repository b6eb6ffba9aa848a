#include "ops/activation.h"

#include <cmath>
#include <numbers>

#include "core/tensor_arg.h"
#include "kernels/elementary.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/elementary.h"
#include "ops/normalization.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/scalar_math.h"
#include "ops/support/vectorized.h"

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
  const Constant low = fitLimit(min, Limit::Lower, self.dtype());
  const Constant high = fitLimit(max, Limit::Upper, self.dtype());
  return pointwise<kRealNumeric>(
      out,
      [low, high](auto x) {
        const auto raised = x < low.like(x) ? low.like(x) : x;
        return high.like(x) < raised ? high.like(x) : raised;
      },
      self);
}

Tensor leaky_relu(Out out, const Tensor& self, const Scalar& negativeSlope) {
  return pointwise<kFloating>(
      out, [slope = Constant(negativeSlope)](auto x) { return x > 0 ? x : x * slope.like(x); }, self);
}

Tensor internal_prelu_kernel(Out out, const Tensor& self, const Tensor& weight) {
  checkSameDtype({weight, "weight", 2}, {self, "self", 1});
  return pointwise<kFloating>(out, [](auto x, auto slope) { return x > 0 ? x : x * slope; }, self, weight);
}

Tensor prelu(const Tensor& self, const Tensor& weight) {
  checkDimRange(TensorArg(weight, "weight", 2), 0, 1);
  Shape sizes(self.dim(), 1);
  if (weight.numel() != 1) {
    TW_CHECK(self.dim() > 1 && self.size(1) == weight.numel(), "{} slopes do not fit the channels of {}",
             weight.numel(), self);
    sizes[1] = weight.numel();
  }
  return ops::internal_prelu_kernel(self, ops::reshape(weight, sizes));
}

Tensor elu(Out out, const Tensor& self, const Scalar& alpha, const Scalar& scale, const Scalar& inputScale) {
  const double depth = alpha.toDouble();
  const double outer = scale.toDouble();
  const double inner = inputScale.toDouble();
  return pointwiseVectorized<kFloating>(
      out, [=](const float* from, float* to, Index count) { kernels::eluArray(from, to, count, depth, outer, inner); },
      [=](double x) { return outer * (x > 0 ? x : depth * std::expm1(x * inner)); }, self);
}

Tensor celu(Out out, const Tensor& self, const Scalar& alpha) {
  TW_CHECK(!alpha.equals(0), "alpha must not be 0");
  return elu(out, self, alpha, 1, 1 / alpha.toDouble());
}

Tensor selu(Out out, const Tensor& self) { return elu(out, self, 1.6732632423543772848, 1.0507009873554804934, 1); }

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
  const double slope = beta.toDouble();
  const double limit = threshold.toDouble();
  return pointwiseVectorized<kFloating>(
      out, [=](const float* from, float* to, Index count) { kernels::softplusArray(from, to, count, slope, limit); },
      [=](double x) { return x * slope > limit ? x : logAddExp(x * slope, 0.0) / slope; }, self);
}

Tensor log_sigmoid(Out out, const Tensor& self) { return softplus(out, self, -1, kInfinity); }

std::tuple<Tensor, Tensor> log_sigmoid_forward(const Tensor& self) {
  return {ops::log_sigmoid(self), ops::exp(ops::neg(ops::abs(self)))};
}

Tensor mish(Out out, const Tensor& self) {
  return pointwiseVectorized<kFloating>(
      out, kernels::mishArray, [](double x) { return x * std::tanh(logAddExp(x, 0.0)); }, self);
}

Tensor glu(const Tensor& self, Int dim) {
  const Int size = self.size(dim);
  TW_CHECK(size % 2 == 0, "dimension {} of {} cannot be halved", dim, self);
  return ops::mul(ops::slice(self, dim, 0, size / 2), ops::sigmoid(ops::slice(self, dim, size / 2)));
}

Tensor threshold(Out out, const Tensor& self, const Scalar& threshold, const Scalar& value) {
  return pointwise<kRealNumeric>(
      out,
      [limit = Constant(threshold), low = Constant(value)](auto x) { return x <= limit.like(x) ? low.like(x) : x; },
      self);
}

Tensor hardshrink(Out out, const Tensor& self, const Scalar& lambda) {
  return pointwise<kFloating>(
      out, [limit = Constant(lambda)](auto x) { return std::abs(x) <= limit.like(x) ? 0 : x; }, self);
}

Tensor softshrink(Out out, const Tensor& self, const Scalar& lambda) {
  TW_CHECK(lambda.toDouble() >= 0, "lambda must not be negative, but got {}", lambda.toDouble());
  checkFits(lambda, self.dtype());
  return pointwise<kFloating>(
      out,
      [limit = Constant(lambda)](auto x) {
        return std::abs(x) <= limit.like(x) ? 0 : x - std::copysign(limit.like(x), x);
      },
      self);
}

Tensor internal_safe_softmax(const Tensor& self, Int dim, std::optional<ScalarType> dtype) {
  const Tensor isAllMasked = ops::all(ops::isneginf(self), dim, true);
  return ops::masked_fill(ops::softmax(self, dim, dtype), isAllMasked, 0);
}

Tensor special_softmax(const Tensor& self, Int dim, std::optional<ScalarType> dtype) {
  return ops::softmax(self, dim, dtype);
}

Tensor special_log_softmax(const Tensor& self, Int dim, std::optional<ScalarType> dtype) {
  return ops::log_softmax(self, dim, dtype);
}

}  // namespace tw::impl
