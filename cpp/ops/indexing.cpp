#include "ops/indexing.h"

#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/logic.h"
#include "ops/padding.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/scattering.h"
#include "ops/slicing.h"
#include "ops/support/lists.h"
#include "ops/support/offsets.h"

namespace tw::impl {
namespace {

/// Brings every index into range, since those that a mask leaves out may be anything.
std::vector<Tensor> clampIndices(const Tensor& self, TensorList indices) {
  Int dim = -1;
  return mapTensors(indices, [&](const Tensor& index) {
    const Int size = self.size(++dim);
    if (!index.defined()) return index;
    checkDtype({index, "indices", 3}, {ScalarType::Long, ScalarType::Int});
    return ops::clamp(index, std::optional<Scalar>(-size), std::optional<Scalar>(size - 1));
  });
}

}  // namespace

Tensor index(const Tensor& self, TensorList indices) { return readSelection(selectAdvanced(self, indices)); }

Tensor index_select(const Tensor& self, Int dim, const Tensor& index) {
  checkDimRange(TensorArg(index, "index", 3), 0, 1);
  const Tensor positions = self.dim() == 0 ? ops::reshape(index, {}) : ops::flatten(index);
  return readSelection(selectSlices(self, dim, {positions, "index", 3}));
}

Tensor gather(const Tensor& self, Int dim, const Tensor& index) {
  return readSelection(selectElements(self, dim, {index, "index", 3}));
}

Tensor embedding(const Tensor& weight, const Tensor& indices, Int /*paddingIndex*/, bool /*scalesGradient*/,
                 bool /*sparse*/) {
  checkDim(TensorArg(weight, "weight", 1), 2);
  return readSelection(selectSlices(weight, 0, {indices, "indices", 2}));
}

Tensor nonzero(const Tensor& self) { return findNonzero(self); }

std::vector<Tensor> nonzero_numpy(const Tensor& self) { return ops::unbind(ops::nonzero(ops::atleast_1d(self)), 1); }

Tensor nonzero_static(const Tensor& self, Int size, Int fillValue) {
  TW_CHECK(size >= 0, "the size must not be negative, but got {}", size);
  if (self.isMeta()) return Tensor::empty({size, self.dim()}, ScalarType::Long);
  const Tensor found = ops::nonzero(self);
  return ops::constant_pad_nd(found, {0, 0, 0, size - found.size(0)}, fillValue);
}

Tensor masked_select(const Tensor& self, const Tensor& mask) {
  checkDtype({mask, "mask", 2}, {ScalarType::Bool});
  const std::vector<Tensor> both = ops::broadcast_tensors({self, mask});
  return ops::index(both[0], {both[1]});
}

Tensor take(const Tensor& self, const Tensor& index) {
  checkDtype({index, "index", 2}, {ScalarType::Long});
  return ops::index(ops::flatten(self), {index});
}

Tensor take_along_dim(const Tensor& self, const Tensor& indices, std::optional<Int> dim) {
  const TensorArg arg(indices, "indices", 2);
  checkDtype(arg, {ScalarType::Long});
  if (!dim) return ops::gather(ops::flatten(self), 0, ops::flatten(indices));
  checkDim(arg, self.dim());
  const Shape sizes = broadcastSizes(withSize(self.sizes(), *dim, 1), withSize(indices.sizes(), *dim, 1));
  const Int length = sizeOrOne(self, *dim);
  const Tensor positions = ops::remainder(indices, Scalar(std::max<Int>(length, 1)));
  return ops::gather(ops::expand(self, withSize(sizes, *dim, length)), *dim,
                     ops::expand(positions, withSize(sizes, *dim, sizeOrOne(indices, *dim))));
}

Tensor one_hot(const Tensor& self, Int classes) {
  checkDtype({self, "self", 1}, {ScalarType::Long});
  if (classes == -1 && self.numel() > 0) classes = checkedAdd(ops::max(self).item().to<Int>(), 1);
  TW_CHECK(classes > 0, "the number of classes must be positive, or -1 for a tensor with elements, but got {}",
           classes);
  const Tensor positions = ops::unsqueeze(self, -1);
  return ops::scatter_(ops::zeros(withSize(positions.sizes(), -1, classes), ScalarType::Long), -1, positions,
                       Scalar(1));
}

Tensor internal_unsafe_masked_index(const Tensor& self, const Tensor& mask, TensorList indices, const Scalar& fill) {
  // Nothing can be read from an empty dimension, so one position stands in for it.
  Shape sizes(self.sizes());
  for (std::size_t dim = 0; dim < std::min(indices.size(), sizes.size()); ++dim) {
    if (indices[dim].defined()) sizes[dim] = std::max<Int>(sizes[dim], 1);
  }
  const Tensor source = self.numel() > 0 ? self : ops::full(sizes, fill, self.dtype());
  return ops::masked_fill(ops::index(source, clampIndices(source, indices)), ops::logical_not(mask), fill);
}

Tensor internal_unsafe_masked_index_put_accumulate(const Tensor& self, const Tensor& mask, TensorList indices,
                                                   const Tensor& values) {
  if (self.numel() == 0) return ops::clone(self);
  return ops::index_put(self, clampIndices(self, indices), ops::masked_fill(values, ops::logical_not(mask), Scalar(0)),
                        true);
}

}  // namespace tw::impl
