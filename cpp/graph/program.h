#pragma once

#include "graph/signature.h"
#include "graph/state.h"

namespace tw {

/// A model from a file: a graph, its weights, and the way to call it.
class Program final : public Object {
 public:
  Program(Graph graph, State state, Signature signature)
      : graph_(std::move(graph)), state_(std::move(state)), signature_(std::move(signature)) {}

  /// Makes it ready to run. Throws if it needs operators that do not exist here, and names them all.
  void prepare(bool optimizes);

  IValue run(std::span<const IValue> arguments) const;

  const State& state() const { return state_; }

  /// Its inputs, outputs, weights, operators and graph, as plain values. It needs no weight's data.
  Ref<Dict> summary() const;

  std::string_view className() const override { return "Program"; }

 private:
  Graph graph_;
  State state_;
  Signature signature_;
  std::optional<Executor> executor_;
};

}  // namespace tw
