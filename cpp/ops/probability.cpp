#include "ops/probability.h"

#include <cmath>
#include <numbers>

#include "ops/activation.h"
#include "ops/support/scalar_math.h"

namespace tw::impl {
namespace {

using std::numbers::inv_sqrtpi;
using std::numbers::sqrt2;

/// exp(x^2) erfc(x)
double scaledErfc(double x) {
  constexpr double kUnderflowsFrom = 25;
  if (x < kUnderflowsFrom) return std::exp(x * x) * std::erfc(x);
  double series = 1;
  for (int odd = 13; odd > 0; odd -= 2) series = 1 - series * odd / (2 * x * x);
  return series * inv_sqrtpi / x;
}

/// The x >= 0 with erf(x) = share. `tail` is 1 - share, which the caller may know more exactly.
double inverseErf(double share, double tail) {
  if (!(tail > 0)) return tail == 0 ? kInfinity : kNan;
  // Winitzki's approximation, refined by Halley's method, which triples the number of correct digits in each step.
  constexpr double kShape = 0.147;
  const double logarithm = std::log(tail * (1 + share));
  const double middle = 2 / (std::numbers::pi * kShape) + logarithm / 2;
  double x = share < 0.01 ? share : std::sqrt(std::sqrt(middle * middle - logarithm / kShape) - middle);
  for (int round = 0; round < 10; ++round) {
    const double residual = share < 0.5 ? std::erf(x) - share : tail - std::erfc(x);
    const double step = residual / (2 * inv_sqrtpi * std::exp(-x * x) + x * residual);
    if (!std::isfinite(step)) break;
    x -= step;
    if (std::abs(step) <= 1e-7 * x) break;
  }
  return x;
}

double logOdds(double p) { return std::log(p / (1 - p)); }

/// Zero times any number, even an infinite or undefined logarithm, counts as zero.
double weighted(double x, double y, double logarithm) { return x == 0 && !isNan(y) ? 0 : x * logarithm; }

}  // namespace

Tensor erfc(Out out, const Tensor& self) { return mapReal(out, self, std::erfc); }

Tensor special_erfcx(Out out, const Tensor& self) { return mapReal(out, self, scaledErfc); }

Tensor erfinv(Out out, const Tensor& self) {
  return mapReal(out, self, [](double y) { return std::copysign(inverseErf(std::abs(y), 1 - std::abs(y)), y); });
}

Tensor special_ndtr(Out out, const Tensor& self) {
  return mapReal(out, self, [](double x) { return std::erfc(-x / sqrt2) / 2; });
}

Tensor special_log_ndtr(Out out, const Tensor& self) {
  return mapReal(out, self, [](double x) {
    return x < -1 ? std::log(scaledErfc(-x / sqrt2) / 2) - x * x / 2 : std::log1p(-std::erfc(x / sqrt2) / 2);
  });
}

Tensor special_ndtri(Out out, const Tensor& self) {
  return mapReal(out, self, [](double p) {
    return std::copysign(sqrt2 * inverseErf(std::abs(2 * p - 1), 2 * std::min(p, 1 - p)), p - 0.5);
  });
}

Tensor logit(Out out, const Tensor& self, std::optional<double> eps) {
  if (!eps || *eps < 0) return mapReal(out, self, logOdds);
  // The bounds are rounded as the elements are: near 1, that moves the result by far more than an ulp.
  return pointwise<kRealMath>(
      out,
      [margin = Constant(*eps)](auto p) {
        return logOdds(p < margin.like(p) ? margin.like(p) : std::min(p, 1 - margin.like(p)));
      },
      self);
}

Tensor special_expit(const Tensor& self) { return ops::sigmoid(self); }

Tensor special_entr(Out out, const Tensor& self) {
  return mapReal(out, self, [](double p) { return p < 0 ? -kInfinity : weighted(-p, p, std::log(p)); });
}

Tensor xlogy(Out out, const Tensor& self, const Tensor& other) {
  return mapReal(out, self, other, [](double x, double y) { return weighted(x, y, std::log(y)); });
}

Tensor special_xlog1py(Out out, const Tensor& self, const Tensor& other) {
  return mapReal(out, self, other, [](double x, double y) { return weighted(x, y, std::log1p(y)); });
}

}  // namespace tw::impl
