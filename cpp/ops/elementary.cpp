#include "ops/elementary.h"

#include <cmath>
#include <numbers>

#include "kernels/elementary.h"
#include "ops/support/scalar_math.h"

namespace tw::impl {
namespace {

using kernels::Curve;
using std::numbers::ln2;

/// Integers are whole already.
template <typename Round>
Tensor rounded(Out out, const Tensor& self, Round round) {
  return isIntegral(self.dtype()) ? pointwise<kInteger>(out, std::identity(), self)
                                  : pointwise<kFloating>(out, round, self);
}

Complex expMinusOne(const Complex& z) {
  const double halfSine = std::sin(z.imag() / 2);
  return {std::expm1(z.real()) * std::cos(z.imag()) - 2 * halfSine * halfSine, std::exp(z.real()) * std::sin(z.imag())};
}

}  // namespace

Tensor exp(Out out, const Tensor& self) {
  return pointwiseCurve<kMath, Curve::Exp>(out, [](auto x) { return std::exp(x); }, self);
}

Tensor log(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::log, std::log, kernels::logArray); }

Tensor sqrt(Out out, const Tensor& self) {
  return pointwise<kMath>(out, [](auto x) { return std::sqrt(x); }, self);
}

Tensor rsqrt(Out out, const Tensor& self) {
  return pointwise<kMath>(out, []<typename T>(T x) { return T(1) / std::sqrt(x); }, self);
}

Tensor sin(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::sin, std::sin, kernels::sinArray); }

Tensor cos(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::cos, std::cos, kernels::cosArray); }

Tensor tanh(Out out, const Tensor& self) {
  return pointwiseCurve<kMath, Curve::Tanh>(out, [](auto x) { return std::tanh(x); }, self);
}

Tensor erf(Out out, const Tensor& self) {
  return pointwiseCurve<kRealMath, Curve::Erf>(out, [](auto x) { return std::erf(x); }, self);
}

Tensor floor(Out out, const Tensor& self) {
  return rounded(out, self, [](auto x) { return std::floor(x); });
}

Tensor ceil(Out out, const Tensor& self) {
  return rounded(out, self, [](auto x) { return std::ceil(x); });
}

Tensor trunc(Out out, const Tensor& self) {
  return rounded(out, self, [](auto x) { return std::trunc(x); });
}

Tensor round(Out out, const Tensor& self) {
  return rounded(out, self, [](auto x) { return std::nearbyint(x); });
}

Tensor round(Out out, const Tensor& self, Int decimals) {
  if (decimals == 0) return round(out, self);
  const Constant scale(std::pow(10.0, std::abs(static_cast<double>(decimals))));
  return pointwise<kFloating>(
      out,
      [=](auto x) {
        const auto factor = scale.like(x);
        return decimals > 0 ? std::nearbyint(x * factor) / factor : std::nearbyint(x / factor) * factor;
      },
      self);
}

Tensor special_round(Out out, const Tensor& self, Int decimals) { return round(out, self, decimals); }

Tensor frac(Out out, const Tensor& self) {
  return pointwise<kFloating>(out, [](auto x) { return x - std::trunc(x); }, self);
}

Tensor exp2(Out out, const Tensor& self) {
  return mapRealOrComplex(out, self, std::exp2, [](const Complex& z) { return std::exp(z * ln2); });
}

Tensor expm1(Out out, const Tensor& self) {
  return mapRealOrComplex(out, self, std::expm1, expMinusOne, kernels::expm1Array);
}

Tensor log2(Out out, const Tensor& self) {
  return mapRealOrComplex(out, self, std::log2, [](const Complex& z) { return std::log(z) / ln2; }, kernels::log2Array);
}

Tensor log10(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::log10, std::log10); }

Tensor log1p(Out out, const Tensor& self) {
  return mapRealOrComplex(out, self, std::log1p, logOnePlus, kernels::log1pArray);
}

Tensor logaddexp(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kFloating | kComplex | kInDouble>(out, [](auto a, auto b) { return logAddExp(a, b); }, self, other);
}

Tensor logaddexp2(Out out, const Tensor& self, const Tensor& other) {
  return mapReal(out, self, other, [](double a, double b) { return logAddExp(a * ln2, b * ln2) / ln2; });
}

}  // namespace tw::impl
