#include "ops/moments.h"

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/complex_parts.h"
#include "ops/elementary.h"
#include "ops/matmul.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/slab.h"

namespace tw::impl {
namespace {

using Correction = std::optional<Scalar>;

/// The means and the sums of squared deviations, in a type at least as precise as the tensor's.
std::pair<Tensor, Tensor> moments(const Tensor& self, OptionalDims dims, bool keepdim) {
  const ScalarType wide = wideTypeOf(self.dtype());
  if (wide == ScalarType::Float && self.numel() > 0) return FloatSlab(self, dims, keepdim).moments();
  const Tensor values = castTo(self, wide);
  const Tensor means = ops::mean(values, dims, true);
  const Tensor squares = ops::sum(ops::square(ops::abs(ops::sub(values, means))), dims, keepdim);
  return {ops::reshape(means, squares.sizes()), squares};
}

std::tuple<Tensor, Tensor> spreadAndMean(const Tensor& self, OptionalDims dims, const Correction& correction,
                                         bool keepdim, bool takesRoot) {
  TW_CHECK(!isIntegral(self.dtype()), "expected a floating-point or complex tensor, but got {}", self);
  const auto [means, squares] = moments(self, dims, keepdim);
  const double freedom = static_cast<double>(reducedLength(self, dims)) - correction.value_or(1).toDouble();
  const Tensor variances = ops::div(squares, self.numel() == 0 ? 0 : std::max(freedom, 0.0));
  return {castTo(takesRoot ? ops::sqrt(variances) : variances, realTypeOf(self.dtype())), castTo(means, self.dtype())};
}

void checkWeights(const TensorArg& weights, Int observations, bool areCounts) {
  if (!weights->defined()) return;
  checkDimRange(weights, 0, 1);
  checkNumel(weights, observations);
  TW_CHECK(categoryOf(weights->dtype()) == (areCounts ? Category::Integer : Category::Floating),
           "expected {} to hold {} numbers, but got {}", weights, areCounts ? "whole" : "floating-point", *weights);
  TW_CHECK(!weights->hasValues() || ops::min(weights->detached()).item().toDouble() >= 0, "{} must not be negative",
           weights);
}

}  // namespace

Tensor var(const Tensor& self, OptionalDims dims, const Correction& correction, bool keepdim) {
  return std::get<0>(ops::var_mean(self, dims, correction, keepdim));
}

Tensor var(const Tensor& self, bool unbiased) { return var(self, {}, unbiased, false); }

Tensor standardDeviation(const Tensor& self, OptionalDims dims, const Correction& correction, bool keepdim) {
  return std::get<0>(ops::std_mean(self, dims, correction, keepdim));
}

Tensor standardDeviation(const Tensor& self, bool unbiased) { return standardDeviation(self, {}, unbiased, false); }

std::tuple<Tensor, Tensor> var_mean(const Tensor& self, OptionalDims dims, const Correction& correction, bool keepdim) {
  return spreadAndMean(self, dims, correction, keepdim, false);
}

std::tuple<Tensor, Tensor> var_mean(const Tensor& self, bool unbiased) {
  return ops::var_mean(self, OptionalDims(), Correction(unbiased), false);
}

std::tuple<Tensor, Tensor> std_mean(const Tensor& self, OptionalDims dims, const Correction& correction, bool keepdim) {
  return spreadAndMean(self, dims, correction, keepdim, true);
}

std::tuple<Tensor, Tensor> std_mean(const Tensor& self, bool unbiased) {
  return ops::std_mean(self, OptionalDims(), Correction(unbiased), false);
}

Tensor cov(const Tensor& self, Int correction, const Tensor& frequencies, const Tensor& reliabilities) {
  checkDimRange(TensorArg(self, "self", 0), 0, 2);
  TW_CHECK(self.dtype() != ScalarType::Bool, "bool has no covariance");
  const Tensor rows = self.dim() == 2 ? self : ops::reshape(self, {1, self.numel()});
  const Int observations = rows.size(1);
  checkWeights({frequencies, "fweights", 3}, observations, true);
  checkWeights({reliabilities, "aweights", 4}, observations, false);

  Tensor weights = ops::expand(Tensor::wrap(1), {observations});
  if (frequencies.defined()) weights = frequencies;
  if (reliabilities.defined()) weights = ops::mul(weights, reliabilities);
  const Tensor total = ops::sum(weights);
  TW_CHECK(observations == 0 || total.isMeta() || !total.detached().item().equals(0), "the weights add up to zero");
  const Tensor centred = ops::sub(rows, ops::div(ops::sum(ops::mul(rows, weights), IntList{1}, true), total));
  const Tensor lostPerCorrection =
      reliabilities.defined() ? ops::div(ops::sum(ops::mul(weights, reliabilities)), total) : Tensor::wrap(1);
  const Tensor freedom = ops::clamp_min(ops::sub(total, lostPerCorrection, correction), 0);
  return ops::squeeze(ops::div(ops::mm(centred, ops::t(ops::conj(ops::mul(centred, weights)))), freedom));
}

Tensor corrcoef(const Tensor& self) {
  const Tensor covariances = ops::cov(self);
  if (covariances.dim() == 0) return ops::div(covariances, covariances);
  const Tensor deviations = ops::sqrt(castTo(ops::diagonal(covariances), realTypeOf(covariances.dtype())));
  const Tensor ratios = ops::div(ops::div(covariances, ops::unsqueeze(deviations, 1)), deviations);
  // Rounding can carry a ratio past 1.
  if (!isComplex(ratios.dtype())) return ops::clamp(ratios, Scalar(-1), Scalar(1));
  return ops::view_as_complex(ops::clamp(ops::view_as_real(ratios), Scalar(-1), Scalar(1)));
}

}  // namespace tw::impl
