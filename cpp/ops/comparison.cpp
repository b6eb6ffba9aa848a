#include "ops/comparison.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "ops/reduction.h"
#include "ops/support/pointwise.h"

namespace tw::impl {
namespace {

Tensor choose(Out out, ScalarType dtype, const Tensor& condition, const Tensor& ifTrue, const Tensor& ifFalse) {
  return pointwiseAs<kAnyDtype>(
      out, dtype, []<typename T>(T holds, T a, T b) { return holds != T() ? a : b; }, condition, ifTrue, ifFalse);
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

}  // namespace tw::impl
