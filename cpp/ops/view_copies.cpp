// The forms of the views that a functionalized program uses, whose results share no memory with their input.

#include "ops/view_copies.h"

#include "ops/conversion.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/lists.h"

namespace tw::impl {
namespace {

[[gnu::noinline]] Tensor copied(const Tensor& view) { return ops::clone(view, MemoryFormat::Contiguous); }

std::vector<Tensor> copied(TensorList views) {
  return mapTensors(views, [](const Tensor& view) { return copied(view); });
}

}  // namespace

Tensor alias_copy(const Tensor& self) { return copied(self); }

Tensor view_copy(const Tensor& self, IntList size) { return copied(ops::reshape(self, size)); }

Tensor view_copy(const Tensor& self, ScalarType dtype) { return copied(ops::view(self, dtype)); }

Tensor as_strided_copy(const Tensor& self, IntList size, IntList stride, std::optional<Int> offset) {
  return copied(ops::as_strided(self, size, stride, offset));
}

Tensor expand_copy(const Tensor& self, IntList size) { return copied(ops::expand(self, size)); }

Tensor permute_copy(const Tensor& self, IntList dims) { return copied(ops::permute(self, dims)); }

Tensor transpose_copy(const Tensor& self, Int dim0, Int dim1) { return copied(ops::transpose(self, dim0, dim1)); }

Tensor t_copy(const Tensor& self) { return copied(ops::t(self)); }

Tensor squeeze_copy(const Tensor& self) { return copied(ops::squeeze(self)); }

Tensor squeeze_copy(const Tensor& self, IntList dims) { return copied(ops::squeeze(self, dims)); }

Tensor unsqueeze_copy(const Tensor& self, Int dim) { return copied(ops::unsqueeze(self, dim)); }

Tensor view_as_real_copy(const Tensor& self) { return copied(ops::view_as_real(self)); }

Tensor view_as_complex_copy(const Tensor& self) { return copied(ops::view_as_complex(self)); }

Tensor select_copy(const Tensor& self, Int dim, Int index) { return copied(ops::select(self, dim, index)); }

Tensor slice_copy(const Tensor& self, Int dim, std::optional<Int> start, std::optional<Int> end, Int step) {
  return copied(ops::slice(self, dim, start, end, step));
}

Tensor narrow_copy(const Tensor& self, Int dim, Int start, Int length) {
  return copied(ops::narrow(self, dim, start, length));
}

Tensor diagonal_copy(const Tensor& self, Int offset, Int dim1, Int dim2) {
  return copied(ops::diagonal(self, offset, dim1, dim2));
}

Tensor unfold_copy(const Tensor& self, Int dim, Int size, Int step) {
  return copied(ops::unfold(self, dim, size, step));
}

std::vector<Tensor> split_copy(const Tensor& self, Int size, Int dim) { return copied(ops::split(self, size, dim)); }

std::vector<Tensor> split_with_sizes_copy(const Tensor& self, IntList sizes, Int dim) {
  return copied(ops::split_with_sizes(self, sizes, dim));
}

std::vector<Tensor> unbind_copy(const Tensor& self, Int dim) { return copied(ops::unbind(self, dim)); }

}  // namespace tw::impl
