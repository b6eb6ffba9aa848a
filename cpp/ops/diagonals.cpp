#include "ops/diagonals.h"

#include <cstring>

#include "core/tensor_arg.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"
#include "ops/view_copies.h"

namespace tw::impl {
namespace {

enum class Side : std::uint8_t { Lower, Upper };

/// The elements of a matrix that lie on a diagonal or to one side of it.
class Triangle {
 public:
  Triangle(Side side, Int rows, Int columns, Int diagonal)
      : side_(side), columns_(columns), diagonal_(std::clamp(diagonal, -rows, columns)) {}

  /// The first column that it holds of a row, and the one after the last.
  Int begin(Int row) const { return side_ == Side::Lower ? 0 : clip(row + diagonal_); }
  Int end(Int row) const { return side_ == Side::Lower ? clip(row + diagonal_ + 1) : columns_; }

 private:
  Int clip(Int column) const { return std::clamp<Int>(column, 0, columns_); }

  Side side_;
  Int columns_;
  Int diagonal_;
};

Tensor keepTriangle(const Tensor& self, Side side, Int diagonal) {
  checkDimRange(TensorArg(self, "self", 0), 2, kMaxDimensions);
  Tensor result = copyOf(self, self.dtype(), MemoryFormat::Contiguous);
  if (!result.hasValues()) return result;
  const Int rows = self.size(-2);
  const Int columns = self.size(-1);
  const Int itemSize = self.itemSize();
  const Triangle triangle(side, rows, columns, diagonal);
  std::byte* at = result.bytes();
  for (Int matrices = self.numel() / (rows * columns); matrices > 0; --matrices) {
    for (Int row = 0; row < rows; ++row, at += columns * itemSize) {
      if (side == Side::Upper) {
        std::memset(at, 0, triangle.begin(row) * itemSize);
      } else {
        std::memset(at + triangle.end(row) * itemSize, 0, (columns - triangle.end(row)) * itemSize);
      }
    }
  }
  return result;
}

Tensor triangleIndices(Side side, Int rows, Int columns, Int diagonal, std::optional<ScalarType> dtype) {
  elementCount({rows, columns});
  const Triangle triangle(side, rows, columns, diagonal);
  // Only the rows that hold something are visited, so that the time taken is bounded by the result's size.
  diagonal = std::clamp(diagonal, -rows, columns);
  const Int first = side == Side::Lower && columns > 0 ? std::max<Int>(-diagonal, 0) : 0;
  const Int last = columns == 0 ? 0 : std::min(rows, side == Side::Lower ? rows : checkedAdd(columns, -diagonal));
  TW_CHECK_AS(Range, last - first < Int{1} << 28, "{} rows are too many", last - first);
  Int count = 0;
  for (Int row = first; row < last; ++row) count += triangle.end(row) - triangle.begin(row);
  const Tensor result = Tensor::empty({2, count}, ScalarType::Long);
  if (result.hasValues()) {
    Int* next = result.data<Int>();
    for (Int row = first; row < last; ++row) {
      for (Int column = triangle.begin(row); column < triangle.end(row); ++column, ++next) {
        next[0] = row;
        next[count] = column;
      }
    }
  }
  return castTo(result, dtype.value_or(ScalarType::Long));
}

}  // namespace

Tensor tril(const Tensor& self, Int diagonal) { return keepTriangle(self, Side::Lower, diagonal); }

Tensor triu(const Tensor& self, Int diagonal) { return keepTriangle(self, Side::Upper, diagonal); }

Tensor tril_indices(Int rows, Int columns, Int offset, std::optional<ScalarType> dtype) {
  return triangleIndices(Side::Lower, rows, columns, offset, dtype);
}

Tensor triu_indices(Int rows, Int columns, Int offset, std::optional<ScalarType> dtype) {
  return triangleIndices(Side::Upper, rows, columns, offset, dtype);
}

Tensor diag_embed(const Tensor& self, Int offset, Int dim1, Int dim2) {
  const Int side = checkedAdd(self.size(-1), std::abs(offset));
  Shape sizes(self.sizes().first(self.dim() - 1));
  const Int first = wrapDim(dim1, self.dim() + 1);
  const Int second = wrapDim(dim2, self.dim() + 1);
  TW_CHECK(first != second, "a diagonal needs two dimensions, but got {} twice", first);
  sizes.insertAt(std::min(first, second), side);
  sizes.insertAt(std::max(first, second), side);
  Tensor result = ops::zeros(sizes, self.dtype());
  ops::copy_(ops::diagonal(result, offset, first, second), self);
  return result;
}

Tensor diag(const Tensor& self, Int diagonal) {
  checkDimRange(TensorArg(self, "self", 0), 1, 2);
  return self.dim() == 1 ? ops::diag_embed(self, diagonal) : ops::diagonal_copy(self, diagonal);
}

Tensor diagflat(const Tensor& self, Int offset) { return ops::diag_embed(ops::flatten(self), offset); }

Tensor trace(const Tensor& self) {
  checkDim(TensorArg(self, "self", 0), 2);
  return ops::sum(ops::diagonal(self));
}

Tensor fill_diagonal_(const Tensor& self, const Scalar& value, bool wraps) {
  checkDimRange(TensorArg(self, "self", 0), 2, kMaxDimensions);
  checkDestination(self, self.sizes(), self.dtype());
  if (self.dim() == 2 && wraps && self.numel() > 0) {
    const Int period = self.size(1) + 1;
    const Int whole = self.size(0) / period * period;
    const Tensor blocks = ops::unflatten(ops::narrow(self, 0, 0, whole), 0, {whole / period, period});
    ops::fill_(ops::diagonal(blocks, 0, 1, 2), value);
    ops::fill_(ops::diagonal(self, -whole), value);
    return self;
  }
  TW_CHECK(self.dim() == 2 || std::ranges::count(self.sizes(), self.size(0)) == self.dim(),
           "with more than two dimensions all sizes must be equal, but got {}", self);
  Tensor line = self;
  while (line.dim() > 1) line = ops::diagonal(line);
  ops::fill_(line, value);
  return self;
}

}  // namespace tw::impl
