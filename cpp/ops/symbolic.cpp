#include "ops/symbolic.h"

#include "core/tensor_arg.h"
#include "ops/support/python_scalar.h"

namespace tw::impl {

Int sym_size(const Tensor& self, Int dim) { return self.size(dim); }

Int sym_numel(const Tensor& self) { return self.numel(); }

Int sym_stride(const Tensor& self, Int dim) { return self.stride(dim); }

Int sym_storage_offset(const Tensor& self) { return self.storageOffset(); }

// Strides go unchecked, since a frozen program chooses its own layouts.
void internal_assert_tensor_metadata(const Tensor& a, std::optional<IntList> size, std::optional<IntList> /*stride*/,
                                     std::optional<ScalarType> dtype) {
  const TensorArg arg(a, "a", 1);
  if (size) checkSize(arg, *size);
  if (dtype) checkDtype(arg, {*dtype});
}

void internal_assert_scalar(const Scalar& condition, std::string_view message) {
  TW_CHECK(condition.to<bool>(), "{}", message);
}

void sym_constrain_range(const Scalar& size, std::optional<Int> min, std::optional<Int> max) {
  const Int value = size.to<Int>();
  TW_CHECK_AS(Range, value >= min.value_or(value) && value <= max.value_or(value),
              "{} is outside the range from {} to {}", value, IValue(min), IValue(max));
}

Scalar python_scalar(std::string_view function, ListRef<Scalar> operands) { return applyPython(function, operands); }

}  // namespace tw::impl
