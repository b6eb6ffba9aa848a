#include "ops/symbolic.h"

#include "core/tensor_arg.h"
#include "ops/support/python_scalar.h"

namespace tw::impl {

Int sym_size(const Tensor& self, Int dim) { return self.size(dim); }

Int sym_numel(const Tensor& self) { return self.numel(); }

Int sym_stride(const Tensor& self, Int dim) { return self.stride(dim); }

Int sym_storage_offset(const Tensor& self) { return self.storageOffset(); }

bool sym_is_contiguous(const Tensor& self, MemoryFormat format) { return self.isContiguous(format); }

bool is_same_size(const Tensor& self, const Tensor& other) { return self.sizes() == other.sizes(); }

bool is_nonzero(const Tensor& self) { return self.item().to<bool>(); }

void internal_assert_async(const Tensor& self) {
  internal_assert_async(self, "a tensor that was asserted to be true is false");
}

void internal_assert_async(const Tensor& self, std::string_view message) {
  if (!self.isMeta()) internal_assert_scalar(self.item(), message);
}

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
