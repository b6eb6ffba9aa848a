#pragma once

// Householder reflectors in LAPACK's compact form, which `geqrf` shows to users. Each is I - tau v v^H, where v starts
// with an implied 1 and goes on below the diagonal of a matrix. Q is their product, from the first to the last.

#include "ops/support/matrices.h"

namespace tw::linalg {

/// Overwrites a working copy of Q R with R and the reflectors of Q. Gives their `tau`.
Tensor reduceToTriangle(const Tensor& work);

/// Overwrites a working copy of Q H Q^H, where H is zero below its real subdiagonal, with H and the reflectors of Q.
/// Those lie one row lower than for a triangle, and act on all rows but the first. Gives their `tau`.
Tensor reduceToHessenberg(const Tensor& work);

/// Multiplies a working copy by Q or by its adjoint, from the left. The batches must be equal, and `reflectors` must
/// have as many rows as `work` and a column for each `tau`.
void reflect(const Tensor& work, const Tensor& reflectors, const Tensor& tau, bool adjoint = false);

}  // namespace tw::linalg
