#include "autograd/recording.h"

#include "autograd/formula_node.h"
#include "ops/conversion.h"
#include "ops/support/copy.h"
#include "ops/support/runners.h"

namespace tw::autograd {
namespace {

using Values = std::span<const IValue>;

/// At any depth, and with an undefined tensor for each None, so that results keep their positions.
void appendTensors(const IValue& value, Gradients& tensors) {
  if (value.isSequence()) {
    for (const IValue& element : value.toSequence()) appendTensors(element, tensors);
  } else if (value.isTensor() || value.isNone()) {
    tensors.push_back(value.isTensor() ? value.toTensor() : Tensor());
  }
}

Gradients tensorsIn(const IValue& value) {
  Gradients tensors;
  appendTensors(value, tensors);
  return tensors;
}

Gradients writtenBy(const Operator& op, Values arguments) {
  Gradients written;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (op.schema().parameters[i].isWritten)
      forEachTensor(arguments[i], [&](const Tensor& tensor) { written.push_back(tensor); });
  }
  return written;
}

IValue runUnrecorded(const Operator& op, Values arguments) {
  const GradMode off(false);
  return runBelowAutograd(op, arguments);
}

/// The kernel ran unrecorded, so this says anew what its result is a view of: the first argument, or nothing.
void linkToBase(const Tensor& result, const IValue& first) {
  result.impl()->isCutOff = false;
  result.impl()->base = {};
  if (!first.isTensor() || !result.sharesStorage(first.toTensor())) return;
  TensorImpl* const viewed = first.toTensor().impl();
  result.impl()->base = viewed->base ? viewed->base : Ref<TensorImpl>(viewed);
}

IValue recordFormula(const Operator& op, const Derivative& derivative, Values arguments) {
  const Ref<FormulaNode> node = FormulaNode::create(op, derivative, arguments);
  IValue result = runUnrecorded(op, arguments);
  if (!node) return result;
  if (op.returnsSelf()) {
    const Tensor& self = arguments[0].toTensor();
    const bool keepsValues = op.runner == ops::runAndBecomeView;
    if (Edge edge = node->addResult(self)) (keepsValues ? setHistory : rewriteHistory)(self, std::move(edge));
    return result;
  }
  if (result.isTensor() && result.identity() == arguments[0].identity()) result = result.toTensor().detached();
  for (const Tensor& tensor : tensorsIn(result)) {
    Edge edge = node->addResult(tensor);
    if (!edge) continue;
    linkToBase(tensor, arguments[0]);
    setHistory(tensor, std::move(edge));
  }
  return result;
}

/// The kernel gets a copy, since the calls that it makes may save what is about to be overwritten.
IValue runInPlaceOnCopy(const Operator& op, Values arguments) {
  const Tensor& self = arguments[0].toTensor();
  Arguments withCopy(arguments);
  withCopy[0] = ops::clone(self);
  const Tensor result = callKernel(op, withCopy).toTensor();
  if (result.isSame(withCopy[0].toTensor())) return self;
  checkDestination(self, result.sizes(), result.dtype());
  return ops::copy_(self, result);
}

/// Watches for a kernel that reaches the memory of a recorded tensor itself.
class BypassWatch {
 public:
  BypassWatch() : outer_(std::exchange(hasBypassedAutograd, false)) {}
  ~BypassWatch() { hasBypassedAutograd = outer_; }
  BypassWatch(const BypassWatch&) = delete;
  BypassWatch& operator=(const BypassWatch&) = delete;

  /// For a result that can carry no node, so that the operator around this one throws instead.
  void blameCaller() { outer_ = true; }

 private:
  bool outer_;
};

/// Makes all that a call has made or written throw in backward.
void markUnsupported(const Operator& op, Values arguments, const IValue& result) {
  Node::Edges edges;
  Gradients given;
  for (const IValue& argument : arguments) appendTensors(argument, given);
  for (const Tensor& tensor : given) edges.push_back(edgeOf(tensor));
  const Ref<Node> node = makeUnsupportedNode(op.shortName(), std::move(edges));
  for (const Tensor& tensor : tensorsIn(result)) {
    const bool isNew = tensor.defined() && std::ranges::count(given, tensor.impl(), &Tensor::impl) == 0;
    if (isNew && isDifferentiable(tensor.dtype())) setHistory(tensor, node->addOutput(tensor));
  }
  for (const Tensor& tensor : writtenBy(op, arguments)) {
    if (isDifferentiable(tensor.dtype())) rewriteHistory(tensor, node->addOutput(tensor));
  }
}

/// An operator with no formula runs with the key still on, so the operators that it calls are recorded instead.
IValue recordComposite(const Operator& op, Values arguments) {
  BypassWatch watch;
  const bool isVariant = op.runner == ops::runIntoSelf || op.runner == ops::runAndCopyToSelf;
  IValue result = isVariant ? runInPlaceOnCopy(op, arguments) : runBelowAutograd(op, arguments);
  if (!hasBypassedAutograd) return result;
  if (result.isNumber() && !result.toScalar().isIntegral()) watch.blameCaller();
  markUnsupported(op, arguments, result);
  return result;
}

IValue record(const Operator& op, Values arguments) {
  const Derivative* const derivative = derivativeOf(op);
  if (derivative && derivative->isConstant()) {
    IValue result = runUnrecorded(op, arguments);
    if (op.runner == ops::runAndBecomeView) clearHistory(result.toTensor());
    return result;
  }
  for (const Tensor& tensor : writtenBy(op, arguments)) checkWritable(tensor);
  return derivative ? recordFormula(op, *derivative, arguments) : recordComposite(op, arguments);
}

}  // namespace

void install() { setAutogradRunner(record); }

}  // namespace tw::autograd
