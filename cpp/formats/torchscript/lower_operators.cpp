#include "formats/torchscript/examples.h"
#include "formats/torchscript/lowerer.h"

namespace tw::script {
namespace {

using Kind = Symbol::Kind;
using Effect = Builtin::Effect;

/// `names` has a space around each.
bool isListed(std::string_view name, std::string_view names) { return names.contains(format(" {} ", name)); }

/// The questions whose answers never differ here: every tensor is dense and on the CPU, and no gradient is recorded.
std::optional<IValue> fixedAnswerTo(std::string_view name) {
  if (isListed(name, " prim::device aten::device prim::type ")) return "cpu";
  if (isListed(name, " prim::is_cpu aten::is_scripting aten::is_leaf ")) return true;
  if (isListed(name, " prim::layout ")) return 0;
  if (isListed(name, " aten::get_device ")) return -1;
  if (isListed(name,
               " prim::is_cuda prim::is_xpu prim::is_mps prim::is_xla prim::is_meta prim::is_mkldnn prim::is_nested"
               " prim::is_quantized prim::is_sparse prim::is_sparse_csr prim::requires_grad aten::is_grad_enabled"
               " aten::is_autocast_enabled aten::is_autocast_cpu_enabled aten::has_torch_function"
               " aten::_get_tracing_state aten::_nested_tensor_from_mask_left_aligned "))
    return false;
  if (isListed(name, " aten::warn aten::print aten::set_grad_enabled prim::index prim::grad ")) return IValue();
  return std::nullopt;
}

bool changesNothing(std::string_view name) {
  return isListed(name,
                  " aten::cpu aten::cuda aten::pin_memory aten::requires_grad_ prim::data aten::fork aten::wait ");
}

Effects effectsOf(const Operator& op) {
  Effects effects{.isPure = !op.has(kRandom) && !op.has(kOpaque) && !op.schema().results.empty()};
  for (std::size_t i = 0; const Parameter& parameter : op.schema().parameters) {
    const std::uint32_t bit = Effects::bitOf(i++);
    if (parameter.isWritten || (op.has(kUpdatesStatistics) && parameter.name.starts_with("running_")))
      effects.written |= bit;
    if (parameter.isAliased || (parameter.kind == TypeKind::Tensor && (op.has(kMayAlias) || op.has(kOpaque))))
      effects.aliased |= bit;
  }
  effects.isPure &= effects.written == 0;
  return effects;
}

/// Whether running a builtin early is cheap, and what it gives can be used again and again.
bool isFoldable(const Builtin& builtin) {
  if (builtin.effect == Effect::Reads) return builtin.result == kAny;
  return builtin.effect == Effect::Computes || builtin.effect == Effect::OfForm || builtin.effect == Effect::Arranges;
}

bool isSmall(const IValue& value) {
  constexpr std::size_t kMost = 4096;
  if (value.isString()) return value.toString().size() <= kMost;
  return !value.isList() || value.toList().size() <= kMost || value.identity()->useCount() > 1;
}

}  // namespace

Symbol Lowerer::callNamed(std::string_view name, std::initializer_list<Symbol> arguments, const void* origin) {
  return callOperator(format("aten::{}", name), {origin, arguments});
}

Symbol Lowerer::callOperator(std::string name, const Call& call) {
  if (builder_.block().hasRaised) return {};
  if (std::optional<IValue> answer = fixedAnswerTo(name)) return Symbol::of(std::move(*answer));
  if (changesNothing(name)) return call[0];
  const Class* const container = name == "aten::__getitem__" ? classOf(call[0]) : nullptr;
  if (name == "prim::ModuleContainerIndex" || (container && container->kind == Class::Kind::Module)) {
    if (call[1].is(Kind::Constant)) return getAttribute(call[0], textOf(call[1].value));
    return builder_.emitRoutine(call.arguments, Builder::kChangesState, Symbol::ofKinds(kAny),
                                [](std::span<const IValue> values) {
                                  const Args args{"", values};
                                  return attributeOf(args[0], textOf(args[1]));
                                });
  }
  if (isListed(name, " aten::squeeze_ aten::unsqueeze_ aten::resize_ aten::resize_as_ aten::as_strided_ "))
    context_.mutability.markRanksAsChanging();
  if (name == "aten::div" && context_.version < 4 && call.keywords.empty()) name += "_before_version_4";
  if (name == "aten::full" && context_.version < 5 && call[1].kinds != kFloat) {
    Call floating = call;
    floating.arguments[1] = callNamed("float", {call[1]});
    floating.arguments[1].kinds = kFloat;
    return callOperator(name, floating);
  }

  const Callee callee(name.starts_with("prim::") ? "aten" + name.substr(4) : name, call.keywords);
  if (!callee.exists()) return callUnsupported(name, format("the operator {} is not supported", name));
  SmallVector<Tags, 16> kinds;
  for (const Symbol& argument : call.arguments) {
    builder_.charge(argument.size);
    kinds.push_back(argument.kinds);
  }
  const Builtins builtins = callee.findBuiltins(kinds);
  if (!builtins.empty()) {
    const bool isCertain = callee.isSureToFit(*builtins[0], kinds);
    return isCertain ? callBuiltin(callee, *builtins[0], call) : callDynamically(callee, builtins, call);
  }

  std::vector<std::optional<IValue>> examples;
  examples.reserve(call.arguments.size());
  for (const Symbol& argument : call.arguments) examples.push_back(argument.example());
  SmallVector<const IValue*, 16> given;
  for (const std::optional<IValue>& example : examples) given.push_back(example ? &*example : nullptr);
  Callee::Sources sources;
  const Operator* const op = callee.findOperator(given, sources);
  if (!op) return callUnsupported(name, format("{} is not supported with these arguments", name));
  const bool isCertain = callee.operators().size() == 1 || std::ranges::count(given, nullptr) == 0;
  return isCertain ? callKernel(*op, sources, call) : callDynamically(callee, builtins, call);
}

Symbol Lowerer::callUnsupported(const std::string& name, const std::string& problem) {
  count(name, -1);
  constexpr std::size_t kLongest = 4000;
  const std::string obstacle = format("\n  {}: {}", builder_.position(), problem);
  if (!builder_.block().isBranch && lowered_.obstacles.size() < kLongest && !lowered_.obstacles.contains(obstacle))
    lowered_.obstacles += obstacle;
  return builder_.emitRoutine({}, {.isPure = false}, Symbol::ofKinds(kAny),
                              [problem = problem](auto) -> IValue { throwError(ErrorKind::NotSupported, problem); });
}

Symbol Lowerer::callBuiltin(const Callee& callee, const Builtin& builtin, const Call& call) {
  if (std::optional<Symbol> answer = answerFromFacts(callee, builtin, call)) return std::move(*answer);
  if (std::optional<Symbol> answer = rearrange(callee, builtin, call)) return std::move(*answer);
  const bool isIndexing = callee.shortName() == "__getitem__";
  std::optional<IValue> example;
  if (isFoldable(builtin) || (specializes_ && builtin.effect == Effect::Builds && builtin.result == kTensor))
    example = runOnExamples(callee, builtin, call.arguments);
  if (example && isFoldable(builtin) && isSmall(*example) && std::ranges::all_of(call.arguments, &Symbol::isFixed))
    return fromFolded(*example, call.origin);

  Symbol facts = Symbol::ofKinds(builtin.result);
  if (isIndexing && builtin.result == kAny) {
    const bool hasPosition = call[1].is(Kind::Constant) && call[1].value.isInt() && call[1].value.toInt() >= 0;
    facts = call[0].elementAt(hasPosition ? std::optional<std::size_t>(call[1].value.toInt()) : std::nullopt);
  } else if (callee.shortName() == "size" && builtin.result == kList) {
    facts.elementKinds = kInt;
  } else if (example && builtin.effect == Effect::Builds) {
    if (call[0].hasKnownForm() && std::ranges::all_of(std::span(call.arguments).subspan(1), &Symbol::isFixed))
      facts.value = *example;
  } else if (example && example->isNumber() && builtin.effect == Effect::Computes) {
    facts.kinds = only(example->tag());
    facts.value = *example;
  }
  Symbol result = builder_.emitRoutine(
      call.arguments, builtin.effects(), facts,
      [callee = callee, &builtin](std::span<const IValue> values) { return callee.callBuiltin(builtin, values); });
  builder_.block().hasRaised = callee.shortName() == "RaiseException";
  return result;
}

std::optional<Symbol> Lowerer::answerFromFacts(const Callee& callee, const Builtin& builtin, const Call& call) {
  const std::string_view name = callee.shortName();
  if ((name == "__is__" || name == "__isnot__") && (call[0].kinds & call[1].kinds) == 0)
    return Symbol::of(name == "__isnot__");
  if (builtin.first != kTensor || call[0].is(Kind::Constant) || !call[0].hasKnownForm()) return std::nullopt;
  if (builtin.effect == Effect::OfForm) return Symbol::of(builtin.run({name, {&call[0].value, 1}}));
  if (name != "size") return std::nullopt;

  // An operator, unlike a routine, is known not to care about its input's strides.
  const Tensor& example = call[0].value.toTensor();
  const auto sizeAt = [&](Int dim) {
    Symbol size = callNamed("sym_size", {call[0], Symbol::of(dim)});
    size.value = example.size(dim);
    return size;
  };
  if (call.arguments.size() == 1) {
    std::vector<Symbol> sizes;
    sizes.reserve(example.sizes().size());
    for (Int dim = 0; dim < example.dim(); ++dim) sizes.push_back(sizeAt(dim));
    return builder_.list(std::move(sizes), call.origin);
  }
  const IValue& dim = call[1].value;
  if (!call[1].is(Kind::Constant) || !dim.isInt() || dim.toInt() < -example.dim() || dim.toInt() >= example.dim())
    return std::nullopt;
  return sizeAt(dim.toInt());
}

/// Indexes, slices or joins sequences of symbols, by doing so to their positions.
std::optional<Symbol> Lowerer::rearrange(const Callee& callee, const Builtin& builtin, const Call& call) {
  if (call.arguments.empty() || !call[0].is(Kind::Sequence)) return std::nullopt;
  if (callee.shortName() == "len") return Symbol::of(call[0].elements->size());
  if (builtin.effect != Effect::Arranges) return std::nullopt;
  std::vector<Symbol> pool;
  std::vector<Symbol> operands;
  for (const Symbol& argument : call.arguments) {
    if (!argument.is(Kind::Sequence)) {
      if (!argument.is(Kind::Constant) || argument.value.isSequence()) return std::nullopt;
      operands.push_back(argument);
      continue;
    }
    std::vector<IValue> positions;
    for (const Symbol& element : *argument.elements) {
      positions.emplace_back(pool.size());
      pool.push_back(element);
    }
    operands.push_back(Symbol::of(argument.isTuple() ? IValue(Tuple::create(positions)) : positions));
  }
  const std::optional<IValue> picked = runOnExamples(callee, builtin, operands);
  if (!picked) return std::nullopt;
  if (picked->isInt()) return pool[picked->toInt()];
  std::vector<Symbol> elements;
  for (const IValue& position : picked->toSequence()) elements.push_back(pool[position.toInt()]);
  if (picked->isList()) return builder_.list(std::move(elements), call.origin);
  return Symbol::sequence(only(IValue::Tag::Tuple), std::move(elements), nullptr);
}

/// A list that nothing else refers to is new, and each run needs its own.
Symbol Lowerer::fromFolded(const IValue& value, const void* origin) {
  if (!value.isSequence() || value.identity()->useCount() > 1) return builder_.own(value);
  std::vector<Symbol> elements;
  for (const IValue& element : value.toSequence()) elements.push_back(fromFolded(element, origin));
  if (value.isList()) return builder_.list(std::move(elements), origin);
  Symbol tuple = Symbol::sequence(only(IValue::Tag::Tuple), std::move(elements), nullptr);
  tuple.names = value.toTuple()->type();
  return tuple;
}

Symbol Lowerer::callKernel(const Operator& op, const Callee::Sources& sources, const Call& call) {
  count(op.name(), 1);
  Node node{Node::Kind::Call, &op};
  for (const Parameter& parameter : op.schema().parameters) {
    const int source = sources[node.inputs.size()];
    Symbol argument = source == Callee::kDefault ? Symbol::of(parameter.defaultValue) : call[source];
    if (source != Callee::kDefault && (needsConversion(parameter) || (parameter.isList && argument.kinds == kInt))) {
      const auto convert = [&parameter](std::span<const IValue> values) {
        return convertArgument(parameter, values[0]);
      };
      const bool isPlain = argument.is(Kind::Constant) && !parameter.isList;
      argument = isPlain ? Symbol::of(convert({&argument.value, 1}))
                         : builder_.emitRoutine({&argument, 1}, {}, Symbol::ofKinds(kAny), convert);
    }
    node.inputs.push_back(builder_.use(argument, false));
  }
  // What only traced code calls has a plainer twin, which the passes know.
  if (op.name() == "aten::_convolution") {
    node.op = &operatorNamed("aten::convolution");
    node.inputs.resize(node.op->schema().parameters.size());
  }

  const std::span<const Parameter> results = op.schema().results;
  const IValue example = specializes_ ? exampleOfCall(op, sources, call.arguments) : IValue();
  if (results.size() == 1) {
    Symbol facts = factsOfResult(results[0], example);
    if (facts.value.isList() && builder_.isChanged(call.origin)) facts.value = {};
    if (facts.value.isList()) facts.origin = call.origin;
    return builder_.emit(std::move(node), facts);
  }
  const Symbol all = builder_.emit(std::move(node), Symbol::ofKinds(kAny));
  if (results.empty()) return Symbol::of({});
  const Args examples{"", example.isTuple() ? example.toSequence() : std::span<const IValue>()};
  std::vector<Symbol> elements = builder_.unpack(all, results.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Symbol facts = factsOfResult(results[i], results[i].isList ? IValue() : examples[i]);
    elements[i].kinds = facts.kinds;
    elements[i].value = facts.value;
    builder_.setType(elements[i]);
  }
  return Symbol::sequence(only(IValue::Tag::Tuple), std::move(elements), nullptr);
}

/// The run picks the overload, so the passes are told of all that any may do.
Symbol Lowerer::callDynamically(const Callee& callee, const Builtins& builtins, const Call& call) {
  Effects effects;
  Tags kinds = 0;
  const auto include = [&](const Effects& more, Tags result) {
    effects = {effects.written | more.written, effects.aliased | more.aliased, effects.isPure && more.isPure};
    kinds |= result;
  };
  for (const Builtin* const builtin : builtins) include(builtin->effects(), builtin->result);
  for (const Operator* const op : callee.operators()) {
    const std::span<const Parameter> results = op->schema().results;
    include(effectsOf(*op), results.size() == 1 ? factsOfResult(results[0], {}).kinds : kAny);
  }
  if (!callee.operators().empty() && !call.arguments.empty() && (builtins.empty() || call[0].kinds == kTensor))
    count(callee.name(), 1);
  return builder_.emitRoutine(call.arguments, effects, Symbol::ofKinds(kinds),
                              [callee = callee](std::span<const IValue> values) { return callee.call(values); });
}

void Lowerer::count(std::string_view name, Int step) const {
  const IValue* const known = lowered_.operators->find(name);
  const Int before = known ? known->toInt() : 0;
  lowered_.operators->set(name, (before < 0 || step < 0 ? -1 : 1) * (std::abs(before) + 1));
}

}  // namespace tw::script
