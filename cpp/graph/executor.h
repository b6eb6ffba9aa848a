#pragma once

#include "graph/ir.h"

namespace tw {

using Values = SmallVector<IValue, 4>;

/// Runs a graph, which must outlive it unchanged. It keeps no state between runs, and frees each value after its
/// last use, so that the allocator hands the same warm memory to the next operator.
class Executor {
 public:
  explicit Executor(const Graph& graph);

  Values run(std::span<const IValue> inputs) const;

 private:
  struct Operand {
    const IValue* constant;
    std::uint32_t slot;  ///< Its register, if it is no constant.
  };

  struct Step {
    std::vector<Operand> operands;
    std::vector<std::uint32_t> dyingRegisters;
    std::vector<Executor> blocks;
  };

  static Values runControlFlow(const Node& node, std::span<const Executor> blocks, std::span<const IValue> inputs);

  const Graph* graph_;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> registerOf_;  ///< By value. Constants have none.
  std::uint32_t registerCount_ = 0;
};

/// The outputs of a Call, a Routine, a MakeList or an Unpack.
Values evaluate(const Node& node, std::span<const IValue> inputs);

}  // namespace tw
