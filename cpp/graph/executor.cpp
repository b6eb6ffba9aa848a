#include "graph/executor.h"

#include <array>
#include <cstring>

#include "dispatch/dispatcher.h"
#include "ops/joining.h"
#include "ops/slicing.h"

namespace tw {
namespace {

/// Values side by side, as an operator takes them, that hold no references: their owners outlive the call.
class BorrowedValues {
 public:
  void add(const IValue& value) {
    slots_.push_back({});
    std::memcpy(&slots_.back(), static_cast<const void*>(&value), sizeof value);
  }

  std::span<const IValue> values() const { return {reinterpret_cast<const IValue*>(slots_.data()), slots_.size()}; }

 private:
  SmallVector<std::array<Int, sizeof(IValue) / sizeof(Int)>, 16> slots_;
};

bool isTrue(const IValue& condition) {
  return (condition.isTensor() ? condition.toTensor().item() : condition.toScalar()).to<bool>();
}

Values runWhile(const Executor& condition, const Executor& body, std::span<const IValue> inputs) {
  Values state(inputs);
  for (;;) {
    const Values verdict = condition.run(state);
    TW_CHECK(verdict.size() == 1, "a loop's condition gave {} values", verdict.size());
    if (!isTrue(verdict[0])) return state;
    const Values carried = body.run(state);
    TW_CHECK(carried.size() <= state.size(), "a loop's body gave {} values for {} inputs", carried.size(),
             state.size());
    std::ranges::copy(carried, state.begin());
  }
}

Values runMap(const Executor& body, std::span<const IValue> inputs, std::size_t outputCount) {
  const std::span<const IValue> mapped = inputs[0].toSequence();
  TW_CHECK(!mapped.empty(), "map needs a tensor to map over");
  std::vector<std::vector<Tensor>> columns(outputCount);
  for (Int row = 0; row < mapped[0].toTensor().size(0); ++row) {
    Values operands;
    for (const IValue& tensor : mapped) operands.push_back(ops::select(tensor.toTensor(), 0, row));
    operands.append(inputs.subspan(1));
    const Values results = body.run(operands);
    for (std::size_t i = 0; i < std::min(results.size(), outputCount); ++i) columns[i].push_back(results[i].toTensor());
  }
  Values outputs;
  for (const std::vector<Tensor>& column : columns) outputs.push_back(ops::stack(column));
  return outputs;
}

}  // namespace

Values evaluate(const Node& node, std::span<const IValue> inputs) {
  Values outputs;
  if (node.kind == Node::Kind::Call) {
    outputs.push_back(callOperator(*node.op, inputs));
  } else if (node.routine) {
    outputs.push_back(node.routine->run(inputs));
  } else if (node.kind == Node::Kind::MakeList) {
    outputs.push_back(ListRef<IValue>(inputs));
  } else {
    outputs.append(inputs[0].toSequence());
  }
  TW_CHECK(outputs.size() == node.outputs.size(), "expected {} values, but got {}", node.outputs.size(),
           outputs.size());
  return outputs;
}

Executor::Executor(const Graph& graph) : graph_(&graph), steps_(graph.nodes.size()), registerOf_(graph.values.size()) {
  std::vector<std::uint32_t> usesLeft = graph.useCounts();
  std::vector<std::uint32_t> freeRegisters;
  for (const ValueId id : graph.inputs) registerOf_[id] = registerCount_++;
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Node& node = graph.nodes[i];
    Step& step = steps_[i];
    for (const Graph& block : node.blocks) step.blocks.emplace_back(block);
    for (const ValueId id : node.outputs) {
      if (freeRegisters.empty()) freeRegisters.push_back(registerCount_++);
      registerOf_[id] = freeRegisters.back();
      freeRegisters.pop_back();
      if (usesLeft[id] == 0) step.lastUses.push_back(id);
    }
    for (const ValueId id : node.inputs) {
      if (--usesLeft[id] == 0 && !graph.constant(id)) step.lastUses.push_back(id);
    }
    for (const ValueId id : step.lastUses) freeRegisters.push_back(registerOf_[id]);
  }
}

Values Executor::run(std::span<const IValue> inputs) const {
  const Graph& graph = *graph_;
  TW_CHECK(inputs.size() == graph.inputs.size(), "a graph takes {} inputs, but got {}", graph.inputs.size(),
           inputs.size());
  SmallVector<IValue, 16> registers(inputs);
  registers.resize(registerCount_);
  const auto read = [&](ValueId id) -> const IValue& {
    const IValue* constant = graph.constant(id);
    return constant ? *constant : registers[registerOf_[id]];
  };

  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Node& node = graph.nodes[i];
    try {
      BorrowedValues borrowed;
      for (const ValueId id : node.inputs) borrowed.add(read(id));
      const std::span<const IValue> operands = borrowed.values();
      if (node.kind == Node::Kind::Call) {
        registers[registerOf_[node.outputs[0]]] = callOperator(*node.op, operands);
      } else {
        Values results =
            node.blocks.empty() ? evaluate(node, operands) : runControlFlow(node, steps_[i].blocks, operands);
        for (std::size_t j = 0; j < node.outputs.size(); ++j)
          registers[registerOf_[node.outputs[j]]] = std::move(results[j]);
      }
    } catch (Error& error) {
      if (!node.outputs.empty() && !graph.values[node.outputs[0]].name.empty()) {
        error.addContext(format("at node '{}'", graph.values[node.outputs[0]].name));
      }
      throw;
    }
    for (const ValueId id : steps_[i].lastUses) registers[registerOf_[id]] = {};
  }

  Values outputs;
  for (const ValueId id : graph.outputs) outputs.push_back(read(id));
  return outputs;
}

Values Executor::runControlFlow(const Node& node, std::span<const Executor> blocks, std::span<const IValue> inputs) {
  Values outputs;
  switch (node.kind) {
    case Node::Kind::If: outputs = blocks[isTrue(inputs[0]) ? 0 : 1].run(inputs.subspan(1)); break;
    case Node::Kind::While: outputs = runWhile(blocks[0], blocks[1], inputs); break;
    default: outputs = runMap(blocks[0], inputs, node.outputs.size());
  }
  TW_CHECK(outputs.size() >= node.outputs.size(), "expected {} values, but got {}", node.outputs.size(),
           outputs.size());
  return outputs;
}

}  // namespace tw
