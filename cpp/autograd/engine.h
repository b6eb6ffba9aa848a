#pragma once

#include "core/ivalue.h"

namespace tw::autograd {

struct BackwardPass {
  TensorList outputs;
  TensorList gradients;  ///< One for each output. It may be undefined for an output that is one real number.
  bool retainsGraph = false;
  bool createsGraph = false;  ///< Records the pass itself, for derivatives of higher order.
};

/// Adds to the `grad` of every leaf that the outputs depend on, and of every tensor that retains its gradient.
void backward(const BackwardPass& pass);

/// Adds to the `grad` of these tensors only.
void backward(const BackwardPass& pass, TensorList inputs);

/// Gives the gradients, and changes no `grad`. That of an input that no output depends on is undefined.
std::vector<Tensor> gradientsOf(const BackwardPass& pass, TensorList inputs);

}  // namespace tw::autograd
