#include "ops/matrix_functions.h"

#include <cmath>

#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/complex_parts.h"
#include "ops/elementary.h"
#include "ops/indexing.h"
#include "ops/lu.h"
#include "ops/matmul.h"
#include "ops/matrix_norms.h"
#include "ops/rearranging.h"
#include "ops/reshaping.h"
#include "ops/scan.h"
#include "ops/slicing.h"
#include "ops/spectra.h"
#include "ops/support/matrices.h"

namespace tw::impl {
namespace {

using namespace linalg;

void checkSquareOfAnyDtype(const Tensor& self) {
  const TensorArg selfArg(self, "self", 1);
  checkDimRange(selfArg, 2, kMaxDimensions);
  checkSize(selfArg, -1, self.size(-2));
}

Tensor identitiesLike(const Tensor& matrices) {
  return transposed(identities(batchOf(matrices), matrices.size(-1), matrices.size(-1), matrices.dtype()));
}

/// Twenty terms of Taylor's series, which is exact in double precision for norms up to 1. They are taken four at a
/// time, by Paterson and Stockmeyer's scheme, in seven products.
Tensor exponentialSeries(const Tensor& matrices) {
  constexpr int kTerms = 20;
  constexpr int kGroup = 4;
  Tensor powers[kGroup + 1] = {identitiesLike(matrices), matrices};
  for (int i = 2; i <= kGroup; ++i) powers[i] = ops::matmul(powers[i - 1], matrices);
  double factorial = 1;
  for (int term = 2; term <= kTerms; ++term) factorial *= term;

  Tensor sum;
  for (int term = kTerms - 1; term >= 0; --term) {
    factorial /= term + 1;
    const Tensor addend = ops::div(powers[term % kGroup], Scalar(factorial));
    sum = sum.defined() ? ops::add(sum, addend) : addend;
    if (term > 0 && term % kGroup == 0) sum = ops::matmul(sum, powers[kGroup]);
  }
  return sum;
}

/// The powers of `x` from 0 up to `count`, along a new last dimension.
Tensor risingPowers(const Tensor& x, Int count) {
  TW_CHECK(count >= 0, "'N' must not be negative, but got {}", count);
  const Tensor factors =
      copyOf(broadcastTo(ops::unsqueeze(x, -1), vectorSizes(x.sizes(), count)), x.dtype(), MemoryFormat::Contiguous);
  fill(ops::slice(factors, -1, 0, 1), 1);
  return ops::cumprod(factors, -1);
}

/// The Hermitian matrices with these eigenvalues, and these eigenvectors as columns.
Tensor fromSpectrum(const Tensor& values, const Tensor& vectors) {
  const Tensor product = ops::matmul(ops::mul(vectors, ops::unsqueeze(values, -2)), ops::adjoint(vectors));
  return ops::mul(ops::add(product, ops::adjoint(product)), Scalar(0.5));
}

}  // namespace

Tensor linalg_matrix_power(const Tensor& self, Int exponent) {
  checkSquareOfAnyDtype(self);
  if (exponent == 0) return identitiesLike(self);
  if (exponent == 1) return copyOf(self);
  if (exponent < 0) checkMatrices({self, "self", 1});
  Tensor square = exponent < 0 ? ops::linalg_inv(precise(self)) : self;
  Tensor product;
  for (Int remaining = exponent; remaining != 0;) {
    if (remaining % 2 != 0) product = product.defined() ? ops::matmul(product, square) : square;
    remaining /= 2;
    if (remaining != 0) square = ops::matmul(square, square);
  }
  return castTo(product, self.dtype());
}

// Each matrix is halved until the series converges quickly, and its exponential squared as often.
Tensor linalg_matrix_exp(const Tensor& self) {
  checkSquareOfAnyDtype(self);
  TW_CHECK(!isIntegral(self.dtype()), "expected a floating-point or complex dtype, but got {}", self.dtype());
  if (self.size(-1) == 1 || !self.hasValues()) return ops::exp(self);
  const Tensor matrices = precise(self);
  const Tensor halvings = tw::contiguous(ops::linalg_matrix_norm(matrices, Scalar(1), {-2, -1}, true));
  int most = 0;
  for (double& value : std::span(halvings.data<double>(), toIndex(halvings.numel()))) {
    const int count = std::isfinite(value) && value > 1 ? std::ilogb(value) + 1 : 0;
    most = std::max(most, count);
    value = count;
  }
  Tensor result = exponentialSeries(ops::mul(matrices, ops::pow(Tensor::wrap(0.5), halvings)));
  for (int done = 0; done < most; ++done) {
    result = ops::where(ops::gt(halvings, Scalar(done)), ops::matmul(result, result), result);
  }
  return castTo(result, self.dtype());
}

Tensor linalg_matrix_sqrth(const Tensor& self) {
  checkSquare({self, "self", 1});
  const auto [values, vectors] = ops::linalg_eigh(precise(self));
  return castTo(fromSpectrum(ops::sqrt(ops::clamp_min(values, 0)), vectors), self.dtype());
}

TensorPair linalg_polar(const Tensor& matrices) {
  checkMatrices({matrices, "A", 1});
  TW_CHECK(matrices.size(-2) >= matrices.size(-1), "expected at least as many rows as columns, but got {}", matrices);
  const auto [left, values, rightAdjoint] = ops::linalg_svd(precise(matrices), false);
  return {castTo(ops::matmul(left, rightAdjoint), matrices.dtype()),
          castTo(fromSpectrum(values, ops::adjoint(rightAdjoint)), matrices.dtype())};
}

Tensor linalg_tensorinv(const Tensor& self, Int split) {
  TW_CHECK(split > 0 && split <= self.dim(), "'ind' must be from 1 to {}, but got {}", self.dim(), split);
  const IntList before = self.sizes().first(split);
  Shape sizes(self.sizes().subspan(split));
  const Tensor inverse = ops::linalg_inv(ops::reshape(self, {elementCount(before), elementCount(sizes)}));
  sizes.append(before);
  return ops::reshape(inverse, sizes);
}

Tensor linalg_tensorsolve(const Tensor& self, const Tensor& other, std::optional<IntList> dims) {
  checkDimRange(TensorArg(other, "other", 2), 0, self.dim());
  Shape last;
  for (Int dim = dims ? -std::ssize(*dims) : 0; dim < 0; ++dim) last.push_back(dim);
  const Tensor moved = dims ? ops::movedim(self, *dims, last) : self;
  const IntList sizes = moved.sizes().subspan(other.dim());
  const Tensor matrix = ops::reshape(moved, {sizeBetween(moved.sizes(), 0, other.dim()), elementCount(sizes)});
  return ops::reshape(ops::linalg_solve(matrix, ops::flatten(other)), sizes);
}

Tensor linalg_diagonal(const Tensor& matrices, Int offset, Int firstDim, Int secondDim) {
  return ops::diagonal(matrices, offset, firstDim, secondDim);
}

Tensor linalg_vander(const Tensor& x, std::optional<Int> givenCount) {
  const Int count = givenCount.value_or(sizeOrOne(x, -1));
  TW_CHECK(count > 1, "'N' must be more than 1, but got {}", count);
  return risingPowers(x.dim() == 0 ? ops::unsqueeze(x, 0) : x, count);
}

Tensor vander(const Tensor& x, std::optional<Int> count, bool increasing) {
  checkDim(TensorArg(x, "x", 1), 1);
  const Tensor powers = risingPowers(x, count.value_or(x.size(0)));
  return increasing ? powers : ops::flip(powers, {1});
}

}  // namespace tw::impl
