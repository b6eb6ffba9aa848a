#include "ops/creation.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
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

/// The dtype of linspace and logspace.
ScalarType spacedType(const Tensor& start, const Tensor& end, OptionalDtype dtype) {
  checkDim(TensorArg(start, "start", 1), 0);
  checkDim(TensorArg(end, "end", 2), 0);
  const bool needsComplex = isComplex(start.dtype()) || isComplex(end.dtype());
  const ScalarType type = dtype.value_or(needsComplex ? ScalarType::ComplexFloat : ScalarType::Float);
  TW_CHECK(type != ScalarType::Bool && (isComplex(type) || !needsComplex), "{} cannot hold the steps from {} to {}",
           type, start, end);
  return type;
}

/// In double precision, between ends that are first rounded to `type`. Each half is counted from its own end, so that
/// both ends are exact.
Tensor spaceEvenly(const Tensor& start, const Tensor& end, Int steps, ScalarType type, bool roundsStep) {
  TW_CHECK(steps >= 0, "the number of steps must not be negative, but got {}", steps);
  Tensor result = Tensor::empty({steps}, isComplex(type) ? ScalarType::ComplexDouble : ScalarType::Double);
  if (!result.hasValues()) return result;
  const auto first = castTo(start, type).item().to<Complex>();
  const auto last = castTo(end, type).item().to<Complex>();
  const Index count = toIndex(steps);
  const Index parts = isComplex(type) ? 2 : 1;
  for (Index part = 0; part < parts; ++part) {
    const double from = part == 0 ? first.real() : first.imag();
    const double to = part == 0 ? last.real() : last.imag();
    const double step =
        roundsStep ? static_cast<float>(to - from) / static_cast<float>(count - 1) : (to - from) / (count - 1);
    double* const values = reinterpret_cast<double*>(result.bytes()) + part;
    for (Index i = 0; i < count; ++i) {
      const double origin = i < count / 2 ? from : to;
      const double taken = i < count / 2 ? i : i - (count - 1);
      // Truncating to an integer shows even the last bit, and PyTorch's multiply-add is fused.
      values[i * parts] = isIntegral(type) ? std::fma(step, taken, origin) : origin + step * taken;
    }
    if (count == 1) values[0] = from;
  }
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

Tensor empty_permuted(IntList size, IntList layout, OptionalDtype dtype) {
  const bool isOrder = layout.size() == size.size() && std::ranges::all_of(layout, [](Int dim) { return dim >= 0; });
  TW_CHECK(isOrder, "{} does not order the dimensions of {}", layout, size);
  TW_CHECK_AS(Range, size.size() <= kMaxDimensions, "a tensor has at most {} dimensions, but got {}", kMaxDimensions,
              size.size());
  dimSet(layout, std::ssize(size));
  return empty_strided(size, stridesInOrder(size, layout), dtype);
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

Tensor new_empty_strided(const Tensor& self, IntList size, IntList stride, OptionalDtype dtype) {
  return empty_strided(size, stride, dtype.value_or(self.dtype()));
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
  TW_CHECK_AS(NotSupported, type != ScalarType::Bool, "{} is not supported", type);
  for (const Scalar& argument : {start, end, step})
    TW_CHECK_AS(NotSupported, argument.equals(argument.toDouble()) || std::isnan(argument.toDouble()),
                "counting off the real axis is not supported");
  const Int length = arangeLength(start, end, step, isExact);
  if (isIntegral(type)) return castTo(countUp(length, start.to<Int>(), step.to<Int>()), type);
  return castTo(countUp(length, start.toDouble(), step.toDouble()), type);
}

Tensor linspace(const Tensor& start, const Tensor& end, Int steps, OptionalDtype dtype) {
  const ScalarType type = spacedType(start, end, dtype);
  // PyTorch's step is a float32 too, and a grid that is then rounded or compared would show the difference.
  return castTo(spaceEvenly(start, end, steps, type, type == ScalarType::Float), type);
}

Tensor logspace(const Tensor& start, const Tensor& end, Int steps, double base, OptionalDtype dtype) {
  const ScalarType type = spacedType(start, end, dtype);
  // PyTorch rounds the ends to the dtype only where it steps between them.
  const ScalarType exponentType = steps == 1 && isFloating(type) ? ScalarType::Double : type;
  return castTo(ops::pow(Scalar(base), spaceEvenly(start, end, steps, exponentType, false)), type);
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

Tensor fill(const Tensor& self, const Tensor& value) { return fill_(empty_like(self, {}, {}), value); }

Tensor zero_(const Tensor& self) { return fill_(self, 0); }

}  // namespace tw::impl
