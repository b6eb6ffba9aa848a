#include "core/limits.h"
#include "formats/torchscript/lowerer.h"

namespace tw::script {

const Symbol* Lowerer::Scope::find(std::string_view name) const {
  const Symbol* const own = lookUp(variables, name);
  return own || !outer ? own : outer->find(name);
}

Symbol Lowerer::lowerBody(std::span<const Statement> body, Scope scope) {
  Scope* const caller = std::exchange(scope_, &scope);
  const bool returns = !body.empty() && body.back().kind == Statement::Kind::Return;
  lowerAll(body.first(body.size() - (returns ? 1 : 0)));
  Symbol result = returns ? evaluate(body.back().value) : Symbol::of({});
  scope_ = caller;
  return result;
}

void Lowerer::lowerAll(std::span<const Statement> statements) {
  const NestingGuard guard("calls and statements are");
  for (const Statement& statement : statements) {
    if (!builder_.block().hasRaised) lower(statement);
  }
}

void Lowerer::lower(const Statement& statement) {
  using enum Statement::Kind;
  builder_.charge(1);
  builder_.line = statement.kind == Define ? statement.target.line : statement.value.line;
  switch (statement.kind) {
    case Evaluate: return void(evaluate(statement.value));
    case Assign: return assign(statement.target, evaluate(statement.value));
    case Delete:
      if (statement.value.kind == Expr::Kind::Subscript)
        callOperator("aten::Delete", {&statement, evaluateAll(statement.value.operands)});
      return;
    case If: return lowerIf(statement);
    case For: return lowerFor(statement);
    case While: return lowerLoop(statement, {});
    case With: return lowerWith(statement);
    // Only `fork` needs a function inside another, and running it at once is one of the orders that it allows.
    case Define: return assign(statement.target, lowerBody(statement.body, {scope_}));
    case Return: fail<ErrorKind::NotSupported>("an early 'return' is not supported: torch.jit.save does not write it");
  }
}

void Lowerer::assign(const Expr& target, const Symbol& value) {
  if (builder_.block().hasRaised) return;
  switch (target.kind) {
    case Expr::Kind::Variable: scope_->variables[target.name] = value; return;
    case Expr::Kind::Attribute: return setAttribute(evaluate(target.operands[0]), target.name, value);
    case Expr::Kind::Tuple: {
      const std::vector<Symbol> elements = builder_.unpack(value, target.operands.size());
      for (std::size_t i = 0; i < elements.size(); ++i) assign(target.operands[i], elements[i]);
      return;
    }
    default: fail<ErrorKind::NotSupported>("only variables and attributes can be assigned to");
  }
}

void Lowerer::lowerWith(const Statement& statement) {
  const Symbol manager = evaluate(statement.value);
  const Symbol entered = callMethod("__enter__", {&statement, {manager}});
  if (statement.target.kind != Expr::Kind::Literal) assign(statement.target, entered);
  lowerAll(statement.body);
  const Symbol none = Symbol::of({});
  callMethod("__exit__", {&statement, {manager, none, none, none}});
}

}  // namespace tw::script
