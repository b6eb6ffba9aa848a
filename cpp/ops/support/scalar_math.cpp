#include "ops/support/scalar_math.h"

#include <cmath>

#include "ops/support/vectorized.h"

namespace tw {

Tensor mapReal(Out out, const Tensor& input, double (*function)(double)) {
  return pointwise<kRealMath | kInDouble>(out, function, input);
}

Tensor mapReal(Out out, const Tensor& a, const Tensor& b, double (*function)(double, double)) {
  return pointwise<kRealMath | kInDouble>(out, function, a, b);
}

Tensor mapRealOrComplex(Out out, const Tensor& input, double (*real)(double), Complex (*complex)(const Complex&),
                        void (*floats)(const float*, float*, Index)) {
  if (isComplex(input.dtype())) return pointwise<kComplex>(out, complex, input);
  if (!floats) return mapReal(out, input, real);
  return pointwiseVectorized<kRealMath>(out, floats, [real](double x) { return real(x); }, input);
}

Complex logOnePlus(const Complex& z) {
  if (!(std::norm(z) < 0.25)) return std::log(1.0 + z);
  return {std::log1p(2 * z.real() + std::norm(z)) / 2, std::arg(1.0 + z)};
}

double logAddExp(double a, double b) {
  if (a == b && std::isinf(a)) return a;
  return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b)));
}

Complex logAddExp(const Complex& a, const Complex& b) {
  if (isNan(a) || isNan(b)) return {kNan, kNan};
  const Complex& smaller = a.real() < b.real() ? a : b;
  const Complex& larger = a.real() < b.real() ? b : a;
  if (smaller.real() == -kInfinity) return larger;
  if (smaller.real() == kInfinity) return std::log(std::exp(a) + std::exp(b));
  return larger + logOnePlus(std::exp(smaller - larger));
}

}  // namespace tw
