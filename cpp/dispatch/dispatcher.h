#pragma once

#include "core/local_dispatch_key_set.h"
#include "dispatch/operator.h"

namespace tw {

/// Calls an operator with one argument for each of its parameters. The call's keys are its tensors' keys, plus those
/// that the thread includes, minus those that it excludes, and each key's work happens in order of priority.
IValue callOperator(const Operator& op, std::span<const IValue> arguments);

/// Sees every call that has its key, with that key excluded. It continues a call by making it again.
class Interceptor {
 public:
  virtual ~Interceptor() = default;
  virtual IValue intercept(const Operator& op, std::span<const IValue> arguments) = 0;
};

/// The keys that take an interceptor, highest priority first.
inline constexpr DispatchKey kInterceptedKeys[] = {DispatchKey::Profiler, DispatchKey::Python, DispatchKey::Tracer};

/// Returns the interceptor that it replaces. Either may be null.
Interceptor* exchangeInterceptor(DispatchKey key, Interceptor* interceptor);

/// Runs the calls that have the key AutogradFunctionality, after every interceptor. It stands in for the operator's own
/// runner, and leaves the key on, so that it sees the calls inside a composite.
void setAutogradRunner(Operator::Runner runner);

/// Runs an operator on its back end, and counts its writes.
IValue runBelowAutograd(const Operator& op, std::span<const IValue> arguments);

/// Whether a call on tensors with these keys would do nothing but run its kernel.
inline bool goesStraightToKernel(DispatchKeySet tensorKeys) {
  const DispatchKeySet keys = localKeys.apply(tensorKeys);
  return !keys.has_any(
             {DispatchKey::Profiler, DispatchKey::Python, DispatchKey::Tracer, DispatchKey::AutogradFunctionality}) &&
         keys.has(DispatchKey::Meta) == BackendGuard::isMeta();
}

}  // namespace tw
