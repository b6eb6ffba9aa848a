#include "ops/loss.h"

#include <numbers>

#include "core/tensor_arg.h"
#include "ops/activation.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/conversion.h"
#include "ops/elementary.h"
#include "ops/indexing.h"
#include "ops/probability.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/support/losses.h"
#include "ops/support/promotion.h"
#include "ops/support/shapes.h"
#include "ops/vector_norm.h"

namespace tw::impl {
namespace {

Tensor positivePart(const Tensor& tensor) { return ops::clamp_min(tensor, 0); }

Tensor weighted(const Tensor& losses, const Tensor& weight) {
  return weight.defined() ? ops::mul(losses, ops::expand(weight, losses.sizes())) : losses;
}

/// Reduces to the dtype that the two promote to, which must be a floating-point one.
Tensor reduceFor(const Tensor& self, const Tensor& target, const Tensor& losses, Int reduction) {
  const ScalarType dtype = resultType(self, target);
  TW_CHECK_AS(NotSupported, isFloating(dtype), "{} is not supported: a floating-point dtype is needed", dtype);
  return reduceLosses(losses, reduction, dtype);
}

Tensor difference(const Tensor& self, const Tensor& target) { return ops::sub(widened(self), widened(target)); }

/// Half the square up to `limit`, and from there on a straight line.
Tensor huberCurve(const Tensor& self, const Tensor& target, double limit) {
  const Tensor distance = ops::abs(difference(self, target));
  const Tensor curved = ops::clamp_max(distance, limit);
  return ops::mul(curved, ops::sub(distance, curved, 0.5));
}

void checkSameRank(const Tensor& first, const Tensor& second, const Tensor& third) {
  TW_CHECK(first.dim() == second.dim() && first.dim() == third.dim(),
           "expected the same number of dimensions, but got {}, {} and {}", first, second, third);
}

/// The value where `mask` holds, and zero elsewhere.
Tensor only(const Tensor& mask, const Tensor& values) { return ops::where(mask, values, Scalar(0)); }

}  // namespace

Tensor l1_loss(const Tensor& self, const Tensor& target, Int reduction) {
  return reduceLosses(ops::abs(ops::sub(self, target)), reduction);
}

Tensor mse_loss(const Tensor& self, const Tensor& target, Int reduction) {
  return reduceFor(self, target, ops::square(difference(self, target)), reduction);
}

Tensor huber_loss(const Tensor& self, const Tensor& target, Int reduction, double delta) {
  TW_CHECK(delta > 0, "expected 'delta' to be positive, but got {}", delta);
  return reduceFor(self, target, huberCurve(self, target, delta), reduction);
}

Tensor smooth_l1_loss(const Tensor& self, const Tensor& target, Int reduction, double beta) {
  TW_CHECK(beta >= 0, "expected 'beta' not to be negative, but got {}", beta);
  if (beta == 0) return ops::l1_loss(self, target, reduction);
  return reduceFor(self, target, ops::div(huberCurve(self, target, beta), beta), reduction);
}

Tensor binary_cross_entropy(const Tensor& self, const Tensor& target, const Tensor& weight, Int reduction) {
  const TensorArg targetArg(target, "target", 2);
  checkSameDtype(targetArg, {self, "self", 1});
  checkNumel(targetArg, self.numel());
  const Tensor predicted = widened(self);
  const Tensor actual = ops::reshape(widened(target), self.sizes());
  for (const Tensor& values : {predicted, actual}) {
    TW_CHECK(values.isMeta() || ops::equal(values, ops::clamp(values, Scalar(0), Scalar(1))),
             "the input and the target must lie between 0 and 1");
  }
  constexpr double kLeastLogarithm = -100;
  const Tensor ofAbsent =
      ops::mul(ops::sub(actual, 1), ops::clamp_min(ops::log1p(ops::neg(predicted)), kLeastLogarithm));
  const Tensor losses = ops::sub(ofAbsent, ops::mul(actual, ops::clamp_min(ops::log(predicted), kLeastLogarithm)));
  return reduceFor(self, target, weighted(losses, weight), reduction);
}

Tensor binary_cross_entropy_with_logits(const Tensor& self, const Tensor& target, const Tensor& weight,
                                        const Tensor& positiveWeight, Int reduction) {
  const Tensor logits = widened(self);
  const Tensor actual = widened(target);
  Tensor logarithm = ops::log_sigmoid(logits);
  if (positiveWeight.defined())
    logarithm = weighted(logarithm, ops::add(ops::mul(ops::sub(widened(positiveWeight), 1), actual), 1));
  const Tensor losses = ops::sub(ops::mul(ops::rsub(actual, 1), logits), logarithm);
  checkFloating({target, "target", 2});
  return reduceLosses(weighted(losses, weight), reduction, target.dtype());
}

Tensor soft_margin_loss(const Tensor& self, const Tensor& target, Int reduction) {
  return reduceFor(self, self, ops::log1p(ops::exp(weighted(ops::neg(self), target))), reduction);
}

Tensor kl_div(const Tensor& self, const Tensor& target, Int reduction, bool isLogTarget) {
  checkFloating({self, "self", 1});
  checkFloating({target, "target", 2});
  return reduceLosses(isLogTarget ? ops::mul(ops::exp(target), ops::sub(target, self))
                                  : ops::sub(ops::xlogy(target, target), ops::mul(target, self)),
                      reduction);
}

Tensor poisson_nll_loss(const Tensor& input, const Tensor& target, bool isLogInput, bool isFull, double eps,
                        Int reduction) {
  Tensor losses = isLogInput ? ops::sub(ops::exp(input), ops::mul(target, input))
                             : ops::sub(input, ops::mul(target, ops::log(ops::add(input, eps))));
  if (isFull) {
    const Tensor stirling = ops::add(ops::sub(ops::mul(target, ops::log(target)), target),
                                     ops::mul(ops::log(ops::mul(target, 2 * std::numbers::pi)), 0.5));
    losses = ops::add(losses, ops::masked_fill(stirling, ops::le(target, 1), 0));
  }
  return reduceLosses(losses, reduction);
}

Tensor hinge_embedding_loss(const Tensor& self, const Tensor& target, double margin, Int reduction) {
  return reduceLosses(
      ops::add(only(ops::ne(target, 1), positivePart(ops::rsub(self, margin))), only(ops::ne(target, -1), self)),
      reduction);
}

Tensor margin_ranking_loss(const Tensor& first, const Tensor& second, const Tensor& target, double margin,
                           Int reduction) {
  checkSameRank(first, second, target);
  return reduceLosses(positivePart(ops::add(ops::mul(ops::neg(target), ops::sub(first, second)), margin)), reduction);
}

Tensor cosine_embedding_loss(const Tensor& first, const Tensor& second, const Tensor& target, double margin,
                             Int reduction) {
  checkDimRange(TensorArg(target, "target", 3), 0, 1);
  checkDim(TensorArg(first, "input1", 1), target.dim() + 1);
  checkDim(TensorArg(second, "input2", 2), target.dim() + 1);
  const auto dot = [](const Tensor& a, const Tensor& b) { return ops::sum(ops::mul(a, b), IntList{-1}); };
  constexpr double kLeastSquare = 1e-12;
  const Tensor squares =
      ops::mul(ops::add(dot(first, first), kLeastSquare), ops::add(dot(second, second), kLeastSquare));
  const Tensor cosine = ops::div(dot(first, second), ops::sqrt(squares));
  return reduceLosses(ops::add(only(ops::eq(target, 1), ops::rsub(cosine, 1)),
                               only(ops::eq(target, -1), positivePart(ops::sub(cosine, margin)))),
                      reduction);
}

Tensor triplet_margin_loss(const Tensor& anchor, const Tensor& positive, const Tensor& negative, double margin,
                           double p, double eps, bool swaps, Int reduction) {
  checkSameRank(anchor, positive, negative);
  TW_CHECK(margin > 0, "expected 'margin' to be positive, but got {}", margin);
  Tensor apart = ops::pairwise_distance(anchor, negative, p, eps);
  if (swaps) apart = ops::minimum(apart, ops::pairwise_distance(positive, negative, p, eps));
  const Tensor together = ops::pairwise_distance(anchor, positive, p, eps);
  return reduceLosses(positivePart(ops::sub(ops::add(together, margin), apart)), reduction);
}

Tensor pairwise_distance(const Tensor& first, const Tensor& second, double p, double eps, bool keepdim) {
  return ops::linalg_vector_norm(ops::add(ops::sub(first, second), eps), p, IntList{-1}, keepdim);
}

Tensor cosine_similarity(const Tensor& first, const Tensor& second, Int dim, double eps) {
  TW_CHECK(eps >= 0, "expected 'eps' not to be negative, but got {}", eps);
  const ScalarType dtype = resultType(first, second);
  TW_CHECK(isFloating(dtype), "expected floating-point tensors, but got {} and {}", first, second);
  const Shape sizes = broadcastSizes(first.sizes(), second.sizes());
  const auto direction = [&](const Tensor& tensor) {
    const Tensor vectors = ops::expand(ops::to(tensor, dtype), sizes);
    return ops::div(vectors, ops::clamp_min(ops::linalg_vector_norm(vectors, 2, IntList{dim}, true), eps));
  };
  return ops::sum(ops::mul(direction(first), direction(second)), IntList{dim});
}

}  // namespace tw::impl
