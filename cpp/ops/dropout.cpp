#include "ops/dropout.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "ops/activation.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/distributions.h"
#include "ops/random.h"
#include "ops/reduction.h"
#include "ops/scattering.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

enum class Unit : std::uint8_t { Element, Channel };
enum class Dropped : std::uint8_t { ToZero, ToSeluFloor };

Tensor emptyMask(const Tensor& input, Unit unit) {
  const ScalarType dtype = realTypeOf(input.dtype());
  if (unit == Unit::Element) return ops::empty_like(input, dtype);
  checkDimRange(TensorArg(input, "input", 1), 2, kMaxDimensions);
  Shape sizes(input.sizes().first(2));
  sizes.resize(input.dim(), 1);
  return Tensor::empty(sizes, dtype);
}

Tensor drop(const Tensor& input, double p, bool trains, Unit unit, Dropped dropped) {
  TW_CHECK(p >= 0 && p <= 1, "the probability must lie between 0 and 1, but got {}", p);
  if (!trains || p == 0 || input.numel() == 0) return input;
  if (p == 1) return ops::mul(input, Scalar(false));
  if (!isComplex(input.dtype())) checkFloating({input, "input", 1});
  const Tensor kept = ops::bernoulli_(emptyMask(input, unit), 1 - p);
  if (dropped == Dropped::ToZero) return ops::mul(input, ops::div_(kept, Scalar(1 - p)));

  constexpr double kSeluDepth = 1.7580993408473766;  // How far below zero selu levels off.
  const double scale = 1 / std::sqrt((kSeluDepth * kSeluDepth * p + 1) * (1 - p));
  const Tensor shift =
      ops::add(ops::mul(ops::sub(kept, Scalar(1)), Scalar(kSeluDepth * scale)), Scalar(kSeluDepth * scale * p));
  return ops::add(ops::mul(input, ops::mul(kept, Scalar(scale))), shift);
}

}  // namespace

Tensor dropout(const Tensor& input, double p, bool trains) {
  return drop(input, p, trains, Unit::Element, Dropped::ToZero);
}

Tensor feature_dropout(const Tensor& input, double p, bool trains) {
  return drop(input, p, trains, Unit::Channel, Dropped::ToZero);
}

Tensor alpha_dropout(const Tensor& input, double p, bool trains) {
  return drop(input, p, trains, Unit::Element, Dropped::ToSeluFloor);
}

Tensor feature_alpha_dropout(const Tensor& input, double p, bool trains) {
  return drop(input, p, trains, Unit::Channel, Dropped::ToSeluFloor);
}

std::tuple<Tensor, Tensor> native_dropout(const Tensor& input, double p, std::optional<bool> trains) {
  if (!trains.value_or(true)) return {ops::clone(input), ops::ones_like(input, ScalarType::Bool)};
  if (!isComplex(input.dtype())) checkFloating({input, "input", 1});
  const Tensor kept = ops::bernoulli_(ops::empty_like(input, ScalarType::Bool), 1 - p);
  return {native_dropout_backward(input, kept, p == 1 ? 0 : 1 / (1 - p)), kept};
}

Tensor native_dropout_backward(const Tensor& gradient, const Tensor& mask, double scale) {
  return ops::mul(ops::mul(gradient, mask), Scalar(scale));
}

Tensor rrelu(const Tensor& self, const Scalar& lower, const Scalar& upper, bool trains) {
  return rrelu_with_noise(self, ops::empty_like(self), lower, upper, trains);
}

Tensor rrelu_with_noise(const Tensor& self, const Tensor& noise, const Scalar& lower, const Scalar& upper,
                        bool trains) {
  const double least = lower.toDouble();
  const double most = upper.toDouble();
  TW_CHECK(least <= most, "the lower bound, {}, is above the upper, {}", least, most);
  if (!trains) return ops::leaky_relu(self, (least + most) / 2);
  checkFloating({self, "self", 1});
  checkSize(TensorArg(noise, "noise", 2), self.sizes());
  // A slope is drawn only for an element that needs one.
  const Tensor needsSlope = ops::le(self, Scalar(0));
  const Int count = self.hasValues() ? ops::sum(needsSlope).item().to<Int>() : 0;
  const Tensor slopes = ops::uniform_(Tensor::empty({count}, ScalarType::Double), least, most);
  ops::masked_scatter_(ops::fill_(noise, Scalar(1)), needsSlope, castTo(slopes, self.dtype()));
  return ops::mul(self, noise);
}

std::tuple<Tensor, Tensor> rrelu_with_noise_functional(const Tensor& self, const Tensor& noise, const Scalar& lower,
                                                       const Scalar& upper, bool trains) {
  const Tensor slopes = ops::clone(noise);
  return {rrelu_with_noise(self, slopes, lower, upper, trains), slopes};
}

}  // namespace tw::impl
