#include "dispatch/boxing.h"

namespace tw {

Unboxed<Tensor>::Unboxed(const IValue& boxed) {
  if (!boxed.isNone()) value = boxed.isNumber() ? Tensor::wrap(boxed.toScalar()) : boxed.toTensor();
}

IValue callKernel(const Operator& op, std::span<const IValue> arguments, const IValue& out) {
  const IValue none;
  SmallVector<const IValue*, 20> values;
  if (op.has(kPointwise)) values.push_back(&out);
  values.appendEach(op.sources.size(), [&, sources = op.sources, arguments](std::size_t i) {
    if (sources[i] >= 0) return &arguments[sources[i]];
    const std::optional<IValue>& fallback = op.primary->schema().parameters[~sources[i]].defaultValue;
    return fallback ? &*fallback : &none;
  });
  return op.kernel(values.data());
}

IValue callOperatorWithKernelValues(const Operator& op, std::initializer_list<IValue> values) {
  Arguments arguments;
  for (const Parameter& parameter : op.schema().parameters)
    arguments.push_back(parameter.defaultValue.value_or(IValue()));
  const IValue* value = values.begin();
  for (const int source : op.sources) {
    if (source >= 0) arguments[source] = *value++;
  }
  return callOperator(op, arguments);
}

}  // namespace tw
