#include "ops/support/reflectors.h"

#include <cmath>

namespace tw::linalg {
namespace {

/// Neither overflows nor underflows on the way.
double lengthOf(const double* parts, Index count) {
  const double squares = innerProduct(parts, parts, count);
  if (squares > 1e-280 && squares < 1e280) return std::sqrt(squares);
  double length = 0;
  for (Index i = 0; i < count; ++i) length = std::hypot(length, parts[i]);
  return length;
}

/// Finds the reflector whose adjoint leaves only a real first element of `x`. Stores both in `x`, and gives `tau`.
template <typename T>
T makeReflector(T* x, Index count) {
  constexpr Index kParts = ComplexNumber<T> ? 2 : 1;
  const T head = x[0];
  const double rest = lengthOf(reinterpret_cast<const double*>(x) + 1, count * kParts - 1);
  if (rest == 0) return 0;
  const double image = -std::copysign(std::hypot(std::real(head), rest), std::real(head));
  x[0] = image;
  divide(x + 1, head - image, count - 1);
  return (image - head) / image;
}

template <typename T>
void reflectColumns(MatrixView<T> a, const T* tail, T tau) {
  if (tau == T()) return;
  for (Index j = 0; j < a.columns; ++j) {
    const T weight = tau * (a(0, j) + innerProduct(tail, a.at(1, j), a.rows - 1));
    a(0, j) -= weight;
    addMultiple(a.at(1, j), tail, -weight, a.rows - 1);
  }
}

template <typename T>
void reflectRows(MatrixView<T> a, const T* tail, T tau, T* scratch) {
  std::copy_n(a.data, a.rows, scratch);
  for (Index j = 1; j < a.columns; ++j) addMultiple(scratch, a.at(0, j), tail[j - 1], a.rows);
  addMultiple(a.data, scratch, -tau, a.rows);
  for (Index j = 1; j < a.columns; ++j) addMultiple(a.at(0, j), scratch, -tau * conjugate(tail[j - 1]), a.rows);
}

/// Clears each column from `shift` rows below the diagonal on. With a shift, it also reflects from the right.
Tensor reduce(const Tensor& work, Index shift) {
  const Int count = std::max<Int>(diagonalLength(work) - shift, 0);
  Tensor taus = Tensor::empty(vectorSizes(batchOf(work), count), work.dtype());
  const Tensor scratch = Tensor::empty({shift * work.size(-2)}, work.dtype());
  forEachMatrix(work, [&]<typename T>(MatrixView<T> a, Index item) {
    for (Index k = 0; k < count; ++k) {
      T* const column = a.at(k + shift, k);
      const T tau = makeReflector(column, a.rows - k - shift);
      taus.data<T>()[item * count + k] = tau;
      if (shift > 0) reflectRows(a.from(0, k + 1), column + 1, tau, scratch.data<T>());
      reflectColumns(a.from(k + shift, k + 1), column + 1, conjugate(tau));
    }
  });
  return taus;
}

}  // namespace

Tensor reduceToTriangle(const Tensor& work) { return reduce(work, 0); }

Tensor reduceToHessenberg(const Tensor& work) { return reduce(work, 1); }

void reflect(const Tensor& work, const Tensor& reflectors, const Tensor& tau, bool adjoint) {
  if (!tau.hasValues()) return;
  const Index count = toIndex(tau.size(-1));
  const Tensor vectors = byColumns(reflectors, work.dtype());
  const Tensor taus = contiguousAs(tau, work.dtype());
  forEachMatrix(work, [&]<typename T>(MatrixView<T> a, Index item) {
    const MatrixView<T> v(vectors, item);
    for (Index step = 0; step < count; ++step) {
      const Index k = adjoint ? step : count - 1 - step;
      const T factor = taus.data<T>()[item * count + k];
      reflectColumns(a.from(k, 0), v.at(k + 1, k), adjoint ? conjugate(factor) : factor);
    }
  });
}

}  // namespace tw::linalg
