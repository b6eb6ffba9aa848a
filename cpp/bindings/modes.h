#pragma once

// Operators and dispatch modes that are written in JS.

#include "dispatch/dispatcher.h"

namespace tw::bindings {

/// Calls the JS function `body`, and meanwhile sends every operator call to the JS function `handler`.
void runUnderMode(Int handler, Int body);

/// callOperator, for calls that JS makes.
IValue callFromJs(const Operator& op, std::span<IValue> arguments);

/// Registers an operator that the JS function `implementation` computes. Gives its name.
std::string_view defineOperator(std::string_view schema, Int implementation);

void undefineOperator(std::string_view name);

}  // namespace tw::bindings
