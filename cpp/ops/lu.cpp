#include "ops/lu.h"

#include <cmath>

#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/complex_parts.h"
#include "ops/creation.h"
#include "ops/diagonals.h"
#include "ops/elementary.h"
#include "ops/indexing.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/matrices.h"
#include "ops/triangular.h"

namespace tw::impl {
namespace {

using namespace linalg;

using Pivot = std::int32_t;

/// Gives the position of the first zero pivot, counted from 1, or 0.
template <typename T>
Index eliminate(MatrixView<T> a, Pivot* pivots, bool swapsRows) {
  Index firstZero = 0;
  for (Index k = 0; k < std::min(a.rows, a.columns); ++k) {
    const Index row = swapsRows ? k + findPivot(a.at(k, k), a.rows - k) : k;
    pivots[k] = row + 1;
    a.swapRows(k, row);
    const Index below = a.rows - k - 1;
    if (a(k, k) != T()) {
      divide(a.at(k + 1, k), a(k, k), below);
    } else if (firstZero == 0) {
      firstZero = k + 1;
    }
    for (Index j = k + 1; j < a.columns; ++j) addMultiple(a.at(k + 1, j), a.at(k + 1, k), -a(k, j), below);
  }
  return firstZero;
}

void checkPivots(const TensorArg& pivots, const Tensor& factors) {
  checkDtype(pivots, {ScalarType::Int});
  checkSize(pivots, vectorSizes(batchOf(factors), diagonalLength(factors)));
}

/// A working copy of `matrices` with the swaps of a factorization made, or undone.
Tensor withRowsSwapped(const Tensor& matrices, const Tensor& pivots, bool undoes) {
  Tensor work = workingCopy(matrices);
  if (!pivots.hasValues()) return work;
  const Tensor lists = inBatch(ops::unsqueeze(tw::contiguous(pivots), -1), batchOf(work));
  forEachMatrix(work, [&](auto a, Index item) {
    const MatrixView<Pivot> swaps(lists, item);
    for (Index step = 0; step < swaps.rows; ++step) {
      const Index row = undoes ? swaps.rows - 1 - step : step;
      const Pivot other = swaps(row, 0);
      TW_CHECK(other >= 1 && other <= a.rows, "pivots must be from 1 to {}, but one is {}", a.rows, other);
      a.swapRows(row, other - 1);
    }
  });
  return work;
}

/// The factors of square matrices, in double precision.
struct Factorization {
  Factorization(const Tensor& matrices, bool checkErrors) {
    checkSquare({matrices, "A", 1});
    std::tie(factors, pivots, info) = ops::linalg_lu_factor_ex(precise(matrices), true, checkErrors);
  }

  /// A transpose has the same determinant, and PyTorch factors that where it is already laid out by columns.
  static Factorization forDeterminant(const Tensor& matrices) {
    checkSquare({matrices, "A", 1});
    return {matrices.isContiguous() && !isComplex(matrices.dtype()) ? transposed(matrices) : matrices, false};
  }

  Tensor diagonal() const { return ops::diagonal(factors, 0, -2, -1); }

  /// The product of the last dimension, with its sign changed for each swap of rows.
  Tensor signedProduct(const Tensor& values) const {
    const Tensor unswapped = ops::eq(pivots, ops::arange(Scalar(1), Scalar(pivots.size(-1) + 1), Scalar(1)));
    return ops::prod(ops::where(unswapped, values, ops::neg(values)), -1);
  }

  Tensor factors;
  Tensor pivots;
  Tensor info;
};

}  // namespace

TensorTriple linalg_lu_factor_ex(const Tensor& matrices, bool pivot, bool checkErrors) {
  checkMatrices({matrices, "A", 1});
  const Tensor work = workingCopy(matrices);
  const Int length = diagonalLength(work);
  const Tensor pivots = Tensor::empty(vectorSizes(batchOf(work), length), ScalarType::Int);
  const Tensor info = ops::zeros(batchOf(work), ScalarType::Int);
  forEachMatrix(work, [&](auto a, Index item) {
    info.data<std::int32_t>()[item] = eliminate(a, pivots.data<Pivot>() + item * length, pivot);
  });
  if (checkErrors) checkInfo(info, "is singular");
  return {castTo(work, matrices.dtype()), pivots, info};
}

TensorPair linalg_lu_factor(const Tensor& matrices, bool pivot) {
  const auto [factors, pivots, info] = ops::linalg_lu_factor_ex(matrices, pivot, true);
  return {factors, pivots};
}

TensorTriple internal_lu_with_info(const Tensor& self, bool pivot, bool /*checkErrors*/) {
  return ops::linalg_lu_factor_ex(self, pivot);
}

TensorTriple lu_unpack(const Tensor& factors, const Tensor& pivots, bool unpacksData, bool unpacksPivots) {
  checkMatrices({factors, "LU_data", 1});
  const ScalarType dtype = factors.dtype();
  const Int rows = factors.size(-2);
  const Int length = diagonalLength(factors);
  const auto nothing = [dtype] { return Tensor::empty({0}, dtype); };
  Tensor permutation = nothing();
  if (unpacksPivots) {
    checkPivots({pivots, "LU_pivots", 2}, factors);
    permutation = contiguousAs(withRowsSwapped(identities(batchOf(factors), rows, rows, dtype), pivots, true), dtype);
  }
  if (!unpacksData) return {permutation, nothing(), nothing()};
  return {permutation,
          ops::add(ops::tril(ops::narrow(factors, -1, 0, length), -1), identities({}, rows, length, dtype)),
          ops::triu(ops::narrow(factors, -2, 0, length))};
}

TensorTriple linalg_lu(const Tensor& matrices, bool pivot) {
  const auto [factors, pivots, info] = ops::linalg_lu_factor_ex(matrices, pivot);
  return ops::lu_unpack(factors, pivots, true, pivot);
}

Tensor linalg_lu_solve(const Tensor& factors, const Tensor& pivots, const Tensor& values, bool left, bool adjoint) {
  checkSystem({factors, "LU", 1}, {values, "B", 3}, left);
  checkPivots({pivots, "pivots", 2}, factors);
  if (!left) return ops::adjoint(linalg_lu_solve(factors, pivots, ops::adjoint(values), true, !adjoint));
  const Tensor triangles = precise(adjoint ? ops::adjoint(factors) : factors);
  Tensor x = inBatch(precise(values), broadcastBatch(factors, values));
  if (!adjoint) x = withRowsSwapped(x, pivots, false);
  x = ops::linalg_solve_triangular(triangles, x, false, true, !adjoint);
  x = ops::linalg_solve_triangular(triangles, x, true, true, adjoint);
  return castTo(adjoint ? withRowsSwapped(x, pivots, true) : x, values.dtype());
}

Tensor lu_solve(const Tensor& self, const Tensor& factors, const Tensor& pivots) {
  return ops::linalg_lu_solve(factors, pivots, self);
}

std::tuple<Tensor, Tensor, Tensor, Tensor> internal_linalg_solve_ex(const Tensor& matrices, const Tensor& values,
                                                                    bool left, bool checkErrors) {
  checkSameDtype({values, "B", 2}, {matrices, "A", 1});
  const Factorization lu(matrices, checkErrors);
  const bool isVector = holdsVectors(values, matrices);
  TW_CHECK(left || !isVector, "'B' cannot be a vector unless 'left' is true");
  const Tensor columns = precise(isVector ? ops::unsqueeze(values, -1) : values);
  const Tensor solution = castTo(ops::linalg_lu_solve(lu.factors, lu.pivots, columns, left), values.dtype());
  return {isVector ? ops::squeeze(solution, -1) : solution, castTo(lu.factors, values.dtype()), lu.pivots, lu.info};
}

TensorPair linalg_solve_ex(const Tensor& matrices, const Tensor& values, bool left, bool checkErrors) {
  const auto [solution, factors, pivots, info] = ops::internal_linalg_solve_ex(matrices, values, left, checkErrors);
  return {solution, info};
}

Tensor linalg_solve(const Tensor& matrices, const Tensor& values, bool left) {
  return std::get<0>(ops::internal_linalg_solve_ex(matrices, values, left, true));
}

TensorPair linalg_inv_ex(const Tensor& matrices, bool checkErrors) {
  checkSquare({matrices, "A", 1});
  const Int size = matrices.size(-1);
  return ops::linalg_solve_ex(matrices, identities(batchOf(matrices), size, size, matrices.dtype()), true, checkErrors);
}

Tensor linalg_inv(const Tensor& matrices) { return std::get<0>(ops::linalg_inv_ex(matrices, true)); }

TensorTriple internal_linalg_det(const Tensor& matrices) {
  const auto lu = Factorization::forDeterminant(matrices);
  return {castTo(lu.signedProduct(lu.diagonal()), matrices.dtype()), castTo(lu.factors, matrices.dtype()), lu.pivots};
}

Tensor linalg_det(const Tensor& matrices) { return std::get<0>(ops::internal_linalg_det(matrices)); }

std::tuple<Tensor, Tensor, Tensor, Tensor> internal_linalg_slogdet(const Tensor& matrices) {
  const auto lu = Factorization::forDeterminant(matrices);
  const ScalarType dtype = matrices.dtype();
  const Tensor logarithm = ops::sum(ops::log(ops::abs(lu.diagonal())), IntList{-1});
  return {castTo(lu.signedProduct(ops::sgn(lu.diagonal())), dtype), castTo(logarithm, realTypeOf(dtype)),
          castTo(lu.factors, dtype), lu.pivots};
}

TensorPair linalg_slogdet(const Tensor& matrices) {
  const auto [sign, logarithm, factors, pivots] = ops::internal_linalg_slogdet(matrices);
  return {sign, logarithm};
}

Tensor logdet(const Tensor& self) {
  const auto [sign, logarithm] = ops::linalg_slogdet(self);
  return ops::add(ops::log(sign), logarithm);
}

void internal_linalg_check_errors(const Tensor& info, std::string_view function, bool /*isMatrix*/) {
  checkInfo(info, format("does not suit {}", function));
}

}  // namespace tw::impl
