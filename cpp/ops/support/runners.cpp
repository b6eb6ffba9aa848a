#include "ops/support/runners.h"

#include "dispatch/boxing.h"
#include "ops/support/copy.h"

namespace tw::ops {

IValue runKernel(const Operator& op, std::span<const IValue> arguments) { return callKernel(op, arguments); }

IValue runIntoSelf(const Operator& op, std::span<const IValue> arguments) {
  return callKernel(op, arguments, arguments[0]);
}

IValue runAndCopyToSelf(const Operator& op, std::span<const IValue> arguments) {
  const Tensor& self = arguments[0].toTensor();
  const Tensor result = callKernel(op, arguments).toTensor();
  checkDestination(self, result.sizes(), result.dtype());
  copyInto(self, result);
  return self;
}

IValue runAndBecomeView(const Operator& op, std::span<const IValue> arguments) {
  arguments[0].toTensor().become(callKernel(op, arguments).toTensor());
  return arguments[0];
}

}  // namespace tw::ops
