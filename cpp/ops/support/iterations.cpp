#include "ops/support/iterations.h"

#define EIGEN_DONT_VECTORIZE
#define EIGEN_NO_IO
#include <Eigen/Eigenvalues>
#include <Eigen/SVD>

namespace tw::linalg {
namespace {

template <typename T>
using Dense = Eigen::MatrixX<T>;

template <typename T>
Dense<T> load(MatrixView<T> view) {
  Dense<T> matrix(view.rows, view.columns);
  for (Index j = 0; j < view.columns; ++j) std::copy_n(view.at(0, j), view.rows, &matrix(0, j));
  return matrix;
}

template <typename Plain>
void store(const Plain& from, typename Plain::Scalar* to) {
  std::copy_n(from.data(), from.size(), to);
}

void checkConverged(Eigen::ComputationInfo info) {
  TW_CHECK(info == Eigen::Success, "the iteration does not converge: the matrix may be ill-conditioned");
}

/// The eigenvector of `basis` `triangle` `basis`^H for one diagonal element, by back substitution.
void findEigenvector(const Dense<Complex>& triangle, const Dense<Complex>& basis, Index k, Complex* vector) {
  constexpr double kLeastGap = std::numeric_limits<double>::epsilon();
  constexpr double kLargest = 1e100;
  const Complex value = triangle(k, k);
  const double leastGap = std::max(kLeastGap * pivotSize(value), 1 / kLargest);
  std::vector<Complex> weights(k + 1);
  weights[k] = 1;
  for (Index i = k; i >= 0; --i) {
    const Complex gap = value - triangle(i, i);
    if (i < k) weights[i] /= pivotSize(gap) < leastGap ? leastGap : gap;
    if (pivotSize(weights[i]) > kLargest) divide(weights.data(), pivotSize(weights[i]), k + 1);
    addMultiple(weights.data(), &triangle(0, i), weights[i], i);
  }
  std::fill_n(vector, basis.rows(), 0);
  for (Index i = 0; i <= k; ++i) addMultiple(vector, &basis(0, i), weights[i], basis.rows());
}

void readEigenpairs(const Dense<Complex>& triangle, const Dense<Complex>& basis, Complex* values, Complex* vectors) {
  for (Index k = 0; k < triangle.rows(); ++k) {
    values[k] = triangle(k, k);
    if (vectors) findEigenvector(triangle, basis, k, vectors + k * triangle.rows());
  }
}

/// Rotates the 2x2 block that a real Schur form has for a conjugate pair into a triangle.
void splitPair(Dense<Complex>& triangle, Dense<Complex>& basis, Index k) {
  const auto at = [&](Index i, Index j) { return triangle(k + i, k + j).real(); };
  const double halfGap = (at(0, 0) - at(1, 1)) / 2;
  const Complex value(at(1, 1) + halfGap, std::sqrt(std::abs(halfGap * halfGap + at(0, 1) * at(1, 0))));
  Eigen::JacobiRotation<Complex> rotation;
  rotation.makeGivens(value - at(1, 1), at(1, 0));
  triangle.applyOnTheLeft(k, k + 1, rotation.adjoint());
  triangle.applyOnTheRight(k, k + 1, rotation);
  basis.applyOnTheRight(k, k + 1, rotation);
  triangle(k, k) = value;
  triangle(k + 1, k + 1) = std::conj(value);
}

template <typename T>
void runJacobi(MatrixView<T> matrix, double* values, T* left, T* right) {
  constexpr int kOptions = int{Eigen::NoQRPreconditioner} | Eigen::ComputeFullU | Eigen::ComputeFullV;
  const Eigen::JacobiSVD<Dense<T>, kOptions> svd(load(matrix));
  checkConverged(svd.info());
  store(svd.singularValues(), values);
  store(svd.matrixU(), left);
  store(svd.matrixV(), right);
}

}  // namespace

void solveTridiagonal(MatrixView<double> matrix, double* values, double* vectors) {
  Eigen::VectorXd diagonal(matrix.rows);
  Eigen::VectorXd subdiagonal(matrix.rows - 1);
  for (Index i = 0; i < matrix.rows; ++i) {
    diagonal[i] = matrix(i, i);
    if (i > 0) subdiagonal[i - 1] = matrix(i, i - 1);
  }
  Eigen::SelfAdjointEigenSolver<Dense<double>> solver;
  solver.computeFromTridiagonal(diagonal, subdiagonal, vectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
  checkConverged(solver.info());
  store(solver.eigenvalues(), values);
  if (vectors) store(solver.eigenvectors(), vectors);
}

void solveHessenberg(MatrixView<double> matrix, Complex* values, Complex* vectors) {
  const Index size = matrix.rows;
  Eigen::RealSchur<Dense<double>> schur;
  schur.computeFromHessenberg(load(matrix), Dense<double>::Identity(size, size), true);
  checkConverged(schur.info());
  Dense<Complex> triangle = schur.matrixT().cast<Complex>();
  Dense<Complex> basis = schur.matrixU().cast<Complex>();
  for (Index k = 0; k + 1 < size; ++k) {
    if (schur.matrixT()(k + 1, k) != 0) splitPair(triangle, basis, k++);
  }
  readEigenpairs(triangle, basis, values, vectors);
  if (!vectors) return;
  const MatrixView<Complex> v(vectors, size, size, size);
  for (Index k = 0; k < size; ++k) {
    for (Index i = 0; i < size; ++i) {
      if (values[k].imag() == 0) v(i, k).imag(0);
      if (values[k].imag() < 0) v(i, k) = std::conj(v(i, k - 1));
    }
  }
}

void solveHessenberg(MatrixView<Complex> matrix, Complex* values, Complex* vectors) {
  Eigen::ComplexSchur<Dense<Complex>> schur;
  schur.computeFromHessenberg(load(matrix), Dense<Complex>::Identity(matrix.rows, matrix.rows), true);
  checkConverged(schur.info());
  readEigenpairs(schur.matrixT(), schur.matrixU(), values, vectors);
}

void solveSingular(MatrixView<double> matrix, double* values, double* left, double* right) {
  runJacobi(matrix, values, left, right);
}

void solveSingular(MatrixView<Complex> matrix, double* values, Complex* left, Complex* right) {
  runJacobi(matrix, values, left, right);
}

}  // namespace tw::linalg
