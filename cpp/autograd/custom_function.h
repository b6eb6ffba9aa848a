#pragma once

#include "autograd/node.h"

namespace tw::autograd {

/// A call, made with grad mode off, of a function whose backward pass its author wrote.
struct CustomCall {
  /// Takes the saved tensors, the outputs' gradients and which inputs need one. Gives a gradient or None for each
  /// input.
  using Backward = std::function<IValue(const IValue& saved, const IValue& gradients, const IValue& needed)>;

  std::string_view name;
  TensorList inputs;   ///< Undefined for an argument that is no tensor.
  TensorList outputs;  ///< Likewise.
  TensorList saved;
  TensorList written;    ///< The inputs that it changed in place, which must be outputs too.
  TensorList constants;  ///< The outputs that have no gradient.
  Backward backward;
};

/// Gives the outputs with their history.
std::vector<Tensor> recordCustomCall(const CustomCall& call);

}  // namespace tw::autograd
