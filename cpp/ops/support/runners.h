#pragma once

// The ways in which an operator table runs a kernel. The last three make in-place variants of it.

#include "dispatch/operator.h"

namespace tw::ops {

IValue runKernel(const Operator& op, std::span<const IValue> arguments);
IValue runIntoSelf(const Operator& op, std::span<const IValue> arguments);
IValue runAndCopyToSelf(const Operator& op, std::span<const IValue> arguments);
IValue runAndBecomeView(const Operator& op, std::span<const IValue> arguments);

/// Registers every family's table. Call it once.
void registerAll();

}  // namespace tw::ops
