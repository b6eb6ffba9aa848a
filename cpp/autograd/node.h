#pragma once

#include <functional>

#include "core/ivalue.h"

namespace tw::autograd {

class Node;

/// An undefined gradient stands for zeros.
using Gradients = SmallVector<Tensor, 2>;

/// Where a tensor's gradient goes: to one output of the node that made it.
struct Edge {
  Ref<Node> node;
  std::size_t output = 0;

  explicit operator bool() const { return static_cast<bool>(node); }
};

/// Sees a gradient. It gives another to use instead, None to leave it, or false once it has been removed.
using Hook = Shared<std::function<IValue(const Tensor& gradient)>>;

/// What a node knows of a tensor that it made. It never owns the tensor, which owns the node.
struct Output {
  explicit Output(const Tensor& tensor) : sizes(tensor.sizes()), dtype(tensor.dtype()), isMeta(tensor.isMeta()) {}

  bool describes(const Tensor& tensor) const {
    return tensor.sizes() == IntList(sizes) && tensor.dtype() == dtype && tensor.isMeta() == isMeta;
  }

  Tensor zeros() const;

  Shape sizes;
  ScalarType dtype;
  bool isMeta;
  TensorImpl* keeper = nullptr;  ///< The tensor, while it lives and wants its `grad` filled.
  std::vector<Ref<Hook>> hooks;
};

/// One step of a backward pass. Its edges lead only to older nodes, so a graph has no cycle, and running its nodes from
/// the newest to the oldest respects every dependency.
class Node : public RefCounted {
 public:
  using Edges = SmallVector<Edge, 2>;

  explicit Node(Edges inputs = {});

  virtual std::string name() const = 0;

  /// Gives a gradient for each input that is `needed`. It may be of a shape that the input broadcasts to, and of any
  /// dtype.
  virtual Gradients apply(const Gradients& ofOutputs, std::span<const bool> needed) = 0;

  /// Frees the tensors that it holds, after which it cannot run.
  virtual void releaseSaved() {}

  /// Whether it stands for a tensor that no recorded call made.
  virtual bool isLeaf() const { return false; }

  /// Describes one more output, and gives the edge to it.
  Edge addOutput(const Tensor& tensor);

  const Edges inputs;
  const std::uint64_t sequence;  ///< Rises with each new node, from 1.
  SmallVector<Output, 1> outputs;
  std::uint64_t lastSearch = 0;  ///< Marks it as seen while the engine walks a graph.
};

Ref<Node> makeLeafNode();

/// A node that throws NotSupported if a gradient has to pass through it.
Ref<Node> makeUnsupportedNode(std::string_view operatorName, Node::Edges inputs);

[[noreturn]] void failWithoutDerivative(std::string_view operatorName);

inline bool isDifferentiable(ScalarType dtype) { return !isIntegral(dtype); }

}  // namespace tw::autograd
