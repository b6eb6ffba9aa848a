#include "ops/least_squares.h"

#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/complex_parts.h"
#include "ops/creation.h"
#include "ops/indexing.h"
#include "ops/matmul.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/spectra.h"
#include "ops/support/matrices.h"

namespace tw::impl {
namespace {

using namespace linalg;

double epsilonOf(const Tensor& matrices) {
  return realTypeOf(matrices.dtype()) == ScalarType::Float ? std::numeric_limits<float>::epsilon()
                                                           : std::numeric_limits<double>::epsilon();
}

double defaultTolerance(const Tensor& matrices) {
  return epsilonOf(matrices) * static_cast<double>(std::max(matrices.size(-2), matrices.size(-1)));
}

/// Which singular values or eigenvalues of `matrices` do not count as zero. Either tolerance may be undefined.
Tensor significant(const Tensor& values, const Tensor& matrices, const Tensor& absolute, const Tensor& relative) {
  const auto perMatrix = [](const Tensor& tolerance, double otherwise) {
    TW_CHECK(!tolerance.defined() || !isComplex(tolerance.dtype()), "a tolerance cannot be complex");
    return tolerance.defined() ? ops::unsqueeze(precise(tolerance), -1) : ops::full({1}, otherwise, ScalarType::Double);
  };
  const Tensor least = perMatrix(absolute, 0);
  Tensor share = perMatrix(relative, defaultTolerance(matrices));
  if (!relative.defined()) share = ops::mul(share, ops::le(least, Scalar(0)));
  const Tensor sizes = ops::abs(values);
  const Tensor largest = sizes.size(-1) == 0 ? sizes : ops::amax(sizes, {-1}, true);
  return ops::gt(sizes, ops::maximum(least, ops::mul(share, largest)));
}

/// U, S and V^H in double precision. For a Hermitian matrix, S holds the eigenvalues.
TensorTriple decompose(const Tensor& matrices, bool hermitian) {
  checkMatrices({matrices, "self", 1});
  if (!hermitian) return ops::linalg_svd(precise(matrices), false);
  const auto [values, vectors] = ops::linalg_eigh(precise(matrices));
  return {vectors, values, ops::adjoint(vectors)};
}

/// V, with each column divided by its singular value if that is kept, and else zero.
Tensor dividedColumns(const Tensor& rightAdjoint, const Tensor& values, const Tensor& kept) {
  const Tensor factors = ops::where(kept, ops::reciprocal(values), Tensor::wrap(0));
  return ops::mul(ops::adjoint(rightAdjoint), ops::unsqueeze(factors, -2));
}

}  // namespace

Tensor linalg_pinv(const Tensor& self, const Tensor& absolute, const Tensor& relative, bool hermitian) {
  const auto [left, values, rightAdjoint] = decompose(self, hermitian);
  const Tensor kept = significant(values, self, absolute, relative);
  return castTo(ops::matmul(dividedColumns(rightAdjoint, values, kept), ops::adjoint(left)), self.dtype());
}

Tensor pseudoinverse(const Tensor& self, const Tensor& relative, bool hermitian) {
  return ops::linalg_pinv(self, Tensor(), relative, hermitian);
}

Tensor linalg_matrix_rank(const Tensor& input, const Tensor& absolute, const Tensor& relative, bool hermitian) {
  checkMatrices({input, "input", 1});
  const Tensor values = hermitian ? ops::linalg_eigvalsh(precise(input)) : ops::linalg_svdvals(precise(input));
  return ops::sum(significant(values, input, absolute, relative), IntList{-1});
}

Tensor matrix_rank_above(const Tensor& input, const Tensor& tolerance, bool hermitian) {
  return linalg_matrix_rank(input, tolerance, Tensor::wrap(0), hermitian);
}

std::tuple<Tensor, Tensor, Tensor, Tensor> linalg_lstsq(const Tensor& self, const Tensor& target,
                                                        std::optional<double> rcond,
                                                        std::optional<std::string_view> givenDriver) {
  const std::string_view driver = givenDriver.value_or("gelsy");
  const bool assumesFullRank = driver == "gels";
  const bool givesValues = driver == "gelsd" || driver == "gelss";
  TW_CHECK(assumesFullRank || givesValues || driver == "gelsy",
           "'driver' must be 'gels', 'gelsy', 'gelsd' or 'gelss', but got '{}'", driver);
  const TensorArg selfArg(self, "self", 1);
  const TensorArg targetArg(target, "b", 2);
  checkMatrices(selfArg);
  checkSameDtype(targetArg, selfArg);
  checkDimRange(targetArg, self.dim() - 1, self.dim());
  const bool isVector = holdsVectors(target, self);
  checkSize(targetArg, isVector ? -1 : -2, self.size(-2));
  const Tensor columns = precise(isVector ? ops::unsqueeze(target, -1) : target);

  const auto [left, values, rightAdjoint] = decompose(self, false);
  const double share = rcond && *rcond < 0 ? epsilonOf(self) : rcond.value_or(defaultTolerance(self));
  const Tensor kept = significant(values, self, {}, Tensor::wrap(assumesFullRank ? 0 : share));
  const bool hasFullRank = !kept.hasValues() || ops::all(kept, std::nullopt).item().to<bool>();
  TW_CHECK(hasFullRank || !assumesFullRank, "the driver 'gels' needs a matrix of full rank");
  const Tensor solution =
      ops::matmul(dividedColumns(rightAdjoint, values, kept), ops::matmul(ops::adjoint(left), columns));

  const ScalarType real = realTypeOf(self.dtype());
  Tensor residuals = Tensor::empty({0}, real);
  if (driver != "gelsy" && hasFullRank && self.size(-2) > self.size(-1)) {
    const Tensor errors = ops::abs(ops::sub(ops::matmul(precise(self), solution), columns));
    residuals = castTo(ops::sum(ops::square(errors), IntList{-2}), real);
  }
  const Tensor rounded = byColumns(solution, self.dtype());
  return {isVector ? ops::squeeze(rounded, -1) : rounded, residuals,
          assumesFullRank ? Tensor::empty({0}, ScalarType::Long) : ops::sum(kept, IntList{-1}),
          givesValues ? castTo(values, real) : Tensor::empty({0}, real)};
}

}  // namespace tw::impl
