#include "ops/qr.h"

#include "ops/complex_parts.h"
#include "ops/diagonals.h"
#include "ops/slicing.h"
#include "ops/support/reflectors.h"

namespace tw::impl {
namespace {

using namespace linalg;

void checkReflectors(const TensorArg& reflectors, const TensorArg& tau) {
  checkMatrices(reflectors);
  checkSameDtype(tau, reflectors);
  checkDim(tau, reflectors->dim() - 1);
  checkSize(tau, vectorSizes(batchOf(*reflectors), tau->size(-1)));
  TW_CHECK(tau->size(-1) <= diagonalLength(*reflectors), "{} cannot hold {} reflectors", *reflectors, tau->size(-1));
}

Tensor firstColumnsOfQ(const Tensor& reflectors, const Tensor& tau, Int count) {
  Tensor work = precise(identities(batchOf(reflectors), reflectors.size(-2), count, reflectors.dtype()));
  reflect(work, reflectors, tau);
  return work;
}

}  // namespace

TensorPair geqrf(const Tensor& self) {
  checkMatrices({self, "self", 1});
  const Tensor work = workingCopy(self);
  const Tensor tau = reduceToTriangle(work);
  return {castTo(work, self.dtype()), castTo(tau, self.dtype())};
}

Tensor linalg_householder_product(const Tensor& input, const Tensor& tau) {
  checkReflectors({input, "input", 1}, {tau, "tau", 2});
  TW_CHECK(input.size(-2) >= input.size(-1), "expected no more columns than rows, but got {}", input);
  return castTo(firstColumnsOfQ(input, tau, input.size(-1)), input.dtype());
}

Tensor ormqr(const Tensor& self, const Tensor& tau, const Tensor& other, bool left, bool adjoint) {
  const TensorArg selfArg(self, "self", 1);
  const TensorArg otherArg(other, "other", 3);
  checkReflectors(selfArg, {tau, "tau", 2});
  checkSameDtype(otherArg, selfArg);
  checkDim(otherArg, self.dim());
  checkSize(otherArg,
            matrixSizes(batchOf(self), left ? self.size(-2) : other.size(-2), left ? other.size(-1) : self.size(-2)));
  const Tensor work = workingCopy(left ? other : ops::adjoint(other));
  reflect(work, self, tau, left == adjoint);
  return byColumns(left ? work : ops::adjoint(work), self.dtype());
}

TensorPair linalg_qr(const Tensor& matrices, std::string_view mode) {
  checkMatrices({matrices, "A", 1});
  TW_CHECK(mode == "reduced" || mode == "complete" || mode == "r",
           "'mode' must be 'reduced', 'complete' or 'r', but got '{}'", mode);
  const auto [work, tau] = ops::geqrf(precise(matrices));
  const Int inner = mode == "complete" ? work.size(-2) : diagonalLength(work);
  const Tensor q = mode == "r" ? Tensor::empty({0}, work.dtype()) : firstColumnsOfQ(work, tau, inner);
  return {castTo(q, matrices.dtype()), byColumns(ops::triu(ops::narrow(work, -2, 0, inner)), matrices.dtype())};
}

TensorPair qr(const Tensor& self, bool some) { return ops::linalg_qr(self, some ? "reduced" : "complete"); }

}  // namespace tw::impl
