#include "ops/rearranging.h"

#include "core/tensor_arg.h"
#include "ops/conversion.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/cast.h"
#include "ops/support/copy.h"
#include "ops/support/strided_loop.h"

namespace tw::impl {
namespace {

/// Each shifted dimension from `dim` on splits the copy in two, so that every element is moved only once.
void rollInto(const Tensor& result, const Tensor& self, IntList shifts, Int dim) {
  while (dim < self.dim() && shifts[dim] == 0) ++dim;
  if (dim == self.dim()) return copyInto(result, self);
  const Int shift = shifts[dim];
  const Int rest = self.size(dim) - shift;
  rollInto(ops::narrow(result, dim, 0, shift), ops::narrow(self, dim, rest, shift), shifts, dim + 1);
  rollInto(ops::narrow(result, dim, shift, rest), ops::narrow(self, dim, 0, rest), shifts, dim + 1);
}

/// Splits the dimensions from `first` on into `parts`, puts those in `order`, and merges them into `merged`.
Tensor regroup(const Tensor& self, Int first, IntList parts, IntList order, IntList merged) {
  const auto withLeading = [&](IntList rest) {
    Shape sizes(self.sizes().first(first));
    sizes.append(rest);
    return sizes;
  };
  Shape dims;
  for (Int dim = 0; dim < first + std::ssize(order); ++dim)
    dims.push_back(dim < first ? dim : first + order[dim - first]);
  const Tensor source = ops::permute(ops::reshape(self, withLeading(parts)), dims);
  Tensor result = Tensor::empty(withLeading(merged), self.dtype(), self.geometry().suggestedFormat());
  ops::copy_(ops::view(result, source.sizes()), source);
  return result;
}

void checkPixels(const Tensor& self, Int factor) {
  checkDimRange(TensorArg(self, "self", 1), 3, kMaxDimensions);
  TW_CHECK(factor > 0, "the factor must be positive, but got {}", factor);
}

}  // namespace

Tensor flip(const Tensor& self, IntList dims) {
  const DimSet reversed = dimSet(dims, self.dim());
  Tensor result = emptyLike(self, self.dtype());
  if (!result.hasValues()) return result;
  StridedLoop loop({&result, &self}, false, reversed);
  castAlong(loop, findCast(self.dtype(), self.dtype()));
  return result;
}

Tensor fliplr(const Tensor& self) { return ops::flip(self, {1}); }

Tensor flipud(const Tensor& self) {
  checkDimRange(TensorArg(self, "self", 0), 1, kMaxDimensions);
  return ops::flip(self, {0});
}

Tensor rot90(const Tensor& self, Int turns, IntList dims) {
  TW_CHECK(dims.size() == 2, "expected two dimensions to turn in, but got {}", dims);
  dimSet(dims, self.dim());
  turns = floorRemainder(turns, 4);
  if (turns == 0) return ops::clone(self, MemoryFormat::Contiguous);
  if (turns == 2) return ops::flip(self, dims);
  return ops::transpose(ops::flip(self, {dims[turns == 1 ? 1 : 0]}), dims[0], dims[1]);
}

Tensor roll(const Tensor& self, IntList shifts, IntList dims) {
  if (dims.empty() && shifts.size() == 1) return ops::view(roll(ops::flatten(self), shifts, {0}), self.sizes());
  TW_CHECK(!shifts.empty() && shifts.size() == dims.size(),
           "expected one shift for each of the dimensions {}, but got {}", dims, shifts);
  Tensor result = Tensor::empty(self.sizes(), self.dtype(), self.geometry().suggestedFormat());
  if (self.numel() == 0) return result;
  Shape totals(self.sizes().size());
  for (std::size_t i = 0; i < dims.size(); ++i) {
    const Int size = self.size(dims[i]);
    Int& total = totals[wrapDim(dims[i], self.dim())];
    total = (total + floorRemainder(shifts[i], size)) % size;
  }
  if (result.hasValues()) rollInto(result, self, totals, 0);
  return result;
}

Tensor pixel_shuffle(const Tensor& self, Int factor) {
  checkPixels(self, factor);
  const Int block = checkedMultiply(factor, factor);
  TW_CHECK(self.size(-3) % block == 0, "the channels of {} do not divide into groups of {}", self, block);
  const Int channels = self.size(-3) / block;
  const Int height = self.size(-2);
  const Int width = self.size(-1);
  return regroup(self, self.dim() - 3, {channels, factor, factor, height, width}, {0, 3, 1, 4, 2},
                 {channels, height * factor, width * factor});
}

Tensor pixel_unshuffle(const Tensor& self, Int factor) {
  checkPixels(self, factor);
  TW_CHECK(self.size(-2) % factor == 0 && self.size(-1) % factor == 0,
           "the height and width of {} do not divide into blocks of {}", self, factor);
  const Int channels = self.size(-3);
  const Int height = self.size(-2) / factor;
  const Int width = self.size(-1) / factor;
  return regroup(self, self.dim() - 3, {channels, height, factor, width, factor}, {0, 2, 4, 1, 3},
                 {channels * factor * factor, height, width});
}

Tensor channel_shuffle(const Tensor& self, Int groups) {
  checkPixels(self, groups);
  TW_CHECK(self.size(1) % groups == 0, "the channels of {} do not divide into {} groups", self, groups);
  return regroup(self, 1, {groups, self.size(1) / groups, sizeBetween(self.sizes(), 2, self.dim())}, {1, 0, 2},
                 self.sizes().subspan(1));
}

}  // namespace tw::impl
