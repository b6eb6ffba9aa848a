#include "ops/trigonometry.h"

#include <cmath>
#include <numbers>

#include "kernels/elementary.h"
#include "ops/arithmetic.h"
#include "ops/support/scalar_math.h"

namespace tw::impl {
namespace {

using std::numbers::pi;

template <typename T>
T normalizedSinc(const T& x) {
  return x == T() ? T(1) : std::sin(pi * x) / (pi * x);
}

Tensor convertAngle(Out out, const Tensor& self, double factor) {
  TW_CHECK(!isComplex(self.dtype()), "an angle cannot be complex, but got {}", self);
  return mul(out, self, Tensor::wrap(factor));
}

}  // namespace

Tensor tan(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::tan, std::tan, kernels::tanArray); }

Tensor asin(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::asin, std::asin); }

Tensor acos(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::acos, std::acos); }

Tensor atan(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::atan, std::atan); }

Tensor sinh(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::sinh, std::sinh); }

Tensor cosh(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::cosh, std::cosh); }

Tensor asinh(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::asinh, std::asinh); }

Tensor acosh(Out out, const Tensor& self) {
  // musl's gives numbers for some x far below 1, where it should give NaN.
  return mapRealOrComplex(out, self, [](double x) { return x < 1 ? kNan : std::acosh(x); }, std::acosh);
}

Tensor atanh(Out out, const Tensor& self) { return mapRealOrComplex(out, self, std::atanh, std::atanh); }

Tensor atan2(Out out, const Tensor& self, const Tensor& other) { return mapReal(out, self, other, std::atan2); }

Tensor atan2Into(const Tensor& self, const Tensor& other, const Tensor& destination) {
  const Tensor angles = ops::atan2(self, other);
  const bool fits = destination.sizes() == angles.sizes();
  const Tensor target = fits ? destination : Tensor::empty(angles.sizes(), destination.dtype());
  checkDestination(target, angles.sizes(), angles.dtype());
  copyInto(target, angles);
  if (!fits) destination.become(target);
  return destination;
}

Tensor hypot(Out out, const Tensor& self, const Tensor& other) { return mapReal(out, self, other, std::hypot); }

Tensor sinc(Out out, const Tensor& self) {
  return mapRealOrComplex(out, self, [](double x) { return normalizedSinc(x); }, normalizedSinc);
}

Tensor deg2rad(Out out, const Tensor& self) { return convertAngle(out, self, pi / 180); }

Tensor rad2deg(Out out, const Tensor& self) { return convertAngle(out, self, 180 / pi); }

}  // namespace tw::impl
