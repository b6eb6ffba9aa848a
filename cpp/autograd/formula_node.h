#pragma once

#include "autograd/derivative.h"
#include "autograd/history.h"

namespace tw::autograd {

/// The backward function of one call of an operator that has a formula.
class FormulaNode final : public Node {
 public:
  /// Before the call runs. It saves what the formulas of the arguments that require a gradient read, and no more.
  static Ref<FormulaNode> create(const Operator& op, const Derivative& derivative, std::span<const IValue> arguments);

  /// Where an input's edge came from: a parameter of the kernel, and an element of it if it is a list.
  struct Origin {
    std::size_t parameter;
    std::size_t element;
  };

  FormulaNode(const Operator& op, const Derivative& derivative, Edges inputs, SmallVector<Origin, 3> origins)
      : Node(std::move(inputs)), op_(op), derivative_(derivative), origins_(std::move(origins)) {}

  /// For each result in turn, once the call has run. The edge is empty if the result has no gradient.
  Edge addResult(const Tensor& result);

  std::string name() const override;
  Gradients apply(const Gradients& ofOutputs, std::span<const bool> needed) override;
  void releaseSaved() override;

 private:
  class Evaluation;

  const Operator& op_;
  const Derivative& derivative_;
  SmallVector<Origin, 3> origins_;
  Uses uses_;
  std::vector<SavedValue> parameters_;
  std::vector<SavedValue> results_;
  bool holdsTensors_ = false;
  bool isReleased_ = false;
};

}  // namespace tw::autograd
