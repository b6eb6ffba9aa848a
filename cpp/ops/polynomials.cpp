#include "ops/polynomials.h"

#include <cmath>

#include "ops/support/scalar_math.h"

namespace tw::impl {
namespace {

/// Gives the polynomial of degree k + 1 at x from those of degree k and k - 1.
using Recurrence = double (*)(double x, double k, double current, double previous);

/// Every family starts with 1, and then `linear`. A degree is rounded toward zero, and a negative one gives 0.
double evaluate(double x, double degree, double linear, Recurrence next) {
  const Int n = convert<Int>(degree);
  if (n <= 0) return n == 0 ? 1 : 0;
  double previous = 1;
  double current = linear;
  for (Int k = 1; k < n && !isNan(current); ++k) {
    previous = std::exchange(current, next(x, static_cast<double>(k), current, previous));
  }
  return current;
}

/// The four kinds differ only in their linear polynomial. On [-1, 1], high degrees take closed forms.
double chebyshev(double x, double degree, double linear) {
  const auto n = static_cast<double>(convert<Int>(degree));
  if (n > 8 && std::abs(x) == 1) return std::pow(x, n) * (1 + n * (linear * x - 1));
  if (n > 8 && std::abs(x) < 1) {
    const double angle = std::acos(x);
    return std::cos(n * angle) + (linear - x) * std::sin(n * angle) / std::sin(angle);
  }
  return evaluate(x, degree, linear, [](double at, double, double p, double q) { return 2 * at * p - q; });
}

double chebyshevT(double x, double n) { return chebyshev(x, n, x); }
double chebyshevU(double x, double n) { return chebyshev(x, n, 2 * x); }
double chebyshevV(double x, double n) { return chebyshev(x, n, 2 * x - 1); }
double chebyshevW(double x, double n) { return chebyshev(x, n, 2 * x + 1); }

template <double (*Polynomial)(double, double)>
double shifted(double x, double n) {
  return Polynomial(2 * x - 1, n);
}

double hermiteH(double x, double n) {
  return evaluate(x, n, 2 * x, [](double at, double k, double p, double q) { return 2 * (at * p - k * q); });
}

double hermiteHe(double x, double n) {
  return evaluate(x, n, x, [](double at, double k, double p, double q) { return at * p - k * q; });
}

double laguerre(double x, double n) {
  return evaluate(x, n, 1 - x,
                  [](double at, double k, double p, double q) { return ((2 * k + 1 - at) * p - k * q) / (k + 1); });
}

double legendre(double x, double n) {
  return evaluate(x, n, x,
                  [](double at, double k, double p, double q) { return ((2 * k + 1) * at * p - k * q) / (k + 1); });
}

}  // namespace

Tensor special_chebyshev_polynomial_t(Out out, const Tensor& x, const Tensor& n) {
  return mapReal(out, x, n, chebyshevT);
}

Tensor special_chebyshev_polynomial_u(Out out, const Tensor& x, const Tensor& n) {
  return mapReal(out, x, n, chebyshevU);
}

Tensor special_chebyshev_polynomial_v(Out out, const Tensor& x, const Tensor& n) {
  return mapReal(out, x, n, chebyshevV);
}

Tensor special_chebyshev_polynomial_w(Out out, const Tensor& x, const Tensor& n) {
  return mapReal(out, x, n, chebyshevW);
}

Tensor special_shifted_chebyshev_polynomial_t(Out out, const Tensor& x, const Tensor& n) {
  return mapReal(out, x, n, shifted<chebyshevT>);
}

Tensor special_shifted_chebyshev_polynomial_u(Out out, const Tensor& x, const Tensor& n) {
  return mapReal(out, x, n, shifted<chebyshevU>);
}

Tensor special_shifted_chebyshev_polynomial_v(Out out, const Tensor& x, const Tensor& n) {
  return mapReal(out, x, n, shifted<chebyshevV>);
}

Tensor special_shifted_chebyshev_polynomial_w(Out out, const Tensor& x, const Tensor& n) {
  return mapReal(out, x, n, shifted<chebyshevW>);
}

Tensor special_hermite_polynomial_h(Out out, const Tensor& x, const Tensor& n) { return mapReal(out, x, n, hermiteH); }

Tensor special_hermite_polynomial_he(Out out, const Tensor& x, const Tensor& n) {
  return mapReal(out, x, n, hermiteHe);
}

Tensor special_laguerre_polynomial_l(Out out, const Tensor& x, const Tensor& n) { return mapReal(out, x, n, laguerre); }

Tensor special_legendre_polynomial_p(Out out, const Tensor& x, const Tensor& n) { return mapReal(out, x, n, legendre); }

}  // namespace tw::impl
