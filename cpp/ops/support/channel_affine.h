#pragma once

#include "core/tensor.h"

namespace tw {

/// x * scale + shift, with one scale and one shift for each channel. Either may be undefined.
struct ChannelAffine {
  /// What batch norm comes to outside training. `weight` and `bias` may be undefined.
  static ChannelAffine ofBatchNorm(const Tensor& weight, const Tensor& bias, const Tensor& mean, const Tensor& variance,
                                   double eps);

  /// Along dimension 1. The result has the input's dtype.
  Tensor apply(const Tensor& input) const;

  /// This, and then `next`.
  ChannelAffine then(const ChannelAffine& next) const;

  Tensor scale;
  Tensor shift;
};

}  // namespace tw
