#pragma once

#include <bitset>
#include <optional>

#include "core/limits.h"
#include "core/tensor.h"
#include "kernels/index.h"

namespace tw {

using kernels::Index;

/// A size or a stride of a tensor that has values, as kernels take it. It fits because the storage does.
constexpr Index toIndex(Int value) { return static_cast<Index>(value); }

/// Python's `a // b`. `b` is neither 0 nor, with the lowest `a`, -1.
constexpr Int floorDivide(Int a, Int b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }

/// Python's `a % b`, with the same conditions.
constexpr Int floorRemainder(Int a, Int b) { return a - floorDivide(a, b) * b; }

Shape broadcastSizes(IntList a, IntList b);

/// Strides that show a geometry at larger sizes. Throws if it does not broadcast to them.
Shape broadcastStrides(const TensorGeometry& geometry, IntList sizes);

Tensor broadcastTo(const Tensor& tensor, IntList sizes);

/// The product of the sizes from `begin` up to `end`.
Int sizeBetween(IntList sizes, Int begin, Int end);

/// `sizes` with one of them changed. A 0-dim shape stays as it is.
Shape withSize(IntList sizes, Int dim, Int size);

/// A 0-dim tensor counts as having one dimension of size 1.
inline Int sizeOrOne(const Tensor& tensor, Int dim) { return tensor.dim() == 0 ? 1 : tensor.size(dim); }

using DimSet = std::bitset<kMaxDimensions>;

/// Wraps negative dimensions, and refuses repeated ones.
DimSet dimSet(IntList dims, Int rank);

/// Repeats an argument such as `stride` that gives one value for all `count` dimensions.
Shape perDimension(IntList values, Int count, std::string_view name);

}  // namespace tw
