// There is no lazy conjugate bit: what PyTorch shows as a conjugated or negated view is a copy here.

#include "ops/complex_parts.h"

#include <numbers>

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/pointwise.h"

namespace tw::impl {
namespace {

void checkParts(const TensorArg& first, const TensorArg& second) {
  checkSameDtype(second, first);
  TW_CHECK_AS(NotSupported, first->dtype() != ScalarType::Half, "complex32 is not supported");
  checkDtype(first, {ScalarType::Float, ScalarType::Double});
}

}  // namespace

Tensor complex(const Tensor& real, const Tensor& imag) {
  checkParts({real, "real", 1}, {imag, "imag", 2});
  return pointwise<kFloating | kInDouble>({}, [](double x, double y) { return Complex(x, y); }, real, imag);
}

Tensor polar(const Tensor& magnitude, const Tensor& angle) {
  checkParts({magnitude, "abs", 1}, {angle, "angle", 2});
  return pointwise<kFloating | kInDouble>(
      {}, [](double r, double theta) { return Complex(r * std::cos(theta), r * std::sin(theta)); }, magnitude, angle);
}

Tensor real(const Tensor& self) { return isComplex(self.dtype()) ? ops::select(ops::view_as_real(self), -1, 0) : self; }

Tensor imag(const Tensor& self) {
  TW_CHECK(isComplex(self.dtype()), "expected a complex tensor, but got {}", self);
  return ops::select(ops::view_as_real(self), -1, 1);
}

Tensor angle(Out out, const Tensor& self) {
  const auto angleOf = []<typename T>(T x) -> double {
    if constexpr (ComplexNumber<T>) {
      return std::arg(x);
    } else {
      return isNan(x) ? x : std::numbers::pi * std::signbit(x);
    }
  };
  return pointwise<kMath | kInDouble>(out, angleOf, self);
}

Tensor conj(const Tensor& self) { return isComplex(self.dtype()) ? ops::internal_conj_physical(self) : self; }

Tensor internal_conj_physical(const Tensor& self) {
  if (!isComplex(self.dtype())) return copyOf(self);
  return pointwise<kComplex>({}, [](Complex z) { return std::conj(z); }, self);
}

Tensor internal_neg_view(const Tensor& self) { return ops::neg(self); }

Tensor resolve_conj(const Tensor& self) { return self; }

bool is_conj(const Tensor& /*self*/) { return false; }

Tensor adjoint(const Tensor& self) {
  TW_CHECK(self.dim() != 1, "expected a matrix or a batch of them, but got {}", self);
  return ops::conj(self.dim() == 0 ? self : ops::transpose(self, -2, -1));
}

Tensor matrix_H(const Tensor& self) {
  checkDimRange(TensorArg(self, "self", 0), 0, 2);
  return ops::adjoint(self);
}

}  // namespace tw::impl
