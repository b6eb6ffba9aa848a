#include "ops/slicing.h"

#include "core/tensor_arg.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

/// A list of views far longer than any program's would exhaust the heap slowly.
void checkPieceCount(Int count) { TW_CHECK_AS(Range, count <= Int{1} << 24, "{} pieces are too many", count); }

/// For hsplit, vsplit and dsplit, whose pieces must be equal.
std::vector<Tensor> splitEvenly(const Tensor& self, Int sections, Int dim) {
  TW_CHECK(sections > 0 && self.size(dim) % sections == 0, "dimension {} of {} does not divide into {} equal pieces",
           dim, self, sections);
  return ops::tensor_split(self, sections, dim);
}

Int horizontalDim(const Tensor& self) { return self.dim() == 1 ? 0 : 1; }

Int verticalDim(const Tensor& self) {
  checkDimRange(TensorArg(self, "self", 0), 2, kMaxDimensions);
  return 0;
}

}  // namespace

Tensor select(const Tensor& self, Int dim, Int index) {
  const Int size = self.size(dim);
  TW_CHECK_AS(Range, index >= -size && index < size, "index {} is out of range for dimension {} of {}", index, dim,
              self);
  const Int offset = self.storageOffset() + (index < 0 ? index + size : index) * self.stride(dim);
  Shape sizes(self.sizes());
  Shape strides(self.strides());
  sizes.eraseAt(wrapDim(dim, self.dim()));
  strides.eraseAt(wrapDim(dim, self.dim()));
  return self.view({sizes, strides, offset});
}

Tensor slice(const Tensor& self, Int dim, std::optional<Int> start, std::optional<Int> end, Int step) {
  TW_CHECK(step > 0, "the step must be positive, but got {}", step);
  const Int size = self.size(dim);
  const auto clip = [&](Int position) { return std::clamp<Int>(position < 0 ? position + size : position, 0, size); };
  const Int first = clip(start.value_or(0));
  const Int length = -floorDivide(-std::max<Int>(clip(end.value_or(size)) - first, 0), step);
  const Int stride = self.stride(dim);
  return self.view({withSize(self.sizes(), dim, length),
                    withSize(self.strides(), dim, stride * std::min(step, std::max<Int>(size, 1))),
                    self.storageOffset() + first * stride});
}

Tensor narrow(const Tensor& self, Int dim, Int start, Int length) {
  const Int size = self.size(dim);
  TW_CHECK_AS(Range, start >= -size && start <= size, "the start {} is out of range for dimension {} of {}", start, dim,
              self);
  if (start < 0) start += size;
  TW_CHECK(length >= 0 && length <= size - start, "{} positions from {} on do not fit dimension {} of {}", length,
           start, dim, self);
  return ops::slice(self, dim, start, start + length);
}

Tensor narrow(const Tensor& self, Int dim, const Tensor& start, Int length) {
  TW_CHECK(start.dim() == 0 && categoryOf(start.dtype()) == Category::Integer,
           "the start must be an integer with no dimensions, but got {}", start);
  return narrow(self, dim, start.item().to<Int>(), length);
}

std::vector<Tensor> split(const Tensor& self, Int pieceSize, Int dim) {
  const Int size = self.size(dim);
  TW_CHECK(pieceSize > 0 || (pieceSize == 0 && size == 0), "cannot split a size of {} into pieces of {}", size,
           pieceSize);
  const Int count = size == 0 ? 1 : -floorDivide(-size, pieceSize);
  checkPieceCount(count);
  std::vector<Tensor> pieces;
  pieces.reserve(count);
  for (Int i = 0; i < count; ++i)
    pieces.push_back(ops::narrow(self, dim, i * pieceSize, std::min(pieceSize, size - i * pieceSize)));
  return pieces;
}

std::vector<Tensor> split_with_sizes(const Tensor& self, IntList sizes, Int dim) {
  std::vector<Tensor> pieces;
  Int start = 0;
  for (const Int size : sizes) {
    pieces.push_back(ops::narrow(self, dim, start, size));
    start += size;
  }
  TW_CHECK(start == self.size(dim), "the sizes {} do not add up to dimension {} of {}", sizes, dim, self);
  return pieces;
}

std::vector<Tensor> chunk(const Tensor& self, Int chunks, Int dim) {
  TW_CHECK(chunks > 0, "the number of chunks must be positive, but got {}", chunks);
  if (self.size(dim) > 0) return ops::split(self, -floorDivide(-self.size(dim), chunks), dim);
  checkPieceCount(chunks);
  return ops::split_with_sizes(self, Shape(chunks, 0), dim);
}

std::vector<Tensor> tensor_split(const Tensor& self, Int sections, Int dim) {
  TW_CHECK(sections > 0, "the number of sections must be positive, but got {}", sections);
  checkPieceCount(sections);
  Shape sizes(sections, self.size(dim) / sections);
  for (Int i = 0; i < self.size(dim) % sections; ++i) ++sizes[i];
  return ops::split_with_sizes(self, sizes, dim);
}

std::vector<Tensor> tensor_split(const Tensor& self, IntList indices, Int dim) {
  std::vector<Tensor> pieces;
  Int start = 0;
  for (const Int end : indices) pieces.push_back(ops::slice(self, dim, std::exchange(start, end), end));
  pieces.push_back(ops::slice(self, dim, start));
  return pieces;
}

std::vector<Tensor> tensor_split(const Tensor& self, const Tensor& cuts, Int dim) {
  const TensorArg arg(cuts, "tensor_indices_or_sections", 2);
  checkDimRange(arg, 0, 1);
  checkDtype(arg, {ScalarType::Long});
  if (cuts.dim() == 0) return tensor_split(self, cuts.item().to<Int>(), dim);
  const Tensor indices = tw::contiguous(cuts);
  return tensor_split(self, IntList(indices.data<Int>(), indices.numel()), dim);
}

std::vector<Tensor> hsplit(const Tensor& self, Int sections) {
  return splitEvenly(self, sections, horizontalDim(self));
}

std::vector<Tensor> hsplit(const Tensor& self, IntList indices) {
  return tensor_split(self, indices, horizontalDim(self));
}

std::vector<Tensor> vsplit(const Tensor& self, Int sections) { return splitEvenly(self, sections, verticalDim(self)); }

std::vector<Tensor> vsplit(const Tensor& self, IntList indices) {
  return tensor_split(self, indices, verticalDim(self));
}

std::vector<Tensor> dsplit(const Tensor& self, Int sections) { return splitEvenly(self, sections, 2); }

std::vector<Tensor> dsplit(const Tensor& self, IntList indices) { return tensor_split(self, indices, 2); }

std::vector<Tensor> unbind(const Tensor& self, Int dim) {
  checkPieceCount(self.size(dim));
  std::vector<Tensor> pieces;
  pieces.reserve(self.size(dim));
  for (Int i = 0; i < self.size(dim); ++i) pieces.push_back(ops::select(self, dim, i));
  return pieces;
}

Tensor diagonal(const Tensor& self, Int offset, Int dim1, Int dim2) {
  const DimSet crossed = dimSet({dim1, dim2}, self.dim());
  offset = std::clamp(offset, -self.size(dim1), self.size(dim2));
  const Int row = std::max<Int>(-offset, 0);
  const Int column = std::max<Int>(offset, 0);
  Shape sizes;
  Shape strides;
  for (Int dim = 0; dim < self.dim(); ++dim) {
    if (crossed[dim]) continue;
    sizes.push_back(self.size(dim));
    strides.push_back(self.stride(dim));
  }
  sizes.push_back(std::min(self.size(dim1) - row, self.size(dim2) - column));
  strides.push_back(self.stride(dim1) + self.stride(dim2));
  const Int skipped = sizes.back() == 0 ? 0 : row * self.stride(dim1) + column * self.stride(dim2);
  return self.view({sizes, strides, self.storageOffset() + skipped});
}

Tensor unfold(const Tensor& self, Int dim, Int size, Int step) {
  dim = wrapDim(dim, self.dim());
  const Int length = sizeOrOne(self, dim);
  TW_CHECK(size >= 0 && size <= length, "a window of {} does not fit dimension {} of {}", size, dim, self);
  TW_CHECK(step > 0, "the step must be positive, but got {}", step);
  const Int stride = self.dim() == 0 ? 1 : self.stride(dim);
  Shape sizes = withSize(self.sizes(), dim, (length - size) / step + 1);
  Shape strides = withSize(self.strides(), dim, checkedMultiply(stride, step));
  sizes.push_back(size);
  strides.push_back(stride);
  return self.view(sizes, strides);
}

}  // namespace tw::impl
