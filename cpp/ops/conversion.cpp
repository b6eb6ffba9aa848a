#include "ops/conversion.h"

#include "ops/support/copy.h"

namespace tw::impl {

Tensor copy_(const Tensor& self, const Tensor& source) {
  checkDestination(self, self.sizes(), self.dtype());
  copyInto(self, source);
  return self;
}

Tensor copy(const Tensor& self, const Tensor& source) { return ops::copy_(emptyLike(self, self.dtype()), source); }

Tensor clone(const Tensor& self, std::optional<MemoryFormat> format) { return internal_to_copy(self, {}, format); }

Tensor contiguous(const Tensor& self, MemoryFormat format) {
  TW_CHECK(format != MemoryFormat::Preserve || self.isContiguous(), "the format to be contiguous in must be named");
  return contiguousAs(self, self.dtype(), format);
}

Tensor to(const Tensor& self, std::optional<ScalarType> dtype, bool copy, std::optional<MemoryFormat> format) {
  const bool hasFormat = !format || format == MemoryFormat::Preserve || format == self.geometry().suggestedFormat();
  const bool isThere =
      dtype.value_or(self.dtype()) == self.dtype() && self.isMeta() == BackendGuard::isMeta() && hasFormat;
  return isThere && !copy ? self : internal_to_copy(self, dtype, format);
}

Tensor to(const Tensor& self, const Tensor& other, bool copy, std::optional<MemoryFormat> format) {
  const BackendGuard backend(other.isMeta());
  return to(self, other.dtype(), copy, format);
}

Tensor type_as(const Tensor& self, const Tensor& other) { return to(self, other, false, {}); }

Tensor internal_to_copy(const Tensor& self, std::optional<ScalarType> dtype, std::optional<MemoryFormat> format) {
  return copyOf(self, dtype.value_or(self.dtype()), format.value_or(MemoryFormat::Preserve));
}

Scalar internal_local_scalar_dense(const Tensor& self) { return self.item(); }

}  // namespace tw::impl
