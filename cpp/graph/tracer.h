#pragma once

#include "core/memory_observer.h"
#include "dispatch/dispatcher.h"
#include "graph/capture.h"
#include "graph/ir.h"
#include "graph/tree.h"

namespace tw {

/// Runs the operator calls made while it lives, and adds them to a graph. Calls that an operator makes are not seen.
class Tracer final : Interceptor, MemoryObserver {
 public:
  Tracer(Graph& graph, Captures& captures);
  ~Tracer() override;
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;

  /// Gives the tensor that stands for this input. It is a new one, since the same may be given twice, or captured too.
  Tensor addInput(const Tensor& tensor);

  /// Makes the leaves of `result` the graph's outputs, and gives their nesting.
  Tree addOutputs(const IValue& result);

 private:
  struct Known {
    Tensor tensor;  ///< Held so that its address is not reused.
    ValueId id;
  };

  IValue intercept(const Operator& op, std::span<const IValue> arguments) override;
  void noteCreation(const Ref<Storage>& storage) override;
  void noteAccess(const Ref<Storage>& storage) override;

  ValueId valueOf(const IValue& value);
  ValueId valueOfUnknown(const Tensor& tensor);
  void addNode(Node node, std::span<const IValue> results);
  ValueId addTensor(const Tensor& tensor);
  ValueId remember(const Tensor& tensor, ValueId id);
  void forgetDeadTensors();

  Capture& captureOf(const Ref<Storage>& storage);
  bool isInput(const Ref<Storage>& storage) const;
  bool isComputed(const Ref<Storage>& storage) const;
  void checkNothingWasRead() const;

  Graph& graph_;
  Captures& captures_;
  std::unordered_map<const TensorImpl*, Known> known_;
  std::size_t forgetAt_ = 0;
  std::vector<Ref<Storage>> inputs_;
  std::unordered_map<const Storage*, Ref<Storage>> literals_;
  bool hasReadValues_ = false;
  Interceptor* outer_;
  MemoryObserver* outerObserver_;
  LocalKeysGuard keys_;
};

}  // namespace tw
