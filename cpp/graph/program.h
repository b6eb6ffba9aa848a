#pragma once

#include "graph/running_state.h"
#include "graph/signature.h"
#include "graph/state.h"

namespace tw {

class Quantizer;

/// A model from a file: a graph, its weights, and the way to call it.
class Program final : public Object {
 public:
  Program(Graph graph, State state, Signature signature)
      : graph_(std::move(graph)), state_(std::move(state)), signature_(std::move(signature)) {}

  /// Makes it ready to run. Throws if it needs operators that do not exist here, and names them all.
  void prepare(bool optimizes, const Quantizer* quantizer = nullptr);

  IValue run(std::span<const IValue> arguments) const;

  const Graph& graph() const { return graph_; }
  const State& state() const { return state_; }
  const Signature& signature() const { return signature_; }
  const RunningState& runningState() const { return runningState_; }

  /// Its inputs, outputs, weights, operators and graph, as plain values. It needs no weight's data.
  Ref<Dict> summary() const;

  std::string_view className() const override { return "Program"; }

 private:
  Graph graph_;
  State state_;
  Signature signature_;
  RunningState runningState_;
  std::optional<Executor> executor_;
};

// The rows of a summary.
Ref<Dict> describeWeight(std::string_view name, const Tensor& tensor, bool isParameter, bool isTied);
Ref<Dict> describeOperator(std::string_view name, Int count, bool isSupported);

}  // namespace tw
