#include "ops/bessel.h"

#include <cmath>
#include <numbers>

#include "ops/support/scalar_math.h"

namespace tw::impl {
namespace {

using std::numbers::pi;

/// Hankel's asymptotic series in powers of `step`, for arguments of 15 and more. It diverges after 30 terms there.
template <typename T>
T hankelSeries(double order, T step) {
  T term = 1;
  T sum = 1;
  for (int k = 1; k < 30 && std::norm(term) > kEpsilon * kEpsilon; ++k) {
    term *= step * ((4 * order * order - (2 * k - 1) * (2 * k - 1)) / (8 * k));
    sum += term;
  }
  return sum;
}

/// exp(-|x|) I(x), of order 0 or 1.
double scaledI(int order, double x) {
  if (x < 0) return order == 0 ? scaledI(0, -x) : -scaledI(1, -x);
  if (x > 20) return hankelSeries(order, -1 / x) / std::sqrt(2 * pi * x);
  double term = order == 0 ? 1 : x / 2;
  double sum = term;
  for (int k = 1; std::abs(term) > sum * kEpsilon; ++k) {
    term *= x * x / (4 * k * (k + order));
    sum += term;
  }
  return sum * std::exp(-x);
}

/// exp(x) K(x), as the integral of exp(x - x cosh t) cosh(order t) over positive t. The integrand is analytic and
/// falls so fast that the trapezoid rule converges exponentially.
double scaledK(double order, double x) {
  if (!(x > 0)) return x == 0 ? kInfinity : kNan;
  if (x > 20) return hankelSeries(order, 1 / x) * std::sqrt(pi / (2 * x));
  const double step = 0.25 / std::sqrt(1 + x / 4);
  double sum = 0.5;
  double term = 1;
  for (int k = 1; term > sum * kEpsilon; ++k) {
    const double halfSinh = std::sinh(k * step / 2);
    term = std::exp(-2 * x * halfSinh * halfSinh) * std::cosh(order * k * step);
    sum += term;
  }
  return sum * step;
}

/// The Maclaurin series that follows from y'' = x y and the value and slope at zero.
double airySeries(double x) {
  double fromValue = 0.355028053887817239;
  double fromSlope = -0.258819403792806798 * x;
  double sum = fromValue + fromSlope;
  for (int power = 3; std::abs(fromValue) + std::abs(fromSlope) > kEpsilon / 64; power += 3) {
    fromValue *= x * x * x / (power * (power - 1));
    fromSlope *= x * x * x / (power * (power + 1));
    sum += fromValue + fromSlope;
  }
  return sum;
}

double airy(double x) {
  if (!std::isfinite(x)) return kNan;
  const double root = std::sqrt(std::abs(x));
  const double phase = 2 * std::abs(x) * root / 3;
  if (x > 2) return root / (std::numbers::sqrt3 * pi) * scaledK(1. / 3, phase) * std::exp(-phase);
  if (x > -8) return airySeries(x);
  const Complex series = hankelSeries(1. / 3, Complex(0, 1 / phase));
  return (series.real() * std::cos(phase - pi / 4) - series.imag() * std::sin(phase - pi / 4)) / std::sqrt(pi * root);
}

/// C gives the limit there, and PyTorch NaN.
template <double (*Function)(double)>
double nanAtInfinity(double x) {
  return std::isinf(x) ? kNan : Function(x);
}

}  // namespace

Tensor special_bessel_j0(Out out, const Tensor& self) { return mapReal(out, self, nanAtInfinity<::j0>); }

Tensor special_bessel_j1(Out out, const Tensor& self) { return mapReal(out, self, nanAtInfinity<::j1>); }

Tensor special_bessel_y0(Out out, const Tensor& self) { return mapReal(out, self, nanAtInfinity<::y0>); }

Tensor special_bessel_y1(Out out, const Tensor& self) { return mapReal(out, self, nanAtInfinity<::y1>); }

Tensor special_spherical_bessel_j0(Out out, const Tensor& input) {
  return mapReal(out, input, [](double x) {
    if (std::isinf(x)) return 0.0;
    return x == 0 ? 1 : std::sin(x) / x;
  });
}

Tensor i0(Out out, const Tensor& self) {
  return mapReal(out, self, [](double x) { return scaledI(0, x) * std::exp(std::abs(x)); });
}

Tensor special_i1(Out out, const Tensor& self) {
  return mapReal(out, self, [](double x) { return scaledI(1, x) * std::exp(std::abs(x)); });
}

Tensor special_i0e(Out out, const Tensor& self) {
  return mapReal(out, self, [](double x) { return scaledI(0, x); });
}

Tensor special_i1e(Out out, const Tensor& self) {
  return mapReal(out, self, [](double x) { return scaledI(1, x); });
}

Tensor special_modified_bessel_k0(Out out, const Tensor& self) {
  return mapReal(out, self, [](double x) { return scaledK(0, x) * std::exp(-x); });
}

Tensor special_modified_bessel_k1(Out out, const Tensor& self) {
  return mapReal(out, self, [](double x) { return scaledK(1, x) * std::exp(-x); });
}

Tensor special_scaled_modified_bessel_k0(Out out, const Tensor& input) {
  return mapReal(out, input, [](double x) { return scaledK(0, x); });
}

Tensor special_scaled_modified_bessel_k1(Out out, const Tensor& input) {
  return mapReal(out, input, [](double x) { return scaledK(1, x); });
}

Tensor special_airy_ai(Out out, const Tensor& input) { return mapReal(out, input, airy); }

}  // namespace tw::impl
