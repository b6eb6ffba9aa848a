#pragma once

// Finds the form of an operator's result by running it on meta tensors.

#include "formats/torchscript/overloads.h"
#include "formats/torchscript/symbol.h"

namespace tw::script {

/// An example of the result, if its dtypes and numbers of dimensions follow from what is known of the arguments.
/// Otherwise None.
IValue exampleOfCall(const Operator& op, const Callee::Sources& sources, std::span<const Symbol> arguments);

/// What a schema and an example, which may be None, say of one result.
Symbol factsOfResult(const Parameter& result, const IValue& example);

/// Nothing if a symbol has no example, or if the builtin fails on them.
std::optional<IValue> runOnExamples(const Callee& callee, const Builtin& builtin, std::span<const Symbol> arguments);

}  // namespace tw::script
