#include "autograd/custom_function.h"

#include "autograd/history.h"
#include "ops/support/copy.h"

namespace tw::autograd {
namespace {

class CustomNode final : public Node {
 public:
  CustomNode(const CustomCall& call, Edges edges)
      : Node(std::move(edges)), name_(call.name), backward_(call.backward) {}

  std::string name() const override { return name_ + "Backward"; }

  Gradients apply(const Gradients& ofOutputs, std::span<const bool> needed) override {
    if (isReleased_) failAsReleased();
    std::vector<IValue> tensors;
    tensors.reserve(saved.size());
    for (const SavedValue& value : saved) tensors.push_back(value.unpack(*this));
    std::vector<IValue> gradients;
    gradients.reserve(outputs.size());
    for (std::size_t i = 0; i < outputs.size(); ++i)
      gradients.emplace_back(ofOutputs[i].defined() || !isTensor[i] ? ofOutputs[i] : outputs[i].zeros());

    const IValue reply = backward_(tensors, gradients, ListRef<bool>(needed));
    const std::span<const IValue> given = reply.isSequence() ? reply.toSequence() : std::span(&reply, 1);
    TW_CHECK(given.size() >= inputs.size() && std::ranges::all_of(given.subspan(inputs.size()), &IValue::isNone),
             "expected a gradient or null for each of {} inputs, but got {}", inputs.size(), given.size());
    Gradients ofInputs;
    for (const IValue& gradient : given.first(inputs.size()))
      ofInputs.push_back(gradient.isNone() ? Tensor() : gradient.toTensor());
    return ofInputs;
  }

  void releaseSaved() override {
    isReleased_ |= !saved.empty();
    saved.clear();
  }

  std::vector<SavedValue> saved;
  std::vector<bool> isTensor;  ///< For each output.

 private:
  std::string name_;
  CustomCall::Backward backward_;
  bool isReleased_ = false;
};

std::optional<std::size_t> positionIn(TensorList tensors, const Tensor& tensor) {
  const auto found = std::ranges::find(tensors, tensor.impl(), &Tensor::impl);
  return tensor.defined() && found != tensors.end() ? std::optional(found - tensors.begin()) : std::nullopt;
}

/// A new tensor to carry the history. It shares no memory with an input, since writes to one would go unrecorded in
/// the other.
Tensor separated(const Tensor& output, TensorList inputs) {
  const auto isShared = [&](const Tensor& input) { return input.defined() && input.sharesStorage(output); };
  const GradMode off(false);
  return std::ranges::any_of(inputs, isShared) ? copyOf(output) : output.detached();
}

}  // namespace

std::vector<Tensor> recordCustomCall(const CustomCall& call) {
  for (const Tensor& tensor : call.written) {
    TW_CHECK(positionIn(call.inputs, tensor) && positionIn(call.outputs, tensor),
             "{}: a tensor that is marked dirty must be both an input and an output", call.name);
    checkWritable(tensor);
    tensor.storage()->noteWrite();
  }
  Node::Edges edges;
  for (const Tensor& input : call.inputs) edges.push_back(edgeOf(input));
  const Ref<CustomNode> node = makeRef<CustomNode>(call, std::move(edges));

  for (const Tensor& tensor : call.saved) {
    const std::optional<std::size_t> output = positionIn(call.outputs, tensor);
    const bool isMade = output && !positionIn(call.constants, tensor) &&
                        (positionIn(call.written, tensor) || !positionIn(call.inputs, tensor));
    node->saved.push_back(isMade ? SavedValue::ofOutput(tensor, *output) : SavedValue(tensor));
  }
  std::vector<Tensor> results;
  for (const Tensor& output : call.outputs) {
    Edge edge = node->addOutput(output.defined() ? output : Tensor::wrap(0));
    node->isTensor.push_back(output.defined());
    const bool isWritten = positionIn(call.written, output).has_value();
    results.push_back(isWritten || !output.defined() ? output : separated(output, call.inputs));
    if (output.defined() && isDifferentiable(output.dtype()) && !positionIn(call.constants, output))
      (isWritten ? rewriteHistory : setHistory)(results.back(), std::move(edge));
  }
  return results;
}

}  // namespace tw::autograd
