#include "ops/classification.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "ops/activation.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/indexing.h"
#include "ops/joining.h"
#include "ops/logic.h"
#include "ops/matmul.h"
#include "ops/normalization.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/scan.h"
#include "ops/scattering.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"
#include "ops/support/losses.h"

namespace tw::impl {
namespace {

using TensorPair = std::tuple<Tensor, Tensor>;

/// Scores are (class), or (batch, class, ...).
Int classDimOf(const Tensor& scores) {
  checkDimRange(TensorArg(scores, "self", 1), 1, kMaxDimensions);
  checkFloating({scores, "self", 1});
  return scores.dim() == 1 ? 0 : 1;
}

void checkClassWeight(const Tensor& weight, const Tensor& scores) {
  const TensorArg arg(weight, "weight", 3);
  if (weight.defined()) checkSize(arg, {scores.size(classDimOf(scores))});
  checkSameDtype(arg, {scores, "self", 1});
}

/// Times the weight of each class, if there is one.
Tensor weighClasses(const Tensor& scores, const Tensor& weight) {
  checkClassWeight(weight, scores);
  if (!weight.defined()) return scores;
  return ops::mul(scores,
                  ops::reshape(weight, withSize(Shape(scores.dim() - classDimOf(scores), 1), 0, weight.size(0))));
}

/// Each target's score. The class dimension is kept.
Tensor scoresOf(const Tensor& scores, const Tensor& classes) {
  const Int dim = classDimOf(scores);
  return ops::gather(scores, dim, ops::reshape(classes, withSize(scores.sizes(), dim, 1)));
}

Tensor weightsOf(const Tensor& weight, const Tensor& classes) {
  return ops::view(ops::index_select(weight, 0, ops::flatten(classes)), classes.sizes());
}

/// The samples of a margin loss as rows.
Tensor marginRows(const Tensor& self) {
  checkDimRange(TensorArg(self, "self", 1), 0, 2);
  checkFloating({self, "self", 1});
  TW_CHECK(sizeOrOne(self, -1) > 0, "{} has no classes", self);
  return ops::reshape(widened(self), {self.dim() == 2 ? self.size(0) : 1, sizeOrOne(self, -1)});
}

/// The cross entropy of each row of a linear layer's logits, which exist only `chunk` rows at a time.
Tensor linearLosses(const Tensor& input, const Tensor& matrix, const Tensor& target, const Tensor& bias,
                    const Tensor& weight, Int ignoredClass, Int chunk) {
  checkDim(TensorArg(input, "input", 1), 2);
  const TensorArg targetArg(target, "target", 3);
  checkSize(targetArg, isFloating(target.dtype()) ? Shape{input.size(0), matrix.size(0)} : Shape{input.size(0)});
  const Tensor wideMatrix = widened(matrix);
  const std::vector<Tensor> classes = ops::split(target, chunk);
  const Tensor fixedWeight = weight.defined() ? ops::detach(weight) : weight;
  std::vector<Tensor> losses;
  for (const Tensor& rows : ops::split(input, chunk)) {
    const Tensor logits = ops::linear(widened(rows), wideMatrix, widened(bias));
    losses.push_back(ops::cross_entropy_loss(logits, classes[losses.size()], fixedWeight,
                                             static_cast<Int>(LossReduction::None),
                                             isFloating(target.dtype()) ? -1 : ignoredClass));
  }
  return ops::cat(losses);
}

}  // namespace

TensorPair nll_loss_forward(const Tensor& self, const Tensor& target, const Tensor& weight, Int reduction,
                            Int ignoredClass) {
  const Int dim = classDimOf(self);
  checkClassWeight(weight, self);
  const TensorArg targetArg(target, "target", 2);
  checkDtype(targetArg, {ScalarType::Long, ScalarType::Byte});
  Shape sizes(self.sizes());
  sizes.eraseAt(dim);
  if (self.dim() > 1 || target.sizes() != IntList{1}) checkSize(targetArg, sizes);

  const Tensor given = ops::reshape(ops::to(target, ScalarType::Long), sizes);
  const Tensor isIgnored = ops::eq(given, ignoredClass);
  const Tensor classes = ops::masked_fill(given, isIgnored, 0);
  const Tensor scores = widened(ops::squeeze(scoresOf(self, classes), dim));
  const Tensor weights = weight.defined() ? widened(weightsOf(weight, classes)) : ops::ones_like(scores);
  const Tensor losses = ops::masked_fill(ops::neg(ops::mul(scores, weights)), isIgnored, 0);
  const LossReduction kind = lossReduction(reduction);
  if (kind == LossReduction::None && self.dim() > 1)
    return {ops::to(losses, self.dtype()), ops::zeros({}, self.dtype())};
  const Tensor total = ops::sum(ops::masked_fill(weights, isIgnored, 0));
  const Tensor sum = ops::sum(losses);
  return {ops::to(kind == LossReduction::Mean ? ops::div(sum, total) : sum, self.dtype()),
          ops::to(total, self.dtype())};
}

Tensor nll_loss_nd(const Tensor& self, const Tensor& target, const Tensor& weight, Int reduction, Int ignoredClass) {
  return std::get<0>(ops::nll_loss_forward(self, target, weight, reduction, ignoredClass));
}

Tensor cross_entropy_loss(const Tensor& self, const Tensor& target, const Tensor& weight, Int reduction,
                          Int ignoredClass, double smoothing) {
  TW_CHECK(smoothing >= 0 && smoothing <= 1, "expected 'label_smoothing' to lie between 0 and 1, but got {}",
           smoothing);
  const Int dim = classDimOf(self);
  const double share = smoothing / static_cast<double>(self.size(dim));
  const Tensor logarithms = ops::log_softmax(widened(self), dim);
  const Tensor weights = widened(weight);
  const auto lossAgainstAll = [&](const Tensor& terms) {
    return ops::neg(ops::sum(weighClasses(terms, weights), IntList{dim}));
  };

  if (self.sizes() == target.sizes()) {
    checkFloating({target, "target", 2});
    TW_CHECK(ignoredClass < 0, "'ignore_index' cannot apply to probabilities");
    const Tensor smoothed = smoothing > 0 ? ops::add(ops::mul(widened(target), 1 - smoothing), share) : target;
    return reduceLosses(lossAgainstAll(ops::mul(logarithms, smoothed)), reduction, resultType(self, target));
  }
  const auto [loss, totalWeight] = ops::nll_loss_forward(logarithms, target, weights, reduction, ignoredClass);
  if (smoothing == 0) return ops::to(loss, self.dtype());
  Tensor spread = lossAgainstAll(logarithms);
  spread = ops::masked_fill(spread, ops::eq(ops::reshape(target, spread.sizes()), ignoredClass), 0);
  if (lossReduction(reduction) != LossReduction::None) spread = ops::sum(spread);
  if (lossReduction(reduction) == LossReduction::Mean) spread = ops::div(spread, totalWeight);
  return ops::to(ops::add(ops::mul(loss, 1 - smoothing), spread, share), self.dtype());
}

std::tuple<Tensor, Tensor, Tensor, Tensor> internal_linear_cross_entropy_batch_chunked(
    const Tensor& input, const Tensor& matrix, const Tensor& target, const Tensor& bias, const Tensor& weight,
    std::string_view reduction, Int ignoredClass, double smoothing, Int chunk, std::string_view /*policy*/,
    ScalarType /*accumulator*/, bool /*retainsGraph*/, bool ofInput, bool ofMatrix, bool ofBias) {
  TW_CHECK(reduction == "mean" || reduction == "sum", "expected 'reduction' to be 'mean' or 'sum', but got '{}'",
           reduction);
  TW_CHECK_AS(NotSupported, smoothing == 0 && !ofInput && !ofMatrix && !ofBias,
              "label smoothing and gradients are not supported");
  Tensor loss = ops::sum(linearLosses(input, matrix, target, bias, weight, ignoredClass, chunk));
  if (reduction == "mean" && isFloating(target.dtype())) {
    loss = ops::div(loss, Scalar(input.size(0)));
  } else if (reduction == "mean") {
    const Tensor counts = ops::ne(target, ignoredClass);
    loss = ops::div(
        loss,
        ops::sum(weight.defined() ? ops::mul(weightsOf(widened(weight), ops::mul(target, counts)), counts) : counts));
  }
  const ScalarType dtype = input.dtype();
  return {ops::to(loss, dtype), Tensor::empty({0, 0}, dtype), Tensor::empty({0, 0}, dtype), Tensor::empty({0}, dtype)};
}

Tensor internal_linear_cross_entropy_batch_chunked_no_reduction(const Tensor& input, const Tensor& matrix,
                                                                const Tensor& target, const Tensor& bias,
                                                                const Tensor& weight, Int ignoredClass, Int chunk,
                                                                std::string_view /*policy*/,
                                                                ScalarType /*accumulator*/) {
  return ops::to(linearLosses(input, matrix, target, bias, weight, ignoredClass, chunk), input.dtype());
}

Tensor multi_margin_loss(const Tensor& self, const Tensor& target, const Scalar& p, const Scalar& margin,
                         const Tensor& weight, Int reduction) {
  TW_CHECK(p.equals(1) || p.equals(2), "expected 'p' to be 1 or 2, but got {}", p.toDouble());
  const Tensor rows = marginRows(self);
  const TensorArg targetArg(target, "target", 2);
  checkDimRange(targetArg, 0, 1);
  checkNumel(targetArg, rows.size(0));
  checkDtype(targetArg, {ScalarType::Long});
  checkClassWeight(widened(weight), rows);
  const Tensor classes = ops::reshape(target, {rows.size(0), 1});
  Tensor terms = ops::pow(ops::relu(ops::add(ops::rsub(scoresOf(rows, classes), margin), rows)), p);
  if (weight.defined()) terms = ops::mul(terms, weightsOf(weight, classes));
  const Tensor losses = ops::mean(ops::masked_fill(terms, ops::eq(ops::arange(rows.size(1)), classes), 0), IntList{1});
  return reduceLosses(ops::reshape(losses, target.sizes()), reduction, self.dtype());
}

TensorPair multilabel_margin_loss_forward(const Tensor& self, const Tensor& target, Int reduction) {
  const Tensor rows = marginRows(self);
  const TensorArg targetArg(target, "target", 2);
  checkDtype(targetArg, {ScalarType::Long});
  checkDimRange(targetArg, self.dim() == 2 ? 2 : 0, std::max<Int>(self.dim(), 1));
  if (self.dim() == 2) checkSize(targetArg, self.sizes());
  checkNumel(targetArg, self.numel());

  // A row lists its classes up to its first negative entry.
  Tensor lists = ops::reshape(target, rows.sizes());
  const Tensor isPastEnd = ops::gt(ops::cumsum(ops::lt(lists, 0), 1), 0);
  lists = ops::masked_fill(lists, isPastEnd, 0);
  const Tensor isListed = ops::to(ops::logical_not(isPastEnd), rows.dtype());
  const Tensor isTarget = ops::gt(ops::scatter_add(ops::zeros_like(rows), 1, lists, isListed), 0);
  const Tensor scores = ops::gather(rows, 1, lists);
  Tensor losses = ops::zeros({rows.size(0)}, rows.dtype());
  for (Int i = 0; losses.hasValues() && i < rows.size(1); ++i) {
    const Tensor hasEnded = ops::narrow(isPastEnd, 1, i, 1);
    if (ops::all(hasEnded, 0).item().to<bool>()) break;
    const Tensor terms = ops::relu(ops::add(ops::rsub(ops::narrow(scores, 1, i, 1), 1), rows));
    losses = ops::add(losses, ops::mean(ops::masked_fill(terms, ops::logical_or(isTarget, hasEnded), 0), IntList{1}));
  }
  return {reduceLosses(self.dim() == 2 ? losses : ops::squeeze(losses, 0), reduction, self.dtype()),
          ops::reshape(ops::to(isTarget, self.dtype()), target.sizes())};
}

Tensor multilabel_margin_loss(const Tensor& self, const Tensor& target, Int reduction) {
  return std::get<0>(ops::multilabel_margin_loss_forward(self, target, reduction));
}

}  // namespace tw::impl
