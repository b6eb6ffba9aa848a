#pragma once

#include "formats/torchscript/mutability.h"

namespace tw::script {

/// What lowering needs of a module.
struct Context {
  const Code& code;
  Mutability& mutability;
  IValue constants;
  Int version = 0;
  Int mostSteps = 0;
  /// Runs a method while a graph runs. The first argument is its object.
  std::function<IValue(const std::string& method, std::span<const IValue> arguments)> callMethod;
};

struct Lowered {
  /// It has one input for each argument, and one output.
  Graph graph;
  /// How often each operator is called, with a negative count for one that is not supported.
  Ref<Dict> operators = Dict::create();
  /// One line for each call that is not supported, and that no condition guards.
  std::string obstacles;
};

/// Turns a function into one graph. Calls are inlined, what cannot change is a constant, and branches on constants are
/// gone. The graph serves all calls with the same modules among their arguments. With `specializes`, it serves those
/// for which formOf gives the same, and its tensors have types that the passes can use.
Lowered lower(const Context& context, const Function& function, std::span<const IValue> arguments, bool specializes);

/// A key for the facts about an argument that a specialized graph relies on.
IValue formOf(const IValue& argument);

}  // namespace tw::script
