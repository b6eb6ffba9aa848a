// The in-place forms are the kernels here, so that writing a few elements costs no more than those elements.

#include "ops/scattering.h"

#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/indexing.h"
#include "ops/reshaping.h"
#include "ops/searching.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"
#include "ops/support/offsets.h"
#include "ops/vector_norm.h"

namespace tw::impl {
namespace {

[[gnu::noinline]] Tensor contiguousCopy(const Tensor& self) {
  return copyOf(self, self.dtype(), MemoryFormat::Contiguous);
}

/// A plain number must fit the dtype of `self`, and a tensor must have it.
void checkSource(const Tensor& self, const Tensor& source) {
  if (source.isWrappedNumber()) return checkFits(source.item(), self.dtype());
  TW_CHECK(source.dtype() == self.dtype(), "the values {} must have the dtype of {}", source, self);
}

/// Where values go, and those values.
struct Assignment {
  Selection selection;
  Tensor values;

  void write(Combine combine) const { writeSelection(selection, values, combine); }
};

Selection slicesAt(const Tensor& self, Int dim, const Tensor& index, NegativeIndices negatives) {
  checkDimRange(TensorArg(index, "index", 3), 0, 1);
  const Tensor positions = ops::flatten(index);
  return selectSlices(ops::atleast_1d(self), dim, {positions, "index", 3}, negatives);
}

Assignment assignSlices(const Tensor& self, Int dim, const Tensor& index, const Tensor& source) {
  checkSource(self, source);
  Assignment assignment{slicesAt(self, dim, index, NegativeIndices::Refused), ops::atleast_1d(source)};
  checkSize(TensorArg(assignment.values, "source", 4), assignment.selection.base.sizes());
  return assignment;
}

Assignment assignElements(const Tensor& self, Int dim, const Tensor& index, const Tensor& source) {
  checkSource(self, source);
  const Tensor positions = ops::atleast_1d(index);
  Assignment assignment{selectElements(self, dim, {positions, "index", 3}), source};
  if (index.numel() == 0) {
    assignment.values = Tensor::wrap(0);
  } else if (!source.isWrappedNumber()) {
    const Tensor values = ops::atleast_1d(source);
    TW_CHECK(std::ranges::equal(positions.sizes(), values.sizes(), std::less_equal<>()),
             "the index {} does not fit inside the source {}", index, source);
    assignment.values = values.view(positions.sizes(), values.strides());
  }
  return assignment;
}

void reduceInto(const Assignment& assignment, std::string_view name, bool includesSelf) {
  const Combine combine = combineNamed(name);
  const auto& [whole, base, offsets] = assignment.selection;
  TW_CHECK_AS(NotSupported, name != "mean" || whole.dtype() != ScalarType::Bool, "the mean of bool is not supported");
  // An extreme needs no neutral start: any of the values that it is taken over will do.
  const Tensor start = combine >= Combine::Largest ? assignment.values : Tensor::wrap(combine == Combine::Product);
  if (!includesSelf) writeSelection(assignment.selection, start);
  assignment.write(combine);
  if (name != "mean") return;

  // With the strides of `whole`, so that the offsets serve for it too.
  const Tensor counts = Tensor::empty({whole.sizes(), whole.strides()}, ScalarType::Long);
  tw::fill(counts, includesSelf);
  writeSelection({counts, counts.view(base.sizes(), base.strides()), offsets}, Tensor::wrap(1), Combine::Sum);
  const Tensor divisors = ops::maximum(counts, Tensor::wrap(1));
  copyInto(whole, isIntegral(whole.dtype()) ? ops::floor_divide(whole, divisors) : ops::div(whole, divisors));
}

/// `x[mask] = value`, for which no positions need be found.
bool isMaskedFill(const Tensor& self, TensorList indices, const Tensor& values) {
  if (values.numel() != 1 || indices.size() != 1 || !indices[0].defined()) return false;
  const Tensor& mask = indices[0];
  return mask.dtype() == ScalarType::Bool && mask.dim() <= self.dim() &&
         mask.sizes() == IntList(self.sizes().first(mask.dim()));
}

/// Copies `source` into `part`, which is a view of `result`.
Tensor withPart(const Tensor& result, const Tensor& part, const Tensor& source) {
  checkSize(TensorArg(source, "src", 2), part.sizes());
  ops::copy_(part, source);
  return result;
}

}  // namespace

Tensor index_put_(const Tensor& self, TensorList indices, const Tensor& values, bool accumulates) {
  if (!accumulates && isMaskedFill(self, indices, values)) {
    Shape sizes(indices[0].sizes());
    sizes.resize(self.dim(), 1);
    return ops::masked_fill_(self, ops::reshape(indices[0], sizes), castTo(ops::reshape(values, {}), self.dtype()));
  }
  checkSource(self, values);
  writeSelection(selectAdvanced(self, indices), values, accumulates ? Combine::Sum : Combine::Replace);
  return self;
}

Tensor index_put(const Tensor& self, TensorList indices, const Tensor& values, bool accumulates) {
  return ops::index_put_(copyOf(self), indices, values, accumulates);
}

Tensor index_add_(const Tensor& self, Int dim, const Tensor& index, const Tensor& source, const Scalar& alpha) {
  const Tensor scaled = alpha.equals(1) ? source : ops::mul(source, ops::scalar_tensor(alpha, source.dtype()));
  assignSlices(self, dim, index, scaled).write(Combine::Sum);
  return self;
}

Tensor index_add(const Tensor& self, Int dim, const Tensor& index, const Tensor& source, const Scalar& alpha) {
  return ops::index_add_(contiguousCopy(self), dim, index, source, alpha);
}

Tensor index_copy_(const Tensor& self, Int dim, const Tensor& index, const Tensor& source) {
  checkDtype({index, "index", 3}, {ScalarType::Long});
  assignSlices(self, dim, index, source).write(Combine::Replace);
  return self;
}

Tensor index_copy(const Tensor& self, Int dim, const Tensor& index, const Tensor& source) {
  return ops::index_copy_(contiguousCopy(self), dim, index, source);
}

Tensor index_fill_(const Tensor& self, Int dim, const Tensor& index, const Tensor& value) {
  checkDim(TensorArg(value, "value", 4), 0);
  if (!value.isMeta()) checkFits(value.item(), self.dtype());
  writeSelection(slicesAt(self, dim, index, NegativeIndices::CountFromEnd), value);
  return self;
}

Tensor index_fill(const Tensor& self, Int dim, const Tensor& index, const Tensor& value) {
  return ops::index_fill_(copyOf(self), dim, index, value);
}

Tensor index_reduce_(const Tensor& self, Int dim, const Tensor& index, const Tensor& source, std::string_view reduction,
                     bool includesSelf) {
  TW_CHECK(reduction != "sum", "the reduction cannot be 'sum': use index_add");
  reduceInto(assignSlices(self, dim, index, source), reduction, includesSelf);
  return self;
}

Tensor index_reduce(const Tensor& self, Int dim, const Tensor& index, const Tensor& source, std::string_view reduction,
                    bool includesSelf) {
  return ops::index_reduce_(contiguousCopy(self), dim, index, source, reduction, includesSelf);
}

Tensor scatter_(const Tensor& self, Int dim, const Tensor& index, const Tensor& source) {
  assignElements(self, dim, index, source).write(Combine::Replace);
  return self;
}

Tensor scatter(const Tensor& self, Int dim, const Tensor& index, const Tensor& source) {
  return ops::scatter_(contiguousCopy(self), dim, index, source);
}

Tensor scatter_(const Tensor& self, Int dim, const Tensor& index, const Tensor& source, std::string_view reduction) {
  TW_CHECK(reduction == "add" || reduction == "multiply", "the reduction must be 'add' or 'multiply', but got '{}'",
           reduction);
  return scatter_reduce_(self, dim, index, source, reduction == "add" ? "sum" : "prod", true);
}

Tensor scatter(const Tensor& self, Int dim, const Tensor& index, const Tensor& source, std::string_view reduction) {
  return ops::scatter_(contiguousCopy(self), dim, index, source, reduction);
}

Tensor scatter_add_(const Tensor& self, Int dim, const Tensor& index, const Tensor& source) {
  return scatter_reduce_(self, dim, index, source, "sum", true);
}

Tensor scatter_add(const Tensor& self, Int dim, const Tensor& index, const Tensor& source) {
  return ops::scatter_add_(contiguousCopy(self), dim, index, source);
}

Tensor scatter_reduce_(const Tensor& self, Int dim, const Tensor& index, const Tensor& source,
                       std::string_view reduction, bool includesSelf) {
  reduceInto(assignElements(self, dim, index, source), reduction, includesSelf);
  return self;
}

Tensor scatter_reduce(const Tensor& self, Int dim, const Tensor& index, const Tensor& source,
                      std::string_view reduction, bool includesSelf) {
  return ops::scatter_reduce_(contiguousCopy(self), dim, index, source, reduction, includesSelf);
}

Tensor masked_scatter_(const Tensor& self, const Tensor& mask, const Tensor& source) {
  checkDtype({mask, "mask", 2}, {ScalarType::Bool});
  checkSource(self, source);
  const Tensor everywhere = broadcastTo(mask, self.sizes());
  if (!self.hasValues()) return self;
  const Selection selection = selectAdvanced(self, {everywhere});
  const Int count = selection.base.numel();
  TW_CHECK(count <= source.numel(), "the mask selects {} elements, but the source is {}", count, source);
  writeSelection(selection, ops::narrow(ops::flatten(source), 0, 0, count));
  return self;
}

Tensor masked_scatter(const Tensor& self, const Tensor& mask, const Tensor& source) {
  return ops::masked_scatter_(contiguousCopy(broadcastTo(self, broadcastSizes(self.sizes(), mask.sizes()))), mask,
                              source);
}

Tensor put_(const Tensor& self, const Tensor& index, const Tensor& source, bool accumulates) {
  checkDtype({index, "index", 2}, {ScalarType::Long});
  checkNumel(TensorArg(source, "source", 3), index.numel());
  const Tensor flat = index_put_(ops::flatten(self), {ops::flatten(index)}, ops::flatten(source), accumulates);
  return flat.sharesStorage(self) ? self : ops::copy_(self, ops::view(flat, self.sizes()));
}

Tensor put(const Tensor& self, const Tensor& index, const Tensor& source, bool accumulates) {
  return ops::put_(copyOf(self), index, source, accumulates);
}

Tensor select_scatter(const Tensor& self, const Tensor& source, Int dim, Int index) {
  const Tensor result = ops::clone(self);
  return withPart(result, ops::select(result, dim, index), source);
}

Tensor slice_scatter(const Tensor& self, const Tensor& source, Int dim, std::optional<Int> start,
                     std::optional<Int> end, Int step) {
  const Tensor result = ops::clone(self);
  return withPart(result, ops::slice(result, dim, start, end, step), source);
}

Tensor diagonal_scatter(const Tensor& self, const Tensor& source, Int offset, Int dim1, Int dim2) {
  const Tensor result = ops::clone(self);
  return withPart(result, ops::diagonal(result, offset, dim1, dim2), source);
}

Tensor as_strided_scatter(const Tensor& self, const Tensor& source, IntList size, IntList stride,
                          std::optional<Int> offset) {
  // The strides and the offset refer to the storage, so all of that is copied, unless `self` repeats its elements.
  const bool isExpanded = std::ranges::count(self.strides(), 0) > 0 && !self.geometry().isDense();
  const Tensor storage = self.view(TensorGeometry({self.storage()->byteCount() / self.itemSize()}));
  const Tensor result = isExpanded ? copyOf(self) : copyOf(storage).view(self.geometry());
  return withPart(result, ops::as_strided(result, size, stride, offset), source);
}

Tensor unfold_backward(const Tensor& gradient, IntList sizes, Int dim, Int size, Int step) {
  const Tensor result = ops::zeros(sizes, gradient.dtype());
  checkSize(TensorArg(gradient, "grad_in", 1), ops::unfold(result, dim, size, step).sizes());
  dim = wrapDim(dim, result.dim());
  const Tensor positions = ops::flatten(ops::unfold(ops::arange(sizeOrOne(result, dim)), 0, size, step));
  const Tensor slices = sizes.empty() ? gradient : ops::flatten(ops::movedim(gradient, -1, dim + 1), dim, dim + 1);
  return ops::index_add_(result, dim, positions, slices);
}

Tensor embedding_dense_backward(const Tensor& gradient, const Tensor& indices, Int rows, Int paddingRow,
                                bool scalesByFrequency) {
  const Tensor positions = ops::flatten(indices);
  const Int width = gradient.size(-1);
  Tensor result = ops::zeros({rows, width}, gradient.dtype());
  reduceInto(assignSlices(result, 0, positions, ops::reshape(gradient, {positions.numel(), width})),
             scalesByFrequency ? "mean" : "sum", !scalesByFrequency);
  if (paddingRow >= 0 && paddingRow < rows) ops::zero_(ops::select(result, 0, paddingRow));
  return result;
}

Tensor embedding_renorm_(const Tensor& self, const Tensor& indices, double maxNorm, double order) {
  checkDim(TensorArg(self, "self", 1), 2);
  checkDtype({indices, "indices", 2}, {ScalarType::Long, ScalarType::Int});
  const Tensor distinct = indices.isMeta() ? indices : std::get<0>(ops::internal_unique(indices));
  const Tensor rows = ops::index(self, {distinct});
  const Tensor norms = ops::linalg_vector_norm(rows, order, IntList{-1}, true);
  const Tensor scaled = ops::mul(rows, ops::div(Tensor::wrap(maxNorm), ops::add(norms, Scalar(1e-7))));
  return index_put_(self, {distinct}, ops::where(ops::gt(norms, Scalar(maxNorm)), scaled, rows), false);
}

Tensor embedding_renorm(const Tensor& self, const Tensor& indices, double maxNorm, double order) {
  return ops::embedding_renorm_(copyOf(self), indices, maxNorm, order);
}

}  // namespace tw::impl
