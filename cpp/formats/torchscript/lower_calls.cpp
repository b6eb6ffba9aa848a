#include "formats/torchscript/lowerer.h"

namespace tw::script {
namespace {

using Kind = Symbol::Kind;

bool lacksForm(const Symbol& symbol) {
  if (symbol.isTuple()) return std::ranges::any_of(*symbol.elements, &lacksForm);
  return symbol.kinds == kTensor && !symbol.hasKnownForm();
}

}  // namespace

const Symbol& Lowerer::Call::operator[](std::size_t position) const {
  TW_CHECK(position < arguments.size(), "a call lacks an argument");
  return arguments[position];
}

Symbol Lowerer::evaluateCall(const Expr& expr) {
  const Expr& callee = expr.operands[0];
  if (callee.kind == Expr::Kind::Variable && !scope_->find(callee.name)) return evaluateSpecialForm(expr);
  if (callee.kind == Expr::Kind::Attribute)
    return callMethod(callee.name, evaluateArguments(expr, {evaluate(callee.operands[0])}));
  const Symbol function = evaluate(callee);
  Call call = evaluateArguments(expr, {});
  if (builder_.block().hasRaised) return {};
  TW_CHECK_AS(NotSupported, function.is(Kind::Function), "only functions and methods can be called");
  return callGlobal(function.value.toString(), std::move(call));
}

Symbol Lowerer::evaluateSpecialForm(const Expr& expr) {
  const std::string& name = expr.operands[0].name;
  const auto operand = [&](std::size_t position) -> const Expr& {
    TW_CHECK(position + 1 < expr.operands.size(), "{} lacks an argument", name);
    return expr.operands[position + 1];
  };
  if (name == "uninitialized") return {};
  if (name == "isinstance") return evaluateInstanceCheck(evaluate(operand(0)), operand(1));
  if (name == "annotate" || name == "unchecked_cast") {
    Symbol value = evaluate(operand(1));
    const std::string_view head = headOf(operand(0));
    // This is also how a tensor that is passed for a number is written.
    if (name == "annotate" && (head == "int" || head == "float" || head == "number") && (value.kinds & kTensor) != 0)
      value = callNamed(head, {value});
    return value.refine(operand(0));
  }
  const Call call = evaluateArguments(expr, {});
  if (name == "getattr") return getAttribute(call[0], operand(1).literal);
  if (name != "setattr") return callOperator("aten::" + name, call);
  setAttribute(call[0], operand(1).literal.toString(), call[2]);
  return Symbol::of({});
}

Symbol Lowerer::evaluateInstanceCheck(const Symbol& value, const Expr& type) {
  if (value.isFixed()) return Symbol::of(isInstance(*value.example(), type));
  if (const std::optional<IValue::Tag> tag = tagOf(type)) {
    if ((value.kinds & only(*tag)) == 0) return Symbol::of(false);
    if (value.kinds == only(*tag) && partsOf(type).empty()) return Symbol::of(true);
  }
  return builder_.emitRoutine(
      {&value, 1}, {}, Symbol::ofKinds(kBool),
      [&type](std::span<const IValue> values) -> IValue { return isInstance(values[0], type); });
}

Lowerer::Call Lowerer::evaluateArguments(const Expr& expr, std::vector<Symbol> first) {
  Call call{&expr, std::move(first)};
  for (const Expr& argument : std::span(expr.operands).subspan(1)) {
    const bool isKeyword = argument.kind == Expr::Kind::Keyword;
    TW_CHECK(isKeyword || call.keywords.empty(), "a positional argument follows a keyword");
    if (isKeyword) call.keywords.push_back(argument.name);
    call.arguments.push_back(evaluate(argument));
  }
  builder_.line = expr.line;
  return call;
}

Symbol Lowerer::callGlobal(const std::string& name, Call call) {
  const std::size_t dot = name.rfind('.');
  const std::string owner = name.substr(0, dot);
  const std::string last = name.substr(dot + 1);
  if (owner == "torch") return callOperator("aten::" + last, call);
  if (owner.starts_with("ops.")) return callOperator(format("{}::{}", owner.substr(4), last), call);
  if (const Function* const function = lookUp(context_.code.functions, name)) return inlineCall(*function, call);

  if (const Class* const type = lookUp(context_.code.classes, name); type && type->tupleType) {
    TW_CHECK(call.arguments.size() == type->tupleType->fieldNames().size(), "{} has other fields", name);
    Symbol tuple = Symbol::sequence(only(IValue::Tag::Tuple), std::move(call.arguments), nullptr);
    tuple.names = type->tupleType;
    return tuple;
  }
  const Class* const type = lookUp(context_.code.classes, owner);
  if (!type) return callUnsupported(name, format("{} is not defined in the archive", name));
  if (last != "__new__") return inlineCall(methodOf(*type, last), call);
  Symbol facts = Symbol::ofKinds(only(IValue::Tag::Object));
  facts.annotation = &type->annotation;
  return builder_.emitRoutine({}, {.isPure = false}, facts,
                              [type](auto) -> IValue { return makeRef<Instance>(*type); });
}

Symbol Lowerer::callMethod(const std::string& name, Call call) {
  if (builder_.block().hasRaised) return {};
  if (name == "tolist" && !classOf(call[0])) return callOperator("aten::tolist", call);
  Symbol facts = Symbol::ofKinds(kAny);
  IValue object;
  if (const Class* const type = classOf(call[0]); type && type->kind != Class::Kind::Interface) {
    const Function& method = methodOf(*type, name);
    call = {call.origin, bind(method, call)};
    if (!isWorthItsOwnGraph(call)) return inlineCall(method, call);
    facts.refine(method.result);
    object = std::exchange(call.arguments[0], {}).value;
  }
  TW_CHECK_AS(NotSupported, call.keywords.empty(), "a method of an interface cannot be given keywords");
  return builder_.emitRoutine(call.arguments, Builder::kChangesState, facts,
                              [name = name, object, &context = context_](std::span<const IValue> values) {
                                Arguments arguments(values);
                                if (!object.isNone()) arguments[0] = object;
                                return context.callMethod(name, arguments);
                              });
}

/// A tensor from a list or from the module's state has no known form, so no layer that it reaches could be packed or
/// fused. A call of a submodule is then left for the run, which specializes it for the arguments that it really gets.
bool Lowerer::isWorthItsOwnGraph(const Call& call) const {
  const Instance* const instance = call[0].value.as<Instance>();
  const auto isWeight = [](const Symbol& argument) { return argument.is(Kind::Constant) && argument.value.isTensor(); };
  return specializes_ && instance && instance->isModule() && instance->holdsWeights &&
         std::ranges::any_of(call.arguments, &lacksForm) && std::ranges::none_of(call.arguments, isWeight);
}

std::vector<Symbol> Lowerer::bind(const Function& function, const Call& call) {
  const std::size_t positionals = call.arguments.size() - call.keywords.size();
  TW_CHECK(call.arguments.size() <= function.parameters.size(), "'{}' is given too many arguments", function.name);
  std::vector<Symbol> bound;
  for (const Declaration& parameter : function.parameters) {
    builder_.charge(1 + call.keywords.size());
    const std::size_t position =
        bound.size() < positionals
            ? bound.size()
            : positionals + (std::ranges::find(call.keywords, parameter.name) - call.keywords.begin());
    TW_CHECK(position < call.arguments.size() || parameter.value, "'{}' lacks '{}'", function.name, parameter.name);
    Symbol argument = position < call.arguments.size() ? call[position] : evaluate(*parameter.value);
    bound.push_back(argument.refine(parameter.annotation));
  }
  return bound;
}

Symbol Lowerer::inlineCall(const Function& function, const Call& call) {
  const std::string_view file = builder_.file;
  const int line = builder_.line;
  const std::vector<Symbol> arguments = bind(function, call);
  Scope scope;
  for (std::size_t i = 0; i < arguments.size(); ++i) scope.variables[function.parameters[i].name] = arguments[i];
  builder_.file = function.file;
  Symbol result = lowerBody(function.body, std::move(scope));
  builder_.file = file;
  builder_.line = line;
  return result.refine(function.result);
}

}  // namespace tw::script
