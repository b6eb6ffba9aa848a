#include "ops/creation.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

using OptionalDtype = std::optional<ScalarType>;
using OptionalFormat = std::optional<MemoryFormat>;

Int arangeLength(const Scalar& start, const Scalar& end, const Scalar& step, bool isExact) {
  const double from = start.toDouble();
  const double to = end.toDouble();
  const double by = step.toDouble();
  TW_CHECK(by > 0 || by < 0, "the step must not be zero");
  TW_CHECK(std::isfinite(from) && std::isfinite(to), "cannot count from {} to {}", from, to);
  TW_CHECK(by > 0 ? to >= from : to <= from, "a step of {} does not lead from {} to {}", by, from, to);
  const double length = std::ceil((to - from) / by);
  TW_CHECK(length < 0x1p62 && std::abs(to - from) < 0x1p63, "counting from {} to {} gives too many elements", from, to);
  return isExact ? -floorDivide(start.to<Int>() - end.to<Int>(), step.to<Int>()) : static_cast<Int>(length);
}

template <typename T>
Tensor countUp(Int length, T start, T step) {
  Tensor result = Tensor::empty({length}, kScalarTypeOf<T>);
  if (!result.hasValues()) return result;
  T* const values = result.data<T>();
  for (Index i = 0; i < toIndex(length); ++i) values[i] = start + step * static_cast<T>(i);
  return result;
}

}  // namespace

Tensor empty(IntList size, OptionalDtype dtype, OptionalFormat format) {
  TW_CHECK(format != MemoryFormat::Preserve, "there is no memory format to preserve");
  return Tensor::empty(size, dtype.value_or(ScalarType::Float), format.value_or(MemoryFormat::Contiguous));
}

Tensor empty_strided(IntList size, IntList stride, OptionalDtype dtype) {
  return Tensor::empty({size, stride}, dtype.value_or(ScalarType::Float));
}

Tensor zeros(IntList size, OptionalDtype dtype) { return full(size, 0.0, dtype); }

Tensor ones(IntList size, OptionalDtype dtype) { return full(size, 1.0, dtype); }

Tensor full(IntList size, const Scalar& value, OptionalDtype dtype) {
  return fill_(Tensor::empty(size, dtype.value_or(value.defaultType())), value);
}

Tensor scalar_tensor(const Scalar& value, OptionalDtype dtype) {
  return full({}, value, dtype.value_or(ScalarType::Float));
}

Tensor empty_like(const Tensor& self, OptionalDtype dtype, OptionalFormat format) {
  return emptyLike(self, dtype.value_or(self.dtype()), format.value_or(MemoryFormat::Preserve));
}

Tensor zeros_like(const Tensor& self, OptionalDtype dtype, OptionalFormat format) {
  return full_like(self, 0, dtype, format);
}

Tensor ones_like(const Tensor& self, OptionalDtype dtype, OptionalFormat format) {
  return full_like(self, 1, dtype, format);
}

Tensor full_like(const Tensor& self, const Scalar& value, OptionalDtype dtype, OptionalFormat format) {
  return fill_(empty_like(self, dtype, format), value);
}

Tensor new_empty(const Tensor& self, IntList size, OptionalDtype dtype) {
  return Tensor::empty(size, dtype.value_or(self.dtype()));
}

Tensor new_zeros(const Tensor& self, IntList size, OptionalDtype dtype) { return new_full(self, size, 0, dtype); }

Tensor new_ones(const Tensor& self, IntList size, OptionalDtype dtype) { return new_full(self, size, 1, dtype); }

Tensor new_full(const Tensor& self, IntList size, const Scalar& value, OptionalDtype dtype) {
  return full(size, value, dtype.value_or(self.dtype()));
}

Tensor arange(const Scalar& end, OptionalDtype dtype) { return arange(0, end, 1, dtype); }

Tensor arange(const Scalar& start, const Scalar& end, const Scalar& step, OptionalDtype dtype) {
  const bool isExact = start.isIntegral() && end.isIntegral() && step.isIntegral();
  const ScalarType type = dtype.value_or(isExact ? ScalarType::Long : ScalarType::Float);
  TW_CHECK_AS(NotSupported, type != ScalarType::Bool && !isComplex(type), "{} is not supported", type);
  const Int length = arangeLength(start, end, step, isExact);
  if (isIntegral(type)) return castTo(countUp(length, start.to<Int>(), step.to<Int>()), type);
  return castTo(countUp(length, start.toDouble(), step.toDouble()), type);
}

Tensor eye(Int n, OptionalDtype dtype) { return eye(n, n, dtype); }

Tensor eye(Int n, Int m, OptionalDtype dtype) {
  Tensor result = zeros({n, m}, dtype);
  tw::fill(result.view({std::min(n, m)}, {m + 1}), 1);
  return result;
}

Tensor fill_(const Tensor& self, const Scalar& value) {
  tw::fill(self, value);
  return self;
}

Tensor fill_(const Tensor& self, const Tensor& value) {
  checkDim(TensorArg(value, "value", 2), 0);
  copyInto(self, value);
  return self;
}

Tensor fill(const Tensor& self, const Scalar& value) { return full_like(self, value, {}, {}); }

Tensor zero_(const Tensor& self) { return fill_(self, 0); }

}  // namespace tw::impl
