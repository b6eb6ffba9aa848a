#include "ops/gamma.h"

#include <cmath>
#include <numbers>

#include "ops/support/scalar_math.h"

namespace tw::impl {
namespace {

using std::numbers::pi;

/// The Bernoulli numbers B2, B4, B6 and so on, which Euler-Maclaurin summation needs.
constexpr double kBernoulli[] = {1. / 6, -1. / 30, 1. / 42, -1. / 30, 5. / 66, -691. / 2730, 7. / 6, -3617. / 510};

/// From here on, that many terms give double precision.
constexpr int kAsymptoticFrom = 12;

bool isWhole(double x) { return x == std::floor(x); }

double alternatingSign(double n) { return isWhole(n / 2) ? 1 : -1; }

double logGamma(double x) {
  int sign = 0;
  return lgamma_r(x, &sign);  // std::lgamma writes to a global, which threads would share.
}

double digammaOf(double x) {
  if (x == 0) return std::copysign(kInfinity, -x);
  if (x < 0) return isWhole(x) ? kNan : digammaOf(1 - x) - pi / std::tan(pi * (x - std::trunc(x)));
  if (x < kAsymptoticFrom) return digammaOf(x + 1) - 1 / x;
  double sum = std::log(x) - 0.5 / x;
  double power = 1;
  double order = 0;
  for (const double bernoulli : kBernoulli) {
    power /= x * x;
    order += 2;
    sum -= bernoulli * power / order;
  }
  return sum;
}

/// The sum of (q + k)^-s over k = 0, 1, 2 and so on.
double hurwitzZeta(double s, double q) {
  if (s == 1) return kInfinity;
  if (s < 1) return kNan;
  if (q <= 0) {
    if (isWhole(q)) return kInfinity;
    if (!isWhole(s)) return kNan;
    // The terms with a negative base are the difference of two sums with positive ones.
    const double negativePart = hurwitzZeta(s, std::ceil(q) - q) - hurwitzZeta(s, 1 - q);
    return hurwitzZeta(s, q - std::floor(q)) + alternatingSign(s) * negativePart;
  }
  double sum = 0;
  for (int k = 0; k < kAsymptoticFrom; ++k) sum += std::pow(q + k, -s);
  const double base = q + kAsymptoticFrom;
  const double first = std::pow(base, -s);
  if (first == 0) return sum + std::pow(base, 1 - s) / (s - 1);
  sum += first * (base / (s - 1) + 0.5);
  double factor = first * s / (2 * base);
  double order = 2;
  for (const double bernoulli : kBernoulli) {
    sum += bernoulli * factor;
    factor *= (s + order - 1) * (s + order) / ((order + 1) * (order + 2) * base * base);
    order += 2;
  }
  return sum;
}

/// Below zero it reflects, with the angle rounded to T as in PyTorch. The poles then give huge numbers, not infinities.
template <typename T>
double trigamma(double x) {
  if (x >= 0) return hurwitzZeta(2, x);
  const double angle = std::numbers::pi_v<T> * static_cast<T>(x);
  return std::pow(pi / std::sin(angle), 2) - hurwitzZeta(2, 1 - x);
}

double polygammaOf(double x, double n) {
  return -alternatingSign(n) * std::exp(logGamma(n + 1)) * hurwitzZeta(n + 1, x);
}

/// The shares of the gamma function's integral that lie below and above a point.
struct GammaShares {
  double lower;
  double upper;
};

/// The first term of Temme's expansion. The other two methods take about sqrt(a) steps.
GammaShares sharesForLargeShape(double a, double x) {
  const double excess = (x - a) / a;
  const double eta = std::copysign(std::sqrt(2 * (excess - std::log1p(excess))), excess);
  const double coefficient = std::abs(excess) < 1e-3 ? eta / 12 - 1. / 3 : 1 / excess - 1 / eta;
  const double z = eta * std::sqrt(a / 2);
  const double correction = coefficient * std::exp(-z * z) / std::sqrt(2 * pi * a);
  return {std::erfc(-z) / 2 - correction, std::erfc(z) / 2 + correction};
}

double lowerSeries(double a, double x) {
  double term = 1 / a;
  double sum = term;
  for (int k = 1; term > sum * kEpsilon; ++k) {
    term *= x / (a + k);
    sum += term;
  }
  return sum;
}

/// Legendre's continued fraction, as a sum of the differences between its convergents.
double upperFraction(double a, double x) {
  double ratio = 1 / (x + 1 - a);
  double difference = ratio;
  double sum = difference;
  for (double k = 1; std::abs(difference) > sum * kEpsilon; ++k) {  // NOLINT(bugprone-float-loop-counter)
    const double carried = k * (a - k) * ratio;
    ratio = 1 / (x + 2 * k + 1 - a + carried);
    difference *= -carried * ratio;
    sum += difference;
  }
  return sum;
}

GammaShares gammaShares(double a, double x) {
  if (a < 0 || x < 0 || (a == 0 && !(x > 0)) || (std::isinf(a) && std::isinf(x))) return {kNan, kNan};
  if (a == 0 || std::isinf(x)) return {1, 0};
  if (x == 0 || std::isinf(a)) return {0, 1};
  if (a > 1e5) return sharesForLargeShape(a, x);
  const double scale = std::exp(a * std::log(x) - x - logGamma(a));
  if (x < a + 1) {
    const double lower = std::min(scale * lowerSeries(a, x), 1.0);
    return {lower, 1 - lower};
  }
  const double upper = scale * upperFraction(a, x);
  return {1 - upper, upper};
}

}  // namespace

Tensor lgamma(Out out, const Tensor& self) { return mapReal(out, self, logGamma); }

Tensor digamma(Out out, const Tensor& self) { return mapReal(out, self, digammaOf); }

Tensor polygamma(Out out, Int n, const Tensor& self) {
  TW_CHECK(n >= 0, "the order must not be negative, but got {}", n);
  if (n == 0) return digamma(out, self);
  if (n == 1) return mapReal(out, self, self.dtype() == ScalarType::Double ? trigamma<double> : trigamma<float>);
  return mapReal(out, self, Tensor::wrap(static_cast<double>(n)), polygammaOf);
}

Tensor mvlgamma(Out out, const Tensor& self, Int p) {
  TW_CHECK(self.dtype() != ScalarType::Bool, "bool is not supported");
  TW_CHECK(p >= 1 && p <= std::numeric_limits<Index>::max(), "expected 'p' to be from 1 to 2^31 - 1, but got {}", p);
  return mapReal(out, self, Tensor::wrap(static_cast<double>(p)), [](double x, double count) {
    double sum = count * (count - 1) / 4 * std::log(pi);
    for (Index i = 0; i < static_cast<Index>(count); ++i) sum += logGamma(x - static_cast<double>(i) / 2);
    return sum;
  });
}

Tensor igamma(Out out, const Tensor& self, const Tensor& other) {
  return mapReal(out, self, other, [](double a, double x) { return gammaShares(a, x).lower; });
}

Tensor igammac(Out out, const Tensor& self, const Tensor& other) {
  return mapReal(out, self, other, [](double a, double x) { return gammaShares(a, x).upper; });
}

Tensor special_zeta(Out out, const Tensor& self, const Tensor& other) { return mapReal(out, self, other, hurwitzZeta); }

}  // namespace tw::impl
