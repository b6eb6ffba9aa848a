#include "formats/torchscript/builder.h"

namespace tw::script {
namespace {

using Kind = Symbol::Kind;

std::optional<TensorType> typeOf(const Symbol& symbol) {
  if (!symbol.value.isTensor()) return std::nullopt;
  const Tensor& tensor = symbol.value.toTensor();
  return TensorType{tensor.dtype(), Shape(tensor.sizes()), std::vector<std::string>(tensor.sizes().size()),
                    tensor.isContiguous(), true};
}

}  // namespace

void Builder::open(Block& block) {
  block.outer = std::exchange(block_, &block);
  block.serial = ++blockCount_;
  block.isBranch |= block.outer && block.outer->isBranch;
  block.graph.givesOutputsAway = true;
}

void Builder::charge(std::size_t steps) {
  stepsLeft_ -= static_cast<Int>(steps);
  TW_CHECK(!isExhausted(), "with its calls inlined, the code grows beyond the limit for an archive of this size");
}

Symbol Builder::own(const IValue& value) {
  if (value.isSequence()) charge(value.toSequence().size() / 16);
  if (!mutability_.isChanging(value)) return Symbol::of(value);
  mutability_.markChanging(value);
  return emitRoutine({}, kReadsState, Symbol::ofKinds(only(value.tag())), [value](auto) { return value; });
}

Symbol Builder::list(std::vector<Symbol> elements, const void* origin) {
  charge(elements.size());
  Symbol made = Symbol::sequence(kList, std::move(elements), origin);
  if (!isChanged(origin)) return made;
  Symbol real = Symbol::ofKinds(kList);
  real.id = useSequence(made, true);
  real.block = block_->serial;
  return real;
}

Symbol Builder::declare(Symbol facts) {
  charge(1);
  facts.id = block_->graph.addValue({.type = typeOf(facts)});
  facts.block = block_->serial;
  return facts;
}

void Builder::setType(const Symbol& symbol) { block_->graph.values[symbol.id].type = typeOf(symbol); }

ValueId Builder::use(const Symbol& symbol, bool isKept) {
  charge(1);
  if (isKept && symbol.origin) changedLists_.set(reinterpret_cast<std::uintptr_t>(symbol.origin), {});
  if (symbol.is(Kind::Computed)) return capture(*block_, symbol);
  if (symbol.is(Kind::Sequence)) return useSequence(symbol, isKept);
  TW_CHECK_AS(NotSupported, !symbol.is(Kind::Function), "{} can only be called", symbol.value);
  Graph& graph = block_->graph;
  if (!symbol.value.isTensor()) return graph.addConstant(symbol.value);
  const auto [found, isNew] = block_->tensors.try_emplace(symbol.value.identity());
  if (isNew) found->second = graph.addValue({.constant = symbol.value, .type = typeOf(symbol)});
  return found->second;
}

ValueId Builder::useSequence(const Symbol& symbol, bool isKept) {
  Node list{Node::Kind::MakeList};
  for (const Symbol& element : *symbol.elements) list.inputs.push_back(use(element, isKept));
  if (symbol.isTuple()) {
    list.kind = Node::Kind::Routine;
    list.routine = std::make_shared<const Routine>(
        Routine{{.aliased = Effects::kAll},
                [names = symbol.names](std::span<const IValue> values) { return Tuple::createNamed(values, names); }});
  }
  return emit(std::move(list), Symbol::ofKinds(symbol.kinds)).id;
}

ValueId Builder::capture(Block& block, const Symbol& symbol) {
  if (symbol.block == block.serial) return symbol.id;
  TW_CHECK(block.outer, "a value is used outside the block that computes it");
  const auto [found, isNew] = block.captured.try_emplace(capture(*block.outer, symbol));
  if (isNew) found->second = block.graph.addValue({.type = typeOf(symbol)});
  return found->second;
}

Symbol Builder::emit(Node node, Symbol facts) {
  Symbol result = declare(std::move(facts));
  block_->graph.values[result.id].name = position();
  node.outputs = {result.id};
  block_->graph.nodes.push_back(std::move(node));
  return result;
}

Symbol Builder::emitRoutine(std::span<const Symbol> inputs, Effects effects, Symbol facts, Run run) {
  Node node{.kind = Node::Kind::Routine, .routine = std::make_shared<const Routine>(Routine{effects, std::move(run)})};
  for (const Symbol& input : inputs)
    node.inputs.push_back(use(input, ((effects.written | effects.aliased) & Effects::bitOf(node.inputs.size())) != 0));
  return emit(std::move(node), std::move(facts));
}

std::vector<Symbol> Builder::unpack(const Symbol& sequence, std::size_t count) {
  if (sequence.is(Kind::Sequence) && sequence.elements->size() == count) return *sequence.elements;
  std::vector<Symbol> elements;
  if (sequence.is(Kind::Constant) && sequence.value.isSequence() && sequence.value.toSequence().size() == count) {
    for (const IValue& element : sequence.value.toSequence()) elements.push_back(own(element));
    return elements;
  }
  Node node{.kind = Node::Kind::Unpack, .inputs = {use(sequence, sequence.is(Kind::Sequence))}};
  for (std::size_t i = 0; i < count; ++i)
    node.outputs.push_back(elements.emplace_back(declare(sequence.elementAt(i))).id);
  if (count > 0) block_->graph.values[node.outputs[0]].name = position();
  block_->graph.nodes.push_back(std::move(node));
  return elements;
}

void Builder::emitBlocks(Node node, std::span<Block> blocks) {
  std::map<ValueId, ValueId> captured;
  for (const Block& block : blocks) captured.insert(block.captured.begin(), block.captured.end());
  charge(captured.size());
  for (const auto& entry : captured) node.inputs.push_back(entry.first);
  for (Block& block : blocks) {
    for (const auto& entry : captured) {
      const auto own = block.captured.find(entry.first);
      block.graph.inputs.push_back(own != block.captured.end() ? own->second : block.graph.addValue());
    }
    node.blocks.push_back(std::move(block.graph));
  }
  block_->graph.nodes.push_back(std::move(node));
}

}  // namespace tw::script
