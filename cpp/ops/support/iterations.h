#pragma once

// The iterative halves of the spectral decompositions, which are Eigen's. They take matrices that reflectors have
// already reduced: Eigen's own reductions would bring its blocked products, and double the code. Every matrix must be
// square, finite and not empty, with elements no larger than about 1. Vectors that are not wanted are null, and the
// others are written column by column with no gaps.

#include "ops/support/matrices.h"

namespace tw::linalg {

/// Reads a symmetric matrix's diagonal and subdiagonal. The eigenvalues ascend.
void solveTridiagonal(MatrixView<double> matrix, double* values, double* vectors);

/// The matrix must be zero below its subdiagonal. The eigenvectors have any length. For a real matrix, eigenvalues and
/// eigenvectors are exactly real, or come in exactly conjugate pairs.
void solveHessenberg(MatrixView<double> matrix, Complex* values, Complex* vectors);
void solveHessenberg(MatrixView<Complex> matrix, Complex* values, Complex* vectors);

/// The singular values descend, and both sets of vectors are needed. It is fastest for a nearly diagonal matrix.
void solveSingular(MatrixView<double> matrix, double* values, double* left, double* right);
void solveSingular(MatrixView<Complex> matrix, double* values, Complex* left, Complex* right);

}  // namespace tw::linalg
