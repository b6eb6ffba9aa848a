#include "ops/optimizers.h"

#include <array>
#include <cmath>

#include "kernels/parallel.h"
#include "ops/support/copy.h"
#include "ops/support/vector_loop.h"

namespace tw::impl {
namespace {

using kernels::Index;

constexpr Index kRun = 1024;

/// A parameter, and then up to three parts of its state.
template <typename T>
using Operands = std::array<T, 4>;

struct Descent {
  double weightDecay;
  bool maximizes;
};

/// The means of a dead unit decay for ever, and arithmetic on subnormal numbers is a hundred times slower.
template <typename T>
[[gnu::always_inline]] inline T flushed(T value) {
  return std::abs(value) < std::numeric_limits<T>::min() ? T(0) : value;
}

/// Calls `rule(count, gradient, operands...)` on runs that stay in cache, with sign and decay in the gradient.
template <typename T, typename Rule>
void applyInRuns(const Operands<Tensor>& operands, const Tensor& grad, Descent descent, const Rule& rule) {
  constexpr double kCostPerElement = 24;
  Operands<T*> starts{};
  std::ranges::transform(operands, starts.begin(), &Tensor::optionalData<T>);
  const T* const gradients = grad.data<T>();
  const auto total = toIndex(grad.numel());
  const T sign = descent.maximizes ? -1 : 1;
  const auto decay = static_cast<T>(descent.weightDecay);
  kernels::parallelFor((total + kRun - 1) / kRun, kRun * kCostPerElement, [&](Index begin, Index end, int /*thread*/) {
    std::array<T, kRun> buffer;
    for (Index offset = begin * kRun; offset < std::min(end * kRun, total); offset += kRun) {
      const Index count = std::min(kRun, total - offset);
      const auto at = [&](std::size_t i) { return starts[i] ? starts[i] + offset : nullptr; };
      const T* gradient = gradients + offset;
      T* const adjusted = buffer.data();
      if (decay != 0) {
        vectorLoop(count, [=, param = at(0)](auto i) { adjusted[i] = sign * gradient[i] + decay * param[i]; });
      } else if (sign < 0) {
        vectorLoop(count, [=](auto i) { adjusted[i] = -gradient[i]; });
      }
      rule(count, decay != 0 || sign < 0 ? adjusted : gradient, at(0), at(1), at(2), at(3));
    }
  });
}

/// Contiguous floats or doubles. The parts of a complex number are optimized apart.
Tensor asReals(const Tensor& tensor) {
  if (!tensor.defined()) return tensor;
  Tensor wide = contiguousAs(tensor, tensor.itemSize() < 4 ? ScalarType::Float : tensor.dtype());
  if (!isComplex(wide.dtype())) return wide;
  const ScalarType part = wide.itemSize() == 8 ? ScalarType::Float : ScalarType::Double;
  return wide.view({{2 * wide.numel()}, {1}, 2 * wide.storageOffset()}, part);
}

void checkOperands(const Operands<Tensor>& operands, const Tensor& grad) {
  TW_CHECK_AS(Type, isFloating(grad.dtype()) || isComplex(grad.dtype()), "cannot optimize with the gradient {}", grad);
  for (const Tensor& operand : operands) {
    if (!operand.defined()) continue;
    TW_CHECK(operand.sizes() == grad.sizes() && operand.dtype() == grad.dtype(),
             "expected the parameter and its state to be like the gradient {}, but got {}", grad, operand);
    checkDestination(operand, grad.sizes(), grad.dtype());
  }
}

/// `makeRule(zero)` gives the rule for the type of `zero`.
template <typename MakeRule>
void update(const Operands<Tensor>& operands, const Tensor& grad, Descent descent, MakeRule makeRule) {
  checkOperands(operands, grad);
  if (!grad.hasValues()) return;
  Operands<Tensor> reals;
  std::ranges::transform(operands, reals.begin(), asReals);
  const Tensor gradient = asReals(grad);
  if (gradient.dtype() == ScalarType::Float) {
    applyInRuns<float>(reals, gradient, descent, makeRule(0.0F));
  } else {
    applyInRuns<double>(reals, gradient, descent, makeRule(0.0));
  }
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (!reals[i].defined() || reals[i].sharesStorage(operands[i])) continue;
    const ScalarType dtype = isComplex(grad.dtype()) ? grad.dtype() : reals[i].dtype();
    copyInto(operands[i], reals[i].view(TensorGeometry(grad.sizes()), dtype));
  }
}

/// Counts a step, and gives its number.
double advance(const Tensor& step) {
  if (step.isMeta()) return 1;
  const double number = step.item().toDouble() + 1;
  fill(step, number);
  return number;
}

}  // namespace

void sgd_step(const Tensor& param, const Tensor& grad, const Tensor& momentumBuffer, double lr, double weightDecay,
              bool maximize, double momentum, double dampening, bool nesterov) {
  update({param, momentumBuffer}, grad, {weightDecay, maximize}, [&]<typename T>(T /*zero*/) {
    return [rate = T(lr), kept = T(momentum), added = T(1 - dampening), nesterov](Index count, const T* g, T* p,
                                                                                  T* velocity, T*, T*) {
      if (!velocity) return vectorLoop(count, [=](auto i) { p[i] -= rate * g[i]; });
      vectorLoop(count, [=](auto i) {
        velocity[i] = flushed(kept * velocity[i] + added * g[i]);
        p[i] -= rate * (nesterov ? g[i] + kept * velocity[i] : velocity[i]);
      });
    };
  });
}

void adam_step(const Tensor& param, const Tensor& grad, const Tensor& step, const Tensor& expAvg,
               const Tensor& expAvgSq, const Tensor& maxExpAvgSq, double lr, double weightDecay, bool maximize,
               double beta1, double beta2, double eps, bool decoupledWeightDecay) {
  const Descent descent{decoupledWeightDecay ? 0 : weightDecay, maximize};
  const double shrinking = decoupledWeightDecay ? 1 - lr * weightDecay : 1;
  const double number = advance(step);
  update({param, expAvg, expAvgSq, maxExpAvgSq}, grad, descent, [&]<typename T>(T /*zero*/) {
    // Both means start at zero, which their corrections make up for.
    return [rate = T(lr / (1 - std::pow(beta1, number))), correction = T(1 / std::sqrt(1 - std::pow(beta2, number))),
            pull = T(1 - beta1), kept = T(beta2), added = T(1 - beta2), floor = T(eps),
            shrink = T(shrinking)](Index count, const T* g, T* p, T* mean, T* square, T* peak) {
      vectorLoop(count, [=](auto i) {
        mean[i] = flushed(mean[i] + pull * (g[i] - mean[i]));
        square[i] = flushed(kept * square[i] + added * g[i] * g[i]);
      });
      if (peak) vectorLoop(count, [=](auto i) { peak[i] = peak[i] > square[i] ? peak[i] : square[i]; });
      vectorLoop(count, [=, spread = peak ? peak : square](auto i) {
        p[i] = shrink * p[i] - rate * mean[i] / (std::sqrt(spread[i]) * correction + floor);
      });
    };
  });
}

void rmsprop_step(const Tensor& param, const Tensor& grad, const Tensor& step, const Tensor& squareAvg,
                  const Tensor& momentumBuffer, const Tensor& gradAvg, double lr, double weightDecay, bool maximize,
                  double alpha, double eps, double momentum) {
  advance(step);
  update({param, squareAvg, momentumBuffer, gradAvg}, grad, {weightDecay, maximize}, [&]<typename T>(T /*zero*/) {
    return [rate = T(lr), kept = T(alpha), added = T(1 - alpha), floor = T(eps), inertia = T(momentum)](
               Index count, const T* g, T* p, T* square, T* velocity, T* mean) {
      std::array<T, kRun> buffer;
      T* const change = buffer.data();
      vectorLoop(count, [=](auto i) { change[i] = square[i] = flushed(kept * square[i] + added * g[i] * g[i]); });
      if (mean) {
        vectorLoop(count, [=](auto i) {
          mean[i] = flushed(mean[i] + added * (g[i] - mean[i]));
          change[i] -= mean[i] * mean[i];
        });
      }
      vectorLoop(count, [=](auto i) { change[i] = g[i] / (std::sqrt(change[i]) + floor); });
      if (velocity)
        vectorLoop(count, [=](auto i) { change[i] = velocity[i] = flushed(inertia * velocity[i] + change[i]); });
      vectorLoop(count, [=](auto i) { p[i] -= rate * change[i]; });
    };
  });
}

}  // namespace tw::impl
