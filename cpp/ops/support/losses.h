#pragma once

#include "core/tensor.h"

namespace tw {

/// A loss's `reduction`, numbered as ATen numbers it.
enum class LossReduction : std::uint8_t { None, Mean, Sum };

LossReduction lossReduction(Int reduction);

/// The losses themselves, their mean or their sum, in `dtype` if that is given.
Tensor reduceLosses(const Tensor& losses, Int reduction, std::optional<ScalarType> dtype = {});

/// A 16-bit float as float32, so that a formula of many steps is rounded once. Any other tensor stays as it is.
Tensor widened(const Tensor& tensor);

}  // namespace tw
