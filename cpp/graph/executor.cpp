#include "graph/executor.h"

#include <cstring>

#include "dispatch/dispatcher.h"
#include "ops/joining.h"
#include "ops/slicing.h"

namespace tw {
namespace {

/// A copy of a value that holds no reference, since its owner outlives the call that reads it.
struct Borrowed {
  Borrowed(const IValue& value) { std::memcpy(bits, static_cast<const void*>(&value), sizeof value); }

  Int bits[sizeof(IValue) / sizeof(Int)];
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
      if (usesLeft[id] == 0) step.dyingRegisters.push_back(registerOf_[id]);
    }
    for (const ValueId id : node.inputs) {
      step.operands.push_back({graph.constant(id), registerOf_[id]});
      if (--usesLeft[id] == 0 && !graph.constant(id)) step.dyingRegisters.push_back(registerOf_[id]);
    }
    freeRegisters.insert(freeRegisters.end(), step.dyingRegisters.begin(), step.dyingRegisters.end());
  }
}

Values Executor::run(std::span<const IValue> inputs) const {
  const Graph& graph = *graph_;
  TW_CHECK(inputs.size() == graph.inputs.size(), "a graph takes {} inputs, but got {}", graph.inputs.size(),
           inputs.size());
  SmallVector<IValue, 16> registers(inputs);
  registers.resize(registerCount_);
  const IValue* const held = registers.data();

  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Node& node = graph.nodes[i];
    try {
      SmallVector<Borrowed, 16> borrowed;
      borrowed.appendEach(steps_[i].operands.size(), [from = steps_[i].operands.data(), held](std::size_t j) {
        return Borrowed(from[j].constant ? *from[j].constant : held[from[j].slot]);
      });
      const std::span operands(reinterpret_cast<const IValue*>(borrowed.data()), borrowed.size());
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
    for (const std::uint32_t slot : steps_[i].dyingRegisters) registers[slot] = {};
  }

  Values outputs;
  for (const ValueId id : graph.outputs)
    outputs.push_back(graph.constant(id) ? *graph.constant(id) : registers[registerOf_[id]]);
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
