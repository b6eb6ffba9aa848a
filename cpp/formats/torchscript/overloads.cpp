#include "formats/torchscript/overloads.h"

#include "dispatch/binding.h"
#include "dispatch/dispatcher.h"

namespace tw::script {
namespace {

bool fits(const Operator& op, const Parameter& parameter, const IValue& value) {
  if (value.isNone()) return parameter.isOptional;
  if (needsConversion(parameter)) return parameter.kind == TypeKind::Device ? value.isString() : value.isInt();
  if (parameter.isList && !value.isSequence()) return parameter.fixedLength > 0 && value.isInt();
  // A number passes for a tensor where that means the same, since the passes know `add.Tensor` and not `add.Scalar`.
  if (parameter.kind == TypeKind::Tensor && value.isNumber())
    return op.has(kTakesNumbers) && &parameter != op.schema().parameters.data();
  return fitsParameter(parameter, value);
}

bool isOf(Tags kinds, Tags accepted) { return (kinds & accepted) != 0; }

}  // namespace

Callee::Callee(std::string name, std::vector<std::string> keywords)
    : name_(std::move(name)),
      keywords_(std::move(keywords)),
      builtins_(&builtinsNamed(name_.starts_with("aten::") ? shortName() : "")),
      operators_(&overloadsOf(name_)) {}

/// Of a builtin's keywords only one matters, and it counts as the next argument.
std::optional<std::size_t> Callee::optionPosition(std::size_t argumentCount) const {
  for (std::size_t i = 0; i < keywords_.size(); ++i) {
    if (keywords_[i] == "dtype" || keywords_[i] == "memory_format") return positionalCount(argumentCount) + i;
  }
  return std::nullopt;
}

Tags Callee::kindAt(std::span<const Tags> kinds, std::size_t position) const {
  return position < positionalCount(kinds.size()) ? kinds[position] : kNone;
}

bool Callee::isSureToFit(const Builtin& builtin, std::span<const Tags> kinds) const {
  return !isOf(kindAt(kinds, 0), ~builtin.first) && !isOf(kindAt(kinds, 1), ~builtin.second);
}

Builtins Callee::findBuiltins(std::span<const Tags> kinds) const {
  Builtins found;
  for (const Builtin* const builtin : *builtins_) {
    if (isOf(kindAt(kinds, 0), builtin->first) && isOf(kindAt(kinds, 1), builtin->second)) found.push_back(builtin);
  }
  return found;
}

bool Callee::match(const Operator& op, std::span<const IValue* const> arguments, Sources& sources) const {
  const Schema& schema = op.schema();
  const std::size_t positionals = positionalCount(arguments.size());
  sources.resize(0);
  for (std::size_t i = 0; i < schema.parameters.size(); ++i) sources.push_back(kDefault);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::size_t position = i < positionals ? i : schema.positionOf(keywords_[i - positionals]).value_or(SIZE_MAX);
    if (position >= sources.size() || (i < positionals && schema.parameters[i].isKeywordOnly)) return false;
    if (arguments[i] && !fits(op, schema.parameters[position], *arguments[i])) return false;
    sources[position] = static_cast<int>(i);
  }
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (sources[i] == kDefault && !schema.parameters[i].defaultValue) return false;
  }
  return true;
}

const Operator* Callee::findOperator(std::span<const IValue* const> arguments, Sources& sources) const {
  for (const Operator* const op : *operators_) {
    if (match(*op, arguments, sources)) return op;
  }
  if (name_ != "aten::to" || !keywords_.empty() || arguments.empty()) return nullptr;
  // TorchScript has more forms, with an optional device and dtype, then non_blocking and copy.
  std::vector<std::string> keywords{"device", "dtype", "non_blocking", "copy"};
  const auto isFlag = [&](std::size_t i) { return i < arguments.size() && arguments[i] && arguments[i]->isBool(); };
  if (isFlag(1) || isFlag(2)) keywords.erase(keywords.begin(), keywords.begin() + (isFlag(1) ? 2 : 1));
  keywords.resize(arguments.size() - 1);
  const Operator& general = operatorNamed("aten::to.dtype_layout");
  return Callee(name_, std::move(keywords)).match(general, arguments, sources) ? &general : nullptr;
}

IValue Callee::callBuiltin(const Builtin& builtin, std::span<const IValue> arguments) const {
  if (keywords_.empty()) return builtin.run({shortName(), arguments});
  Arguments values(arguments.first(positionalCount(arguments.size())));
  if (const std::optional<std::size_t> option = optionPosition(arguments.size())) values.push_back(arguments[*option]);
  return builtin.run({shortName(), values});
}

IValue Callee::call(std::span<const IValue> arguments) const {
  const Args positional{"", arguments.first(positionalCount(arguments.size()))};
  for (const Builtin* const builtin : *builtins_) {
    if (isOf(only(positional[0].tag()), builtin->first) && isOf(only(positional[1].tag()), builtin->second))
      return callBuiltin(*builtin, arguments);
  }
  SmallVector<const IValue*, 16> given;
  for (const IValue& argument : arguments) given.push_back(&argument);
  Sources sources;
  const Operator* const op = findOperator(given, sources);
  TW_CHECK_AS(NotSupported, op, "no supported overload of {} takes {}", name_, IValue(ListRef<IValue>(arguments)));
  Arguments bound;
  for (const Parameter& parameter : op->schema().parameters) {
    const int source = sources[bound.size()];
    bound.push_back(source == kDefault ? *parameter.defaultValue : convertArgument(parameter, arguments[source]));
  }
  return callOperator(*op, bound);
}

bool needsConversion(const Parameter& parameter) {
  return parameter.kind >= TypeKind::Dtype && parameter.kind <= TypeKind::MemoryFormat;
}

IValue convertArgument(const Parameter& parameter, const IValue& value) {
  if (value.isNone()) return value;
  switch (parameter.kind) {
    case TypeKind::Dtype: return dtypeNumbered(value.toInt());
    case TypeKind::Device: return "cpu";
    case TypeKind::Layout: return value == 0 ? "strided" : "sparse";
    case TypeKind::MemoryFormat: return memoryFormatNumbered(value.toInt());
    default: return parameter.isList && value.isInt() ? std::vector(parameter.fixedLength, value) : value;
  }
}

ScalarType dtypeNumbered(Int number) {
  for (const ScalarType type : allScalarTypes()) {
    if (static_cast<Int>(type) == number) return type;
  }
  fail<ErrorKind::NotSupported>("the dtype that PyTorch numbers {} is not supported", number);
}

MemoryFormat memoryFormatNumbered(Int number) {
  TW_CHECK_AS(Type, number >= 0 && number <= static_cast<Int>(MemoryFormat::ChannelsLast3d), "{} is no memory format",
              number);
  return static_cast<MemoryFormat>(number);
}

}  // namespace tw::script
