#include "autograd/node.h"

#include "ops/creation.h"

namespace tw::autograd {
namespace {

constinit std::uint64_t nodesMade = 0;

class LeafNode final : public Node {
 public:
  std::string name() const override { return "AccumulateGrad"; }
  Gradients apply(const Gradients& /*ofOutputs*/, std::span<const bool> /*needed*/) override { return {}; }
  bool isLeaf() const override { return true; }
};

class UnsupportedNode final : public Node {
 public:
  UnsupportedNode(std::string_view operatorName, Edges inputs) : Node(std::move(inputs)), operatorName_(operatorName) {}

  std::string name() const override { return "NotImplemented"; }
  Gradients apply(const Gradients& /*ofOutputs*/, std::span<const bool> /*needed*/) override {
    failWithoutDerivative(operatorName_);
  }

 private:
  std::string operatorName_;
};

}  // namespace

Tensor Output::zeros() const {
  const BackendGuard backend(isMeta);
  return ops::zeros(sizes, dtype);
}

Node::Node(Edges inputs) : inputs(std::move(inputs)), sequence(++nodesMade) {}

Edge Node::addOutput(const Tensor& tensor) {
  outputs.push_back(Output(tensor));
  return {Ref<Node>(this), outputs.size() - 1};
}

Ref<Node> makeLeafNode() { return makeRef<LeafNode>(); }

Ref<Node> makeUnsupportedNode(std::string_view operatorName, Node::Edges inputs) {
  return makeRef<UnsupportedNode>(operatorName, std::move(inputs));
}

void failWithoutDerivative(std::string_view operatorName) {
  fail<ErrorKind::NotSupported>("the derivative of {} is not supported", operatorName);
}

}  // namespace tw::autograd
