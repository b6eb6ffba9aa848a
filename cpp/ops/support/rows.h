#pragma once

// Reductions, scans, sorts and normalizations all work on rows: the dimensions that they run along are moved to the
// end and made contiguous, so that each operator is a plain loop over one row.

#include "kernels/function_ref.h"
#include "ops/support/copy.h"

namespace tw {

using OptionalDims = std::optional<IntList>;

class Rows {
 public:
  /// No `dims`, or an empty list, means all of them. The values are converted to `dtype`.
  Rows(const Tensor& tensor, OptionalDims dims, ScalarType dtype);
  /// Along one dimension, in the tensor's wide type.
  Rows(const Tensor& tensor, Int dim) : Rows(tensor, IntList{dim}, wideTypeOf(tensor.dtype())) {}

  Int count() const { return count_; }
  Int length() const { return length_; }
  ScalarType dtype() const { return values_.dtype(); }
  const Tensor& values() const { return values_; }

  template <typename T>
  const T* row(Index index) const {
    return values_.data<T>() + index * toIndex(length_);
  }

  /// A contiguous tensor with one element for each row.
  Tensor reduced(ScalarType dtype, bool keepdim) const;

  /// A tensor of the input's shape, but for the length of its one row dimension, whose memory holds row after row.
  Tensor mapped(ScalarType dtype, std::optional<Int> length = {}) const;

  /// Calls `body(index)` for each row, unless `result` has no values. The body neither throws nor allocates.
  void forEach(const Tensor& result, FunctionRef<void(Index)> body, double elementCost = 4) const;

  /// One value for each row, from `reduce(const T* row, Index length)`.
  template <typename T, typename Reduce>
  Tensor reduce(bool keepdim, Reduce reduce) const {
    using Result = std::invoke_result_t<Reduce, const T*, Index>;
    Tensor result = reduced(kScalarTypeOf<Result>, keepdim);
    if (!result.hasValues()) return result;
    forEach(result, [&reduce, from = row<T>(0), to = result.data<Result>(), length = toIndex(length_)](Index i) {
      to[i] = reduce(from + i * length, length);
    });
    return result;
  }

  /// A new row for each row, from `map(const T* row, T* result, Index length)`. The result is contiguous, in `dtype`.
  template <typename T, typename Map>
  Tensor map(ScalarType dtype, Map map) const {
    const Tensor result = mapped(kScalarTypeOf<T>);
    if (result.hasValues()) {
      const auto mapRow = [&map, from = row<T>(0), to = result.data<T>(), length = toIndex(length_)](Index i) {
        map(from + i * length, to + i * length, length);
      };
      forEach(result, mapRow, 12);
    }
    return contiguousAs(result, dtype);
  }

 private:
  Shape sizes_;
  DimSet along_;
  Shape order_;
  Tensor values_;
  Int count_ = 1;
  Int length_ = 1;
};

/// The dimensions that a reduction runs along.
DimSet reducedDims(OptionalDims dims, Int rank);

Shape reducedSizes(IntList sizes, DimSet dims, bool keepdim);

/// How many elements go into each result of a reduction.
Int reducedLength(const Tensor& tensor, OptionalDims dims);

/// For reductions that have no answer for an empty row.
void checkReducible(const Tensor& tensor, OptionalDims dims);

/// A list that refers to `dim`.
inline OptionalDims asDims(const std::optional<Int>& dim) {
  return dim ? OptionalDims(IntList(&*dim, 1)) : std::nullopt;
}

/// The dtype of a sum or a product: the one asked for, or else int64 for integers and bool.
inline ScalarType totalTypeOf(const Tensor& tensor, std::optional<ScalarType> dtype) {
  return dtype.value_or(isIntegral(tensor.dtype()) ? ScalarType::Long : tensor.dtype());
}

}  // namespace tw
