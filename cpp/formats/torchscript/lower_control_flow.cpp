#include "formats/torchscript/lowerer.h"

namespace tw::script {
namespace {

using Kind = Symbol::Kind;

// The variables of a loop itself. No code can have these names.
constexpr const char* kGoesOn = "!";
constexpr const char* kCounter = "#";

bool isSame(const Symbol& a, const Symbol& b) {
  if (a.kind != b.kind) return false;
  if (a.is(Kind::Computed)) return a.block == b.block && a.id == b.id;
  if (a.is(Kind::Sequence)) return a.elements == b.elements;
  if (a.value.isDouble() && b.value.isDouble())
    return std::bit_cast<Int>(a.value.toDouble()) == std::bit_cast<Int>(b.value.toDouble());
  return a.value.identity() == b.value.identity() && a.value == b.value;
}

bool saysAsMuch(const Symbol& a, const Symbol& b) {
  return a.kinds == b.kinds && a.annotation == b.annotation && a.hasKnownForm() == b.hasKnownForm();
}

void collectTargets(const Expr& target, FunctionRef<void(const std::string&)> visit) {
  if (target.kind == Expr::Kind::Variable) visit(target.name);
  if (target.kind != Expr::Kind::Tuple) return;
  for (const Expr& part : target.operands) collectTargets(part, visit);
}

void collectTargets(std::span<const Statement> statements, FunctionRef<void(const std::string&)> visit) {
  for (const Statement& statement : statements) {
    collectTargets(statement.target, visit);
    collectTargets(statement.body, visit);
    collectTargets(statement.otherwise, visit);
  }
}

}  // namespace

void Lowerer::lowerIf(const Statement& statement) {
  const Symbol condition = evaluate(statement.value);
  if (condition.is(Kind::Constant) && condition.value.isBool())
    return lowerAll(condition.value.toBool() ? statement.body : statement.otherwise);
  if (builder_.block().hasRaised) return;

  Node node{.kind = Node::Kind::If, .inputs = {builder_.use(condition, false)}};
  std::array<Block, 2> blocks;
  std::array<Scope, 2> scopes{Scope{scope_}, Scope{scope_}};
  for (std::size_t side = 0; side < 2; ++side) {
    blocks[side].isBranch = true;
    builder_.open(blocks[side]);
    Scope* const outer = std::exchange(scope_, &scopes[side]);
    if (!blocks[0].hasRaised) lowerAll(side == 0 ? statement.body : statement.otherwise);
    scope_ = outer;
    builder_.close();
  }
  if (blocks[0].hasRaised) {
    // What follows a check stays outside its node, where the passes see it together with its neighbours.
    builder_.emitBlocks(std::move(node), blocks);
    return lowerAll(statement.otherwise);
  }

  ByName<Symbol> merged = scopes[0].variables;
  if (!blocks[1].hasRaised) merged.insert(scopes[1].variables.begin(), scopes[1].variables.end());
  const Symbol unset;
  for (const auto& [name, unused] : merged) {
    const Symbol* const first = scopes[0].find(name);
    const Symbol* const second = blocks[1].hasRaised ? &unset : scopes[1].find(name);
    if (first && second) scope_->variables[name] = merge({*first, *second}, blocks, node);
  }
  builder_.emitBlocks(std::move(node), blocks);
}

Symbol Lowerer::merge(std::array<Symbol, 2> sides, std::span<Block> blocks, Node& node) {
  builder_.charge(1);
  if (isSame(sides[0], sides[1])) {
    if (!sides[0].is(Kind::Computed) || saysAsMuch(sides[0], sides[1])) return sides[0];
    // A branch has learned more of the value, which holds only inside it.
    Symbol either = eitherOf(sides[0], sides[1]);
    either.block = sides[0].block;
    either.id = sides[0].id;
    either.origin = sides[0].origin;
    return either;
  }
  const std::size_t lead = sides[0].is(Kind::Unset) ? 1 : 0;
  const Symbol& one = sides[lead];
  const Symbol& other = sides[1 - lead];
  const bool isAlone = other.is(Kind::Unset);
  if (isAlone && !one.is(Kind::Sequence) && one.block != blocks[lead].serial) return one;
  if (one.isTuple() &&
      (isAlone || (other.isTuple() && one.names == other.names && one.elements->size() == other.elements->size()))) {
    std::vector<Symbol> elements;
    for (std::size_t i = 0; i < one.elements->size(); ++i) {
      const auto partOf = [&](const Symbol& side) { return side.elements ? (*side.elements)[i] : side; };
      elements.push_back(merge({partOf(sides[0]), partOf(sides[1])}, blocks, node));
    }
    Symbol tuple = Symbol::sequence(one.kinds, std::move(elements), nullptr);
    tuple.names = one.names;
    return tuple;
  }
  for (std::size_t side = 0; side < 2; ++side) {
    builder_.reopen(blocks[side]);
    const ValueId output = builder_.use(sides[side], true);
    blocks[side].graph.outputs.push_back(output);
    builder_.close();
  }
  Symbol result = builder_.declare(eitherOf(sides[0], sides[1]));
  node.outputs.push_back(result.id);
  return result;
}

void Lowerer::lowerFor(const Statement& statement) {
  constexpr Int kMostCopies = 32;
  const Symbol count = evaluate(statement.value);
  if (!count.is(Kind::Constant) || count.value.toInt() > kMostCopies / unrolledCopies_)
    return lowerLoop(statement, count);
  const Int outerCopies = std::exchange(unrolledCopies_, unrolledCopies_ * std::max<Int>(count.value.toInt(), 1));
  for (Int i = 0; i < count.value.toInt(); ++i) {
    assign(statement.target, Symbol::of(i));
    lowerAll(statement.body);
  }
  unrolledCopies_ = outerCopies;
}

void Lowerer::lowerLoop(const Statement& statement, const Symbol& count) {
  ByName<Symbol> initial{{kCounter, Symbol::of(0)}};
  const Symbol& goesOn = initial[kGoesOn] =
      statement.kind == Statement::Kind::For ? callNamed("lt", {Symbol::of(0), count}) : evaluate(statement.value);
  if (builder_.block().hasRaised || (goesOn.is(Kind::Constant) && goesOn.value == false)) return;
  collectTargets(statement.body, [&](const std::string& name) {
    builder_.charge(1);
    if (const Symbol* const before = scope_->find(name)) initial[name] = *before;
  });

  // What is known before the loop is assumed of every turn, until the body shows that less is.
  ByName<Symbol> carried;
  for (const auto& [name, symbol] : initial) carried[name] = eitherOf(symbol, symbol);
  std::optional<Block> body;
  while (!body) body = lowerLoopBody(statement, count, carried);

  // The condition is the first of the carried values, by its name.
  std::array<Block, 2> blocks{Block(), std::move(*body)};
  Node node{Node::Kind::While};
  for (const auto& [name, symbol] : initial) {
    node.inputs.push_back(builder_.use(symbol, true));
    node.outputs.push_back((scope_->variables[name] = builder_.declare(carried[name])).id);
    blocks[0].graph.inputs.push_back(blocks[0].graph.addValue());
  }
  blocks[0].graph.outputs = {blocks[0].graph.inputs[0]};
  builder_.emitBlocks(std::move(node), blocks);
}

/// Nothing if `carried` said too much. It then says less.
std::optional<Block> Lowerer::lowerLoopBody(const Statement& statement, const Symbol& count, ByName<Symbol>& carried) {
  Block body;
  Scope scope{scope_};
  Scope* const outer = std::exchange(scope_, &scope);
  builder_.open(body);
  for (const auto& [name, facts] : carried)
    body.graph.inputs.push_back((scope.variables[name] = builder_.declare(facts)).id);

  const bool isCounted = statement.kind == Statement::Kind::For;
  const Symbol counter = scope.variables[kCounter];
  if (isCounted) assign(statement.target, counter);
  lowerAll(statement.body);
  const Symbol& next = scope.variables[kCounter] = isCounted ? callNamed("add", {counter, Symbol::of(1)}) : counter;
  scope.variables[kGoesOn] = isCounted ? callNamed("lt", {next, count}) : evaluate(statement.value);

  bool hasHeld = true;
  for (auto& [name, facts] : carried) {
    const Symbol after = body.hasRaised ? Symbol() : scope.variables[name];
    const ValueId output = builder_.use(after, true);
    body.graph.outputs.push_back(output);
    Symbol either = eitherOf(facts, after);
    hasHeld &= saysAsMuch(either, std::exchange(facts, either));
  }
  builder_.close();
  scope_ = outer;
  return hasHeld ? std::optional(std::move(body)) : std::nullopt;
}

}  // namespace tw::script
