#include "formats/torchscript/examples.h"

#include "dispatch/dispatcher.h"

namespace tw::script {
namespace {

/// For these, the sizes decide how many dimensions the result has.
bool dropsDimensionsBySize(const Operator& op) {
  constexpr std::string_view kNames[] = {"squeeze", "cov", "corrcoef", "linalg_solve", "linalg_lstsq"};
  return std::ranges::any_of(kNames, [&](std::string_view name) { return op.shortName().starts_with(name); });
}

IValue onMeta(const IValue& value) {
  if (value.isTensor()) return withoutValues(value.toTensor());
  if (!value.isSequence()) return value;
  std::vector<IValue> elements;
  for (const IValue& element : value.toSequence())
    elements.push_back(element.isTensor() ? withoutValues(element.toTensor()) : element);
  return elements;
}

/// Tracing keeps sizes in tensors without dimensions, whose examples need values.
bool isArithmeticOnSizes(const Operator& op, std::span<const IValue> arguments) {
  return op.has(kPointwise) && !op.has(kRandom) && std::ranges::all_of(arguments, [](const IValue& argument) {
           return !argument.isTensor() || (argument.toTensor().dim() == 0 && !argument.toTensor().isMeta());
         });
}

Tags kindsOf(TypeKind kind) {
  switch (kind) {
    case TypeKind::Tensor: return kTensor;
    case TypeKind::Int: return kInt;
    case TypeKind::Float: return kFloat;
    case TypeKind::Bool: return kBool;
    default: return kAny;
  }
}

}  // namespace

IValue exampleOfCall(const Operator& op, const Callee::Sources& sources, std::span<const Symbol> arguments) {
  if (op.has(kOpaque) || dropsDimensionsBySize(op)) return {};
  try {
    const std::span<const Parameter> parameters = op.schema().parameters;
    Arguments examples;
    for (const Parameter& parameter : parameters) {
      const int source = sources[examples.size()];
      if (source == Callee::kDefault) {
        examples.push_back(parameter.defaultValue);
        continue;
      }
      const Symbol& given = arguments[source];
      const bool shapesResult = needsConversion(parameter) || parameter.name.contains("dim");
      if (shapesResult ? !given.isFixed() : !given.hasKnownForm()) return {};
      examples.push_back(convertArgument(parameter, given.example().value_or(IValue())));
    }
    const Operator* const functional = op.returnsSelf() ? op.functional : &op;
    if (functional && isArithmeticOnSizes(op, examples)) {
      IValue result = callOperator(*functional, examples);
      if (functional == &op || result.toTensor().dtype() == examples[0].toTensor().dtype()) return result;
    }
    for (std::size_t i = 0; i < examples.size(); ++i)
      examples[i] = parameters[i].kind == TypeKind::Device ? "meta" : onMeta(examples[i]);
    return op.returnsSelf() ? examples[0] : callOperator(op, examples);
  } catch (const Error&) {
    return {};
  }
}

Symbol factsOfResult(const Parameter& result, const IValue& example) {
  if (result.isOptional) return Symbol::ofKinds(kAny);
  const Tags kinds = kindsOf(result.kind);
  Symbol facts = Symbol::ofKinds(result.isList ? kList : kinds);
  if (result.isList) facts.elementKinds = kinds;
  if (kinds == kTensor && only(example.tag()) == facts.kinds) facts.value = example;
  return facts;
}

std::optional<IValue> runOnExamples(const Callee& callee, const Builtin& builtin, std::span<const Symbol> arguments) {
  Arguments examples;
  for (const Symbol& argument : arguments) {
    const std::optional<IValue> example = argument.example();
    if (!example) return std::nullopt;
    examples.push_back(*example);
  }
  try {
    return callee.callBuiltin(builtin, examples);
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace tw::script
