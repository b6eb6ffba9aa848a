#include "ops/ctc.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "kernels/parallel.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/creation.h"
#include "ops/reshaping.h"
#include "ops/support/copy.h"
#include "ops/support/integers.h"
#include "ops/support/losses.h"

namespace tw::impl {
namespace {

using TensorPair = std::tuple<Tensor, Tensor>;

constexpr double kImpossible = -std::numeric_limits<double>::infinity();

double logSum(double a, double b, double c = kImpossible) {
  const double largest = std::max({a, b, c});
  if (largest == kImpossible) return a + b + c;
  return largest + std::log(std::exp(a - largest) + std::exp(b - largest) + std::exp(c - largest));
}

/// The forward pass of Graves et al. for one sequence. States alternate between a blank and a label, and `paths` gets,
/// for each step, the log-probability of having reached each. Gives that of having reached the end.
double sumPaths(const double* scores, Index classes, Index steps, IntList labels, Int blank, double* paths,
                Index width) {
  const Index states = 2 * std::ssize(labels) + 1;
  if (steps == 0) return labels.empty() ? 0 : kImpossible;
  paths[0] = scores[blank];
  if (states > 1) paths[1] = scores[labels[0]];
  for (Index step = 1; step < steps; ++step) {
    const double* const before = paths;
    paths += width;
    scores += classes;
    for (Index state = 0; state < states; ++state) {
      const Int label = state % 2 == 1 ? labels[state / 2] : blank;
      const bool skipsBlank = state % 2 == 1 && state > 1 && labels[state / 2 - 1] != label;
      paths[state] = scores[label] + logSum(before[state], state > 0 ? before[state - 1] : kImpossible,
                                            skipsBlank ? before[state - 2] : kImpossible);
    }
  }
  return logSum(paths[states - 1], states > 1 ? paths[states - 2] : kImpossible);
}

}  // namespace

TensorPair internal_ctc_loss(const Tensor& logProbabilities, const Tensor& targets, IntList inputLengths,
                             IntList targetLengths, Int blank, bool /*zeroesInfinity*/) {
  const TensorArg scoresArg(logProbabilities, "log_probs", 1);
  const TensorArg targetsArg(targets, "targets", 2);
  checkDim(scoresArg, 3);
  checkFloating(scoresArg);
  checkDimRange(targetsArg, 1, 2);
  const Int steps = logProbabilities.size(0);
  const Int batch = logProbabilities.size(1);
  const Int classes = logProbabilities.size(2);
  TW_CHECK(logProbabilities.numel() > 0, "{} is empty", scoresArg);
  TW_CHECK(std::ssize(inputLengths) == batch && std::ssize(targetLengths) == batch, "expected {} lengths of each kind",
           batch);
  if (targets.dim() == 2) checkSize(targetsArg, 0, batch);
  const auto checkClass = [&](Int label) {
    TW_CHECK_AS(Range, label >= 0 && label < classes, "{} is not one of the {} classes", label, classes);
  };
  checkClass(blank);

  // Targets are either padded rows, or joined end to end.
  const Tensor allLabels = readableIntegers(targetsArg);
  std::vector<IntList> labels;
  Int start = 0;
  for (Int i = 0; i < batch; ++i) {
    TW_CHECK(inputLengths[i] >= 0 && inputLengths[i] <= steps, "an input length of {} does not fit {} steps",
             inputLengths[i], steps);
    const Int room = targets.dim() == 2 ? targets.size(1) : targets.size(0) - start;
    TW_CHECK(targetLengths[i] >= 0 && targetLengths[i] <= room, "the target lengths {} do not fit {}", targetLengths,
             targets);
    labels.emplace_back(allLabels.data<Int>() + start, targetLengths[i]);
    std::ranges::for_each(labels.back(), checkClass);
    start += targets.dim() == 2 ? room : targetLengths[i];
  }
  checkNumel(targetsArg, start);

  const Tensor scores = contiguousAs(ops::transpose(logProbabilities, 0, 1), ScalarType::Double);
  const Tensor paths =
      ops::full({batch, steps, 2 * std::ranges::max(targetLengths) + 1}, kImpossible, ScalarType::Double);
  const Tensor losses = Tensor::empty({batch}, ScalarType::Double);
  const Index count = losses.hasValues() ? toIndex(batch) : 0;
  kernels::parallelFor(count, 200.0 * static_cast<double>(paths.stride(0)), [&](Index begin, Index end, int) {
    for (Index i = begin; i < end; ++i) {
      losses.data<double>()[i] =
          -sumPaths(scores.data<double>() + i * steps * classes, toIndex(classes), toIndex(inputLengths[i]), labels[i],
                    blank, paths.data<double>() + i * paths.stride(0), toIndex(paths.size(2)));
    }
  });
  return {castTo(losses, logProbabilities.dtype()), castTo(paths, logProbabilities.dtype())};
}

TensorPair internal_ctc_loss(const Tensor& logProbabilities, const Tensor& targets, const Tensor& inputLengths,
                             const Tensor& targetLengths, Int blank, bool zeroesInfinity) {
  return ops::internal_ctc_loss(logProbabilities, targets, integersOf({inputLengths, "input_lengths", 3}),
                                integersOf({targetLengths, "target_lengths", 4}), blank, zeroesInfinity);
}

Tensor ctc_loss(const Tensor& logProbabilities, const Tensor& targets, IntList inputLengths, IntList targetLengths,
                Int blank, Int reduction, bool zeroesInfinity) {
  const bool isBatch = logProbabilities.dim() != 2;
  Tensor losses = std::get<0>(ops::internal_ctc_loss(isBatch ? logProbabilities : ops::unsqueeze(logProbabilities, 1),
                                                     targets, inputLengths, targetLengths, blank, zeroesInfinity));
  if (zeroesInfinity) losses = ops::masked_fill(losses, ops::eq(losses, -kImpossible), 0);
  if (lossReduction(reduction) == LossReduction::Mean) {
    const Tensor lengths = Tensor::empty(losses.sizes(), ScalarType::Long);
    if (lengths.hasValues()) std::ranges::copy(targetLengths, lengths.data<Int>());
    losses = ops::div(losses, ops::clamp_min(lengths, 1));
  }
  return reduceLosses(isBatch ? losses : ops::squeeze(losses, 0), reduction);
}

Tensor ctc_loss(const Tensor& logProbabilities, const Tensor& targets, const Tensor& inputLengths,
                const Tensor& targetLengths, Int blank, Int reduction, bool zeroesInfinity) {
  return ops::ctc_loss(logProbabilities, targets, integersOf({inputLengths, "input_lengths", 3}),
                       integersOf({targetLengths, "target_lengths", 4}), blank, reduction, zeroesInfinity);
}

}  // namespace tw::impl
