#include <charconv>

#include "core/limits.h"
#include "formats/torchscript/lowerer.h"

namespace tw::script {

Symbol Lowerer::evaluate(const Expr& expr) {
  using enum Expr::Kind;
  if (builder_.block().hasRaised) return {};
  builder_.charge(1);
  builder_.line = expr.line;
  if (expr.kind == Literal) return Symbol::of(expr.literal);
  if (expr.kind == Global) return evaluateGlobal(expr.name);
  if (expr.kind == Variable) {
    const Symbol* const known = scope_->find(expr.name);
    TW_CHECK(known, "'{}' is not defined", expr.name);
    return *known;
  }
  const NestingGuard guard("calls and expressions are");
  if (expr.kind == Call) return evaluateCall(expr);
  std::vector<Symbol> operands = evaluateAll(expr.operands);
  switch (expr.kind) {
    case Attribute: return getAttribute(operands[0], expr.name);
    case Subscript: return callOperator("aten::__getitem__", {&expr, std::move(operands)});
    case Tuple: return Symbol::sequence(only(IValue::Tag::Tuple), std::move(operands), &expr);
    case List: return builder_.list(std::move(operands), &expr);
    case Dict: return callOperator("aten::{}", {&expr, std::move(operands)});
    default: return operands[0];
  }
}

std::vector<Symbol> Lowerer::evaluateAll(std::span<const Expr> exprs) {
  std::vector<Symbol> symbols;
  for (const Expr& expr : exprs) symbols.push_back(evaluate(expr));
  return symbols;
}

Symbol Lowerer::evaluateGlobal(const std::string& name) {
  constexpr std::string_view kConstant = "CONSTANTS.c";
  if (name.starts_with(kConstant)) {
    Int index = INT64_MAX;
    std::from_chars(name.data() + kConstant.size(), name.data() + name.size(), index);
    const std::span<const IValue> constants = context_.constants.toSequence();
    return builder_.own(constants[checkedPosition(index, constants.size())]);
  }
  // A member of an enumeration, perhaps with `.name` or `.value`.
  const std::size_t dot = std::min(name.rfind('.'), name.size() - 1);
  const std::string owner = name.substr(0, dot);
  const auto enumNamed = [&](std::string_view path) {
    const Class* const type = lookUp(context_.code.classes, path);
    return type && type->kind == Class::Kind::Enum ? type : nullptr;
  };
  if (const Class* const type = enumNamed(owner)) return Symbol::of(enumMember(*type, name.substr(dot + 1), true));
  if (enumNamed(owner.substr(0, owner.rfind('.')))) return getAttribute(evaluateGlobal(owner), name.substr(dot + 1));
  return {.kind = Symbol::Kind::Function, .value = name};
}

const Class* Lowerer::classOf(const Symbol& owner) const {
  if (const Instance* const instance = owner.value.as<Instance>()) return &instance->type;
  return owner.annotation ? lookUp(context_.code.classes, headOf(*owner.annotation)) : nullptr;
}

Symbol Lowerer::getAttribute(const Symbol& owner, const IValue& name) {
  if (owner.names) {
    const std::vector<std::string>& fields = owner.names->fieldNames();
    const auto found = std::ranges::find(fields, name.toString());
    if (found != fields.end()) return (*owner.elements)[found - fields.begin()];
  }
  Symbol facts = Symbol::ofKinds(kAny);
  const Class* const type = classOf(owner);
  if (const Declaration* const field = type ? lookUp(type->fields, name.toString()) : nullptr)
    facts.refine(field->annotation);
  const Instance* const instance = owner.value.as<Instance>();
  if (!instance) {
    return builder_.emitRoutine({&owner, 1}, Builder::kReadsState, facts,
                                [name](std::span<const IValue> values) { return attributeOf(values[0], name); });
  }
  const IValue* const value = instance->attributes->find(name);
  if (value && !context_.mutability.isAssigned(owner.value, name)) {
    Symbol own = builder_.own(*value);
    return facts.annotation ? own.refine(*facts.annotation) : own;
  }
  return builder_.emitRoutine({}, Builder::kReadsState, facts,
                              [name, object = owner.value](auto) { return attributeOf(object, name); });
}

void Lowerer::setAttribute(const Symbol& owner, const IValue& name, const Symbol& value) {
  // A known object is not an input, or all its other attributes would count as changed too.
  const bool isKnown = owner.value.as<Instance>() != nullptr;
  if (isKnown) context_.mutability.markAssigned(owner.value, name);
  const Symbol inputs[] = {value, owner};
  builder_.emitRoutine({inputs, isKnown ? 1U : 2U}, {Effects::kAll, 0, false}, Symbol::ofKinds(kNone),
                       [name, object = owner.value](std::span<const IValue> values) {
                         Instance::from(values.size() == 1 ? object : values[1]).attributes->set(name, values[0]);
                         return IValue();
                       });
}

}  // namespace tw::script
