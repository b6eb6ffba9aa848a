#pragma once

// A tensor's place in a graph. It requires a gradient, and has the key AutogradFunctionality, exactly if it has one.

#include "autograd/node.h"

namespace tw::autograd {

/// Empty unless the tensor requires a gradient. A view whose base has been written to since gets a new edge here.
Edge edgeOf(const Tensor& tensor);

/// For a tensor that a call has made.
void setHistory(const Tensor& tensor, Edge edge);

/// For a tensor that a call has written to. If it is a view, its base changes too.
void rewriteHistory(const Tensor& tensor, Edge edge);

/// Throws unless a recorded call may write to the tensor.
void checkWritable(const Tensor& tensor);

/// Makes it a leaf that requires no gradient.
void clearHistory(const Tensor& tensor);

bool isLeaf(const Tensor& tensor);
void setRequiresGrad(const Tensor& tensor, bool requiresGrad);

/// Checks the gradient, which may be undefined.
void assignGrad(const Tensor& tensor, const Tensor& gradient);

/// Has backward passes fill its `grad` though it is no leaf.
void retainGrad(const Tensor& tensor);

void addHook(const Tensor& tensor, Ref<Hook> hook);

/// A tensor, or a list of tensors that need no gradient, kept for a backward pass. It holds the memory but not the
/// tensor, so a node that saves its own output does not own itself.
class SavedValue {
 public:
  SavedValue() = default;
  explicit SavedValue(const IValue& value);
  /// Of the node that will hold it.
  static SavedValue ofOutput(const Tensor& tensor, std::size_t output);

  /// Throws if it has been written to. With grad mode on, a tensor comes back with its history.
  IValue unpack(Node& holder) const;

  /// With no history and no check, for reading shapes.
  const IValue& peek() const { return value_; }

 private:
  std::uint64_t versions() const;

  IValue value_;
  Edge edge_;
  std::optional<std::size_t> output_;
  std::uint64_t versions_ = 0;
};

[[noreturn]] void failAsReleased();

}  // namespace tw::autograd
