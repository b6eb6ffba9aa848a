#include "dispatch/dispatcher.h"

#include <array>

#include "dispatch/binding.h"

namespace tw {
namespace {

constinit std::array<Interceptor*, std::size(kInterceptedKeys)> interceptors{};
constinit Operator::Runner autogradRunner = runBelowAutograd;

/// What the dispatcher needs to know of a call's arguments.
struct CallFacts {
  DispatchKeySet tensorKeys;
  std::optional<bool> asksForMeta;  ///< Set if the call names a device.
  bool writes = false;
  bool writesInferenceTensor = false;
};

CallFacts inspect(const Schema& schema, std::span<const IValue> arguments) {
  CallFacts facts;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = schema.parameters[i];
    const IValue& argument = arguments[i];
    if (parameter.kind == TypeKind::Tensor) {
      if (argument.isNone() && parameter.isOptional) continue;
      // Kernels take None for an undefined tensor, so it must not reach one that needs a tensor.
      const bool fits = parameter.isList ? fitsParameter(parameter, argument)
                                         : argument.isTensor() || (argument.isNumber() && !parameter.isWritten);
      TW_CHECK_AS(Type, fits, "'{}' cannot be {}", parameter.name, argument);
      forEachTensor(argument, [&](const Tensor& tensor) {
        facts.tensorKeys = facts.tensorKeys | tensor.keys();
        facts.writes |= parameter.isWritten;
        facts.writesInferenceTensor |= parameter.isWritten && tensor.isInference();
      });
    } else if (parameter.kind == TypeKind::Device && !argument.isNone()) {
      const std::string& device = argument.toString();
      TW_CHECK_AS(NotSupported, device == "cpu" || device == "meta",
                  "the device {} is not supported: use 'cpu' or 'meta'", argument);
      facts.asksForMeta = device == "meta";
    } else if (parameter.kind == TypeKind::Layout && !argument.isNone()) {
      TW_CHECK_AS(NotSupported, argument.toString() == "strided", "the layout {} is not supported", argument);
    }
  }
  return facts;
}

IValue route(const Operator& op, std::span<const IValue> arguments) {
  const Schema& schema = op.schema();
  TW_CHECK_AS(Type, arguments.size() == schema.parameters.size(), "expected {} arguments, but got {}",
              schema.parameters.size(), arguments.size());
  const CallFacts facts = inspect(schema, arguments);
  DispatchKeySet keys = localKeys.apply(facts.tensorKeys);

  for (std::size_t i = 0; i < interceptors.size(); ++i) {
    if (!keys.has(kInterceptedKeys[i]) || !interceptors[i]) continue;
    const ExcludeDispatchKeyGuard below(kInterceptedKeys[i]);
    return interceptors[i]->intercept(op, arguments);
  }
  TW_CHECK(!facts.writesInferenceTensor || !keys.has(DispatchKey::ADInplaceOrView),
           "a tensor made in inference mode cannot be changed outside it: clone it first");
  if (facts.tensorKeys.empty() && keys.has(DispatchKey::BackendSelect)) keys = localKeys.apply(DispatchKey::CPU);
  TW_CHECK_AS(NotSupported, keys.has(DispatchKey::Dense),
              "no back end is left to run it, since its dispatch key is excluded");

  const BackendGuard backend(facts.asksForMeta.value_or(keys.has(DispatchKey::Meta)));
  const Operator::Runner plainRunner = facts.writes ? runBelowAutograd : op.runner;
  IValue result = (keys.has(DispatchKey::AutogradFunctionality) ? autogradRunner : plainRunner)(op, arguments);
  if (schema.resultType) return Tuple::createNamed(result.toSequence(), schema.resultType);
  return result;
}

}  // namespace

IValue callOperator(const Operator& op, std::span<const IValue> arguments) {
  try {
    return route(op, arguments);
  } catch (Error& error) {
    error.nameOperator(op.shortName());
    throw;
  }
}

void setAutogradRunner(Operator::Runner runner) { autogradRunner = runner; }

IValue runBelowAutograd(const Operator& op, std::span<const IValue> arguments) {
  // First, since a kernel that throws may have written already.
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (op.schema().parameters[i].isWritten)
      forEachTensor(arguments[i], [](const Tensor& tensor) { tensor.storage()->noteWrite(); });
  }
  return op.runner(op, arguments);
}

Interceptor* exchangeInterceptor(DispatchKey key, Interceptor* interceptor) {
  return std::exchange(interceptors.at(std::ranges::find(kInterceptedKeys, key) - kInterceptedKeys), interceptor);
}

}  // namespace tw
