#pragma once

// Linear algebra works on copies in float64 or complex128 whose matrices are laid out column by column. Results keep
// that layout, which is also PyTorch's.

#include "core/tensor_arg.h"
#include "ops/support/copy.h"

namespace tw::linalg {

using TensorPair = std::tuple<Tensor, Tensor>;
using TensorTriple = std::tuple<Tensor, Tensor, Tensor>;

/// At least two dimensions, and a floating-point or complex dtype of 32 bits or more.
void checkMatrices(const TensorArg& arg);
void checkSquare(const TensorArg& arg);

/// For `coefficients` X = `values`, or X `coefficients` = `values` unless `left`.
void checkSystem(const TensorArg& coefficients, const TensorArg& values, bool left);

/// Whether the right-hand side of a system is a vector, or one vector for each matrix.
bool holdsVectors(const Tensor& values, const Tensor& coefficients);

/// All sizes but the last two.
IntList batchOf(const Tensor& matrices);
Shape broadcastBatch(const Tensor& first, const Tensor& second);
Shape vectorSizes(IntList batch, Int length);
Shape matrixSizes(IntList batch, Int rows, Int columns);
Int diagonalLength(const Tensor& matrices);

Tensor inBatch(const Tensor& matrices, IntList batch);
Tensor transposed(const Tensor& matrices);

/// In float64 or complex128. It is not copied if it is so already.
Tensor precise(const Tensor& tensor);

/// A copy that is laid out column by column.
Tensor byColumns(const Tensor& matrices, ScalarType dtype);
Tensor workingCopy(const Tensor& matrices);

/// Laid out column by column.
Tensor identities(IntList batch, Int rows, Int columns, ScalarType dtype);

/// Throws `failure` unless each status in `info` is zero.
void checkInfo(const Tensor& info, std::string_view failure);

/// How many matrices there are to compute: none in an empty or a meta tensor.
Index matricesWithValues(const Tensor& matrices);

/// Where a matrix starts, in elements. The batch may have any strides.
Index matrixOffset(const Tensor& matrices, Index item);

/// One matrix with contiguous columns.
template <typename T>
struct MatrixView {
  MatrixView(T* data, Index rows, Index columns, Index stride)
      : data(data), rows(rows), columns(columns), stride(stride) {}
  [[gnu::noinline]] MatrixView(const Tensor& matrices, Index item)
      : MatrixView(matrices.data<T>() + matrixOffset(matrices, item), toIndex(matrices.size(-2)),
                   toIndex(matrices.size(-1)), toIndex(matrices.stride(-1))) {}

  T* at(Index row, Index column) const { return data + row + column * stride; }
  T& operator()(Index row, Index column) const { return *at(row, column); }

  /// What lies below and to the right of an element, with it.
  MatrixView from(Index row, Index column) const { return {at(row, column), rows - row, columns - column, stride}; }

  void swapRows(Index first, Index second) const {
    for (Index column = 0; column < columns; ++column) std::swap(*at(first, column), *at(second, column));
  }

  T* data;
  Index rows;
  Index columns;
  Index stride;
};

/// Calls `body(MatrixView<T> matrix, Index item)` for each matrix of a working copy.
template <typename Body>
void forEachMatrix(const Tensor& work, Body body) {
  for (Index item = 0, count = matricesWithValues(work); item < count; ++item) {
    if (isComplex(work.dtype())) {
      body(MatrixView<Complex>(work, item), item);
    } else {
      body(MatrixView<double>(work, item), item);
    }
  }
}

/// Overwrites the upper triangles of a working copy with the lower ones. If `hermitian` they are conjugated, and the
/// diagonals made real.
void mirrorLower(const Tensor& work, bool hermitian);

inline double conjugate(double value) { return value; }
inline Complex conjugate(Complex value) { return std::conj(value); }

/// The size by which LAPACK picks pivots. Another measure would give other factors than PyTorch's.
inline double pivotSize(Complex value) { return std::abs(value.real()) + std::abs(value.imag()); }

/// The position of the first of the largest values, by pivotSize.
template <typename T>
Index findPivot(const T* values, Index count) {
  return std::ranges::max_element(values, values + count, {}, pivotSize) - values;
}

/// Adds `factor` times `values` to `sums`, which must lie apart from them.
void addMultiple(double* sums, const double* values, double factor, Index count);
void addMultiple(Complex* sums, const Complex* values, Complex factor, Index count);

/// The first vector is conjugated.
double innerProduct(const double* first, const double* second, Index count);
Complex innerProduct(const Complex* first, const Complex* second, Index count);

template <typename T, typename Divisor>
void divide(T* values, Divisor divisor, Index count) {
  for (Index i = 0; i < count; ++i) values[i] /= divisor;
}

}  // namespace tw::linalg
