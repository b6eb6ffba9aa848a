#pragma once

#include "formats/torchscript/instance.h"
#include "formats/torchscript/weights.h"

namespace tw::script {

/// Which of a module's attributes, tensors and containers may change. All else is lowered as a constant. Nothing is
/// known to change at first: lowering a method tells what it changes, and what was lowered before is then out of date.
class Mutability {
 public:
  explicit Mutability(Weights& weights) : weights_(weights) {}

  /// Grows with each thing that is learned.
  std::size_t revision() const { return revision_; }

  bool isAssigned(const IValue& instance, const IValue& name) const;
  void markAssigned(const IValue& instance, const IValue& name);

  /// Whether a tensor or a container may change, or anything in it.
  bool isChanging(const IValue& value) const;
  /// With everything in it.
  void markChanging(const IValue& value);
  /// Marks the constants that a graph writes to, or gives away.
  void markWrittenConstants(Graph& graph);

  /// False once code is seen to change a tensor's number of dimensions in place.
  bool keepsRanks() const { return !facts_->find(IValue()); }
  void markRanksAsChanging() { learn({}, {}); }

  void forget() { facts_->clear(); }

 private:
  void learn(const IValue& key, const IValue& subject);

  Weights& weights_;
  Ref<Dict> facts_ = Dict::create();
  std::size_t revision_ = 0;
};

/// Visits a value and all that it holds, each once. It enters instances only if asked to.
void forEachPart(const IValue& value, bool entersInstances, FunctionRef<void(const IValue&)> visit);

}  // namespace tw::script
