#include "ops/comparison.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/creation.h"
#include "ops/logic.h"
#include "ops/reduction.h"
#include "ops/support/scalar_math.h"

namespace tw::impl {
namespace {

Tensor choose(Out out, ScalarType dtype, const Tensor& condition, const Tensor& ifTrue, const Tensor& ifFalse) {
  return pointwiseAs<kAnyDtype>(
      out, dtype, []<typename T>(T holds, T a, T b) { return holds != T() ? a : b; }, condition, ifTrue, ifFalse);
}

Tensor equalsInfinity(Out out, const Tensor& self, double infinity) {
  TW_CHECK(!isComplex(self.dtype()), "a complex infinity has no sign");
  return eq(out, self, Tensor::wrap(infinity));
}

}  // namespace

Tensor eq(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kAnyDtype>(out, std::equal_to<>(), self, other);
}

Tensor ne(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kAnyDtype>(out, std::not_equal_to<>(), self, other);
}

Tensor lt(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kReal>(out, std::less<>(), self, other);
}

Tensor le(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kReal>(out, std::less_equal<>(), self, other);
}

Tensor gt(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kReal>(out, std::greater<>(), self, other);
}

Tensor ge(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kReal>(out, std::greater_equal<>(), self, other);
}

Tensor isnan(Out out, const Tensor& self) { return ne(out, self, self); }

Tensor isinf(Out out, const Tensor& self) {
  return pointwise<kMath>(out, [](auto x) { return std::isinf(std::real(x)) || std::isinf(std::imag(x)); }, self);
}

Tensor isfinite(Out out, const Tensor& self) {
  return pointwise<kMath>(out, [](auto x) { return std::isfinite(std::real(x)) && std::isfinite(std::imag(x)); }, self);
}

Tensor where(Out out, const Tensor& condition, const Tensor& self, const Tensor& other) {
  checkDtype({condition, "condition", 1}, {ScalarType::Bool, ScalarType::Byte});
  return choose(out, resultType(self, other), castTo(condition, ScalarType::Bool), self, other);
}

Tensor masked_fill(Out out, const Tensor& self, const Tensor& mask, const Tensor& value) {
  checkDtype({mask, "mask", 2}, {ScalarType::Bool});
  checkDim(TensorArg(value, "value", 3), 0);
  if (value.hasValues()) checkFits(value.item(), self.dtype());
  return choose(out, self.dtype(), mask, value, self);
}

Tensor masked_fill(Out out, const Tensor& self, const Tensor& mask, const Scalar& value) {
  return masked_fill(out, self, mask, Tensor::wrap(value));
}

bool equal(const Tensor& self, const Tensor& other) {
  return self.sizes() == other.sizes() && ops::all(ops::eq(self, other), std::nullopt).item().to<bool>();
}

Tensor isposinf(Out out, const Tensor& self) { return equalsInfinity(out, self, kInfinity); }

Tensor isneginf(Out out, const Tensor& self) { return equalsInfinity(out, self, -kInfinity); }

Tensor isreal(Out out, const Tensor& self) {
  if (!isComplex(self.dtype())) return ops::ones_like(self, ScalarType::Bool);
  return pointwiseAs<kComplex>(out, ScalarType::ComplexDouble, [](Complex z) { return z.imag() == 0; }, self);
}

Tensor isclose(const Tensor& self, const Tensor& other, double rtol, double atol, bool equalNan) {
  checkSameDtype({other, "other", 1}, {self, "self", 0});
  TW_CHECK(rtol >= 0 && atol >= 0, "tolerances must not be negative, but got rtol={} and atol={}", rtol, atol);
  Tensor same = ops::eq(self, other);
  if (equalNan) same = ops::logical_or(same, ops::logical_and(ops::isnan(self), ops::isnan(other)));
  if (rtol == 0 && atol == 0) return same;
  const Tensor reference = castTo(other, floatingTypeOf(other.dtype()));
  const Tensor error = ops::abs(ops::sub(castTo(self, reference.dtype()), reference));
  const Tensor allowed = ops::add(ops::abs(ops::mul(reference, rtol)), atol);
  return ops::logical_or(same, ops::logical_and(ops::isfinite(error), ops::le(error, allowed)));
}

bool allclose(const Tensor& self, const Tensor& other, double rtol, double atol, bool equalNan) {
  return ops::all(ops::isclose(self, other, rtol, atol, equalNan), std::nullopt).item().to<bool>();
}

}  // namespace tw::impl
