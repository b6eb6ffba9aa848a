#pragma once

// Stable sorting of any real dtype, in linear time. NaN counts as largest, and the two zeros as equal.

#include "core/tensor.h"

namespace tw {

/// The first `count` values in order along a dimension, and their positions.
std::tuple<Tensor, Tensor> firstInOrder(const Tensor& tensor, Int dim, Int count, bool descending);

/// The positions that put a matrix's rows in lexicographic order.
Tensor orderOfRows(const Tensor& matrix);

}  // namespace tw
