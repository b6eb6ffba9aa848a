#include "ops/support/channel_affine.h"

#include "ops/arithmetic.h"
#include "ops/elementary.h"
#include "ops/reshaping.h"
#include "ops/support/pointwise.h"

namespace tw {

ChannelAffine ChannelAffine::ofBatchNorm(const Tensor& weight, const Tensor& bias, const Tensor& mean,
                                         const Tensor& variance, double eps) {
  Tensor scale = ops::rsqrt(ops::add(contiguousWide(variance), eps));
  if (weight.defined()) scale = ops::mul(scale, weight);
  return {scale, ops::sub(bias.defined() ? bias : Tensor::wrap(0), ops::mul(mean, scale))};
}

Tensor ChannelAffine::apply(const Tensor& input) const {
  const auto alongChannels = [&](const Tensor& values, Int absent) {
    return values.defined() ? ops::reshape(values, withSize(Shape(input.dim() - 1, 1), 0, input.size(1)))
                            : Tensor::wrap(absent);
  };
  const auto multiplyAdd = [](auto x, auto factor, auto term) { return x * factor + term; };
  return castTo(pointwiseAs<kFloating>({}, wideTypeOf(input.dtype()), multiplyAdd, input, alongChannels(scale, 1),
                                       alongChannels(shift, 0)),
                input.dtype());
}

ChannelAffine ChannelAffine::then(const ChannelAffine& next) const {
  ChannelAffine both = *this;
  if (next.scale.defined()) {
    both.scale = scale.defined() ? ops::mul(scale, next.scale) : next.scale;
    if (shift.defined()) both.shift = ops::mul(shift, next.scale);
  }
  if (next.shift.defined()) both.shift = shift.defined() ? ops::add(both.shift, next.shift) : next.shift;
  return both;
}

}  // namespace tw
