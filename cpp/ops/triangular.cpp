#include "ops/triangular.h"

#include <cmath>

#include "ops/complex_parts.h"
#include "ops/creation.h"
#include "ops/diagonals.h"
#include "ops/reduction.h"
#include "ops/slicing.h"
#include "ops/support/matrices.h"

namespace tw::impl {
namespace {

using namespace linalg;

template <typename T>
void substitute(MatrixView<T> triangle, T* values, bool upper, bool unitDiagonal) {
  const Index size = triangle.rows;
  for (Index step = 0; step < size; ++step) {
    const Index k = upper ? size - 1 - step : step;
    const Index firstUnsolved = upper ? 0 : k + 1;
    if (!unitDiagonal) values[k] /= triangle(k, k);
    addMultiple(values + firstUnsolved, triangle.at(firstUnsolved, k), -values[k], size - 1 - step);
  }
}

/// Works in the lower triangle. Gives the order of the first leading minor that is not positive, or 0.
template <typename T>
Index factorCholesky(MatrixView<T> a) {
  for (Index j = 0; j < a.columns; ++j) {
    for (Index k = 0; k < j; ++k) addMultiple(a.at(j, j), a.at(j, k), -conjugate(a(j, k)), a.rows - j);
    const double square = std::real(a(j, j));
    if (square <= 0 || std::isnan(square)) return j + 1;
    const double root = std::sqrt(square);
    a(j, j) = root;
    divide(a.at(j + 1, j), root, a.rows - j - 1);
  }
  return 0;
}

}  // namespace

Tensor linalg_solve_triangular(const Tensor& self, const Tensor& values, bool upper, bool left, bool unitDiagonal) {
  checkSystem({self, "A", 1}, {values, "B", 2}, left);
  if (!left)
    return transposed(linalg_solve_triangular(transposed(self), transposed(values), !upper, true, unitDiagonal));
  const Shape batch = broadcastBatch(self, values);
  const Tensor triangles = inBatch(workingCopy(self), batch);
  const Tensor solution = workingCopy(inBatch(values, batch));
  forEachMatrix(solution, [&]<typename T>(MatrixView<T> x, Index item) {
    const MatrixView<T> triangle(triangles, item);
    for (Index column = 0; column < x.columns; ++column) substitute(triangle, x.at(0, column), upper, unitDiagonal);
  });
  return castTo(solution, self.dtype());
}

TensorPair triangular_solve(const Tensor& self, const Tensor& matrix, bool upper, bool transpose, bool unitDiagonal) {
  checkSystem({matrix, "A", 2}, {self, "self", 1}, true);
  const Tensor triangle = transpose ? transposed(matrix) : matrix;
  return {ops::linalg_solve_triangular(triangle, self, upper != transpose, true, unitDiagonal),
          byColumns(inBatch(matrix, broadcastBatch(self, matrix)), matrix.dtype())};
}

TensorPair linalg_cholesky_ex(const Tensor& self, bool upper, bool checkErrors) {
  checkSquare({self, "self", 1});
  const Tensor work = workingCopy(upper ? transposed(self) : self);
  const Tensor info = ops::zeros(batchOf(self), ScalarType::Int);
  forEachMatrix(work, [&](auto a, Index item) { info.data<std::int32_t>()[item] = factorCholesky(a); });
  if (checkErrors) checkInfo(info, "is not positive-definite");
  const Tensor lower = ops::tril(work);
  return {byColumns(upper ? transposed(lower) : lower, self.dtype()), info};
}

Tensor linalg_cholesky(const Tensor& self, bool upper) {
  return std::get<0>(ops::linalg_cholesky_ex(self, upper, true));
}

Tensor cholesky_solve(const Tensor& self, const Tensor& factor, bool upper) {
  checkSystem({factor, "input2", 2}, {self, "self", 1}, true);
  const Tensor lower = precise(upper ? ops::adjoint(factor) : factor);
  const Tensor halfway = ops::linalg_solve_triangular(lower, precise(self), false);
  return castTo(ops::linalg_solve_triangular(ops::adjoint(lower), halfway, true), self.dtype());
}

Tensor cholesky_inverse(const Tensor& self, bool upper) {
  checkSquare({self, "self", 1});
  TW_CHECK(!self.hasValues() || ops::all(ops::diagonal(self, 0, -2, -1), std::nullopt).item().to<bool>(),
           "the factor has a zero on its diagonal, so the matrix is singular");
  return ops::cholesky_solve(identities({}, self.size(-1), self.size(-1), self.dtype()), self, upper);
}

}  // namespace tw::impl
