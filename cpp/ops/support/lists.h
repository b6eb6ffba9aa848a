#pragma once

#include "core/tensor.h"
#include "kernels/function_ref.h"

namespace tw {

/// `transform` of each tensor, called in order.
std::vector<Tensor> mapTensors(TensorList tensors, FunctionRef<Tensor(const Tensor&)> transform);

}  // namespace tw
