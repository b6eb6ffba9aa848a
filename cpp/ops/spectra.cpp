#include "ops/spectra.h"

#include <cmath>

#include "ops/arithmetic.h"
#include "ops/complex_parts.h"
#include "ops/creation.h"
#include "ops/diagonals.h"
#include "ops/matmul.h"
#include "ops/qr.h"
#include "ops/slicing.h"
#include "ops/support/iterations.h"
#include "ops/support/reflectors.h"

namespace tw::impl {
namespace {

using namespace linalg;

/// Divides each matrix of a working copy by a power of two near its largest element, so that no square overflows or
/// vanishes. Gives the divisors, with a last dimension of size 1.
Tensor normalize(const Tensor& work) {
  Tensor scales = ops::ones(vectorSizes(batchOf(work), 1), ScalarType::Double);
  forEachMatrix(work, [&](auto a, Index item) {
    const Index count = a.rows * a.columns;
    double largest = 0;
    for (Index i = 0; i < count; ++i) {
      TW_CHECK(std::isfinite(pivotSize(a.data[i])), "the matrix must not hold NaN or an infinity");
      largest = std::max(largest, pivotSize(a.data[i]));
    }
    if (largest == 0) return;
    const double scale = std::scalbn(1.0, std::ilogb(largest));
    scales.data<double>()[item] = scale;
    divide(a.data, scale, count);
  });
  return scales;
}

/// Room for one value for each column.
Tensor emptyValues(const Tensor& matrices, ScalarType dtype) {
  return Tensor::empty(vectorSizes(batchOf(matrices), matrices.size(-1)), dtype);
}

/// Room for the vectors of square matrices, laid out column by column, or an empty list if they are not wanted.
Tensor emptyVectors(const Tensor& matrices, ScalarType dtype, bool wanted = true) {
  return wanted ? transposed(Tensor::empty(matrices.sizes(), dtype)) : Tensor::empty({0}, dtype);
}

template <typename T>
T* vectorsAt(const Tensor& vectors, Index item) {
  return vectors.hasValues() ? MatrixView<T>(vectors, item).data : nullptr;
}

/// Turns the eigenvectors of a Hessenberg form into those of the matrix that was reduced to it.
void undoHessenberg(const Tensor& vectors, const Tensor& reduced, const Tensor& tau) {
  if (vectors.hasValues()) reflect(ops::slice(vectors, -2, 1), ops::slice(reduced, -2, 1), tau);
}

/// Gives each column length 1 and a real largest element, as LAPACK does.
void normalizeColumns(MatrixView<Complex> a) {
  for (Index j = 0; j < a.columns; ++j) {
    Complex* const column = a.at(0, j);
    Complex& largest = *std::ranges::max_element(column, column + a.rows, {}, [](Complex z) { return std::norm(z); });
    divide(column, largest, a.rows);
    largest = 1;
    divide(column, std::sqrt(innerProduct(column, column, a.rows).real()), a.rows);
  }
}

TensorPair findEigenpairs(const Tensor& self, bool wantsVectors) {
  checkSquare({self, "self", 1});
  const Tensor work = workingCopy(self);
  const Tensor scales = normalize(work);
  const Tensor tau = reduceToHessenberg(work);
  const Tensor values = emptyValues(work, ScalarType::ComplexDouble);
  const Tensor vectors = emptyVectors(work, ScalarType::ComplexDouble, wantsVectors);
  forEachMatrix(workingCopy(ops::triu(work, -1)), [&](auto a, Index item) {
    solveHessenberg(a, values.data<Complex>() + item * a.rows, vectorsAt<Complex>(vectors, item));
  });
  undoHessenberg(vectors, work, tau);
  for (Index item = 0, count = matricesWithValues(vectors); item < count; ++item) normalizeColumns({vectors, item});
  const ScalarType dtype = complexTypeOf(self.dtype());
  return {castTo(ops::mul(values, scales), dtype), castTo(vectors, dtype)};
}

/// U, S and V, in double precision, of matrices with at least as many rows as columns. U has `leftCount` columns.
/// Without that count, only S is given.
///
/// Jacobi's method is accurate, but takes some ten sweeps. The eigenvectors of the Gram matrix are cheap, but only half
/// as accurate. Starting from those leaves about one sweep.
TensorTriple decomposeTall(const Tensor& matrices, std::optional<Int> leftCount) {
  const Int size = matrices.size(-1);
  const Tensor scaled = workingCopy(matrices);
  const Tensor scales = normalize(scaled);
  const Tensor guess = std::get<1>(ops::linalg_eigh(ops::neg(ops::matmul(ops::adjoint(scaled), scaled))));
  const auto [reflectors, tau] = ops::geqrf(ops::matmul(scaled, guess));

  const Tensor triangles = workingCopy(ops::triu(ops::narrow(reflectors, -2, 0, size)));
  const Tensor values = emptyValues(triangles, ScalarType::Double);
  const Tensor left = emptyVectors(triangles, scaled.dtype());
  const Tensor right = emptyVectors(triangles, scaled.dtype());
  forEachMatrix(triangles, [&]<typename T>(MatrixView<T> a, Index item) {
    solveSingular(a, values.data<double>() + item * size, vectorsAt<T>(left, item), vectorsAt<T>(right, item));
  });
  if (!leftCount) return {Tensor(), ops::mul(values, scales), Tensor()};

  const Tensor wholeLeft = identities(batchOf(scaled), scaled.size(-2), *leftCount, scaled.dtype());
  copyInto(ops::narrow(ops::narrow(wholeLeft, -2, 0, size), -1, 0, size), left);
  reflect(wholeLeft, reflectors, tau);
  return {wholeLeft, ops::mul(values, scales), ops::matmul(guess, right)};
}

}  // namespace

TensorPair internal_linalg_eigh(const Tensor& matrices, std::string_view triangle, bool wantsVectors) {
  checkSquare({matrices, "A", 1});
  const bool upper = triangle == "U" || triangle == "u";
  TW_CHECK(upper || triangle == "L" || triangle == "l", "'UPLO' must be 'L' or 'U', but got '{}'", triangle);
  const Tensor work = workingCopy(upper ? ops::adjoint(matrices) : matrices);
  mirrorLower(work, true);
  const Tensor scales = normalize(work);
  const Tensor tau = reduceToHessenberg(work);

  const Tensor tridiagonals = castTo(work, ScalarType::Double);
  const Tensor values = emptyValues(work, ScalarType::Double);
  const Tensor realVectors = emptyVectors(work, ScalarType::Double, wantsVectors);
  for (Index item = 0, count = matricesWithValues(work); item < count; ++item) {
    const MatrixView<double> a(tridiagonals, item);
    solveTridiagonal(a, values.data<double>() + item * a.rows, vectorsAt<double>(realVectors, item));
  }
  const Tensor vectors = castTo(realVectors, work.dtype());
  undoHessenberg(vectors, work, tau);
  return {castTo(ops::mul(values, scales), realTypeOf(matrices.dtype())), castTo(vectors, matrices.dtype())};
}

TensorPair linalg_eigh(const Tensor& self, std::string_view triangle) {
  return ops::internal_linalg_eigh(self, triangle);
}

Tensor linalg_eigvalsh(const Tensor& self, std::string_view triangle) {
  return std::get<0>(ops::internal_linalg_eigh(self, triangle, false));
}

TensorPair linalg_eig(const Tensor& self) { return findEigenpairs(self, true); }

Tensor linalg_eigvals(const Tensor& self) { return std::get<0>(findEigenpairs(self, false)); }

// `driver` picks among CUDA's algorithms, so a program exported on a GPU may name one.
TensorTriple internal_linalg_svd(const Tensor& matrices, bool full, bool wantsVectors,
                                 std::optional<std::string_view> /*driver*/) {
  checkMatrices({matrices, "A", 1});
  const ScalarType dtype = matrices.dtype();
  const bool isWide = matrices.size(-2) < matrices.size(-1);
  const Tensor tall = isWide ? ops::adjoint(matrices) : matrices;
  const auto [left, values, right] =
      decomposeTall(tall, wantsVectors ? std::optional(tall.size(full ? -2 : -1)) : std::nullopt);
  const Tensor rounded = castTo(values, realTypeOf(dtype));
  if (!wantsVectors) return {Tensor::empty({0}, dtype), rounded, Tensor::empty({0}, dtype)};
  return {byColumns(isWide ? right : left, dtype), rounded, byColumns(ops::adjoint(isWide ? left : right), dtype)};
}

TensorTriple linalg_svd(const Tensor& matrices, bool full, std::optional<std::string_view> driver) {
  return ops::internal_linalg_svd(matrices, full, true, driver);
}

Tensor linalg_svdvals(const Tensor& matrices, std::optional<std::string_view> driver) {
  return std::get<1>(ops::internal_linalg_svd(matrices, false, false, driver));
}

TensorTriple svd(const Tensor& self, bool some, bool wantsVectors) {
  const auto [left, values, rightAdjoint] = ops::internal_linalg_svd(self, !some, wantsVectors);
  if (wantsVectors) return {left, values, ops::adjoint(rightAdjoint)};
  const auto zeros = [&](Int size) { return ops::zeros(matrixSizes(batchOf(self), size, size), self.dtype()); };
  return {zeros(self.size(-2)), values, zeros(self.size(-1))};
}

}  // namespace tw::impl
