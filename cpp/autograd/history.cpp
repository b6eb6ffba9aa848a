#include "autograd/history.h"

#include "autograd/views.h"

namespace tw::autograd {
namespace {

constexpr DispatchKeySet kAutograd = DispatchKey::AutogradFunctionality;

struct History final : RefCounted {
  ~History() override { stopKeeping(); }

  Output& output() const { return edge.node->outputs[edge.output]; }

  void keepIn(const Tensor& tensor) {
    output().keeper = tensor.impl();
    keeps = true;
  }

  void stopKeeping() {
    if (std::exchange(keeps, false)) output().keeper = nullptr;
  }

  Edge edge;
  bool keeps = false;
  std::uint64_t baseSequence = 0;  ///< Of a view: which node its base had when `edge` was set.
};

History* historyOf(const Tensor& tensor) { return static_cast<History*>(tensor.impl()->history.get()); }

/// A base that `resize_` has moved to other memory is one no longer.
Tensor baseOf(const Tensor& tensor) {
  Ref<TensorImpl>& base = tensor.impl()->base;
  if (base && base->storage != tensor.storage()) base = {};
  return tensor.base();
}

void becomeLeaf(const Tensor& tensor) {
  std::vector<Ref<Hook>> hooks;
  if (const History* old = historyOf(tensor)) hooks = old->output().hooks;
  setHistory(tensor, makeLeafNode()->addOutput(tensor));
  historyOf(tensor)->keepIn(tensor);
  historyOf(tensor)->output().hooks = std::move(hooks);
}

History& requiredHistory(const Tensor& tensor, std::string_view caller) {
  TW_CHECK(edgeOf(tensor), "{}: the tensor does not require a gradient", caller);
  return *historyOf(tensor);
}

}  // namespace

Edge edgeOf(const Tensor& tensor) {
  if (!tensor.defined() || !tensor.requiresGrad()) return {};
  const Tensor base = baseOf(tensor);
  if (Edge ofBase = edgeOf(base)) {
    if (!historyOf(tensor) || historyOf(tensor)->baseSequence != ofBase.node->sequence)
      setHistory(tensor, makeViewNode(base, tensor, std::move(ofBase))->addOutput(tensor));
  }
  const History* const history = historyOf(tensor);
  if (!history || !tensor.impl()->keys.has_all(kAutograd)) return {};
  if (history->output().describes(tensor)) return history->edge;

  // It was resized or converted in place, unrecorded.
  if (history->edge.node->isLeaf()) {
    becomeLeaf(tensor);
  } else {
    setHistory(tensor, makeUnsupportedNode("a change of shape in place", {history->edge})->addOutput(tensor));
  }
  return history->edge;
}

void setHistory(const Tensor& tensor, Edge edge) {
  TensorImpl& impl = *tensor.impl();
  if (!impl.history) impl.history = makeRef<History>();
  History& history = *historyOf(tensor);
  const bool retains = history.keeps && !history.edge.node->isLeaf();
  history.stopKeeping();
  history.edge = std::move(edge);
  if (retains) history.keepIn(tensor);
  const Edge ofBase = edgeOf(baseOf(tensor));
  history.baseSequence = ofBase ? ofBase.node->sequence : 0;
  impl.keys = impl.keys | kAutograd;
}

void rewriteHistory(const Tensor& tensor, Edge edge) {
  // Nothing can see a base that only this view holds, such as a kernel's temporary.
  if (Ref<TensorImpl>& base = tensor.impl()->base; base && base->useCount() == 1) base = {};
  const Tensor base = baseOf(tensor);
  if (!base.defined()) return setHistory(tensor, std::move(edge));
  setHistory(base, makeWriteNode(base, tensor, edgeOf(base), std::move(edge))->addOutput(base));
  edgeOf(tensor);
}

void checkWritable(const Tensor& tensor) {
  TW_CHECK(!tensor.impl()->isCutOff,
           "a view that was made with grad mode off cannot be changed in place with grad mode on");
  const Tensor base = baseOf(tensor);
  const Edge edge = edgeOf(base.defined() ? base : tensor);
  TW_CHECK(!edge || !edge.node->isLeaf(),
           "{} leaf tensor that requires a gradient cannot be changed in place: do that inside torch.noGrad",
           base.defined() ? "a view of a" : "a");
}

void clearHistory(const Tensor& tensor) {
  TensorImpl& impl = *tensor.impl();
  impl.keys = impl.keys - kAutograd;
  impl.history = {};
  impl.base = {};
  impl.isCutOff = false;
}

bool isLeaf(const Tensor& tensor) {
  const Edge edge = edgeOf(tensor);
  return !edge || edge.node->isLeaf();
}

void setRequiresGrad(const Tensor& tensor, bool requiresGrad) {
  if (!isLeaf(tensor)) {
    TW_CHECK(requiresGrad, "only a leaf can stop requiring a gradient: use detach()");
    return;
  }
  TensorImpl& impl = *tensor.impl();
  if (!requiresGrad) {
    impl.keys = impl.keys - kAutograd;
    return;
  }
  TW_CHECK(isDifferentiable(tensor.dtype()), "only a floating-point or complex tensor can require a gradient, not {}",
           tensor);
  TW_CHECK(!tensor.isInference() || InferenceMode::isEnabled(),
           "a tensor made in inference mode cannot require a gradient outside it: clone it first");
  impl.base = {};
  impl.isCutOff = false;
  impl.keys = impl.keys | kAutograd;
  if (!impl.history) becomeLeaf(tensor);
}

void assignGrad(const Tensor& tensor, const Tensor& gradient) {
  TW_CHECK(!gradient.defined() || Output(tensor).describes(gradient), "the gradient of {} cannot be {}", tensor,
           gradient);
  for (Tensor owned = gradient; owned.defined(); owned = owned.grad())
    TW_CHECK(!owned.isSame(tensor) && !owned.base().isSame(tensor), "a tensor cannot be its own gradient");
  tensor.setGrad(gradient);
}

void retainGrad(const Tensor& tensor) {
  History& history = requiredHistory(tensor, "retainGrad");
  if (!history.edge.node->isLeaf()) history.keepIn(tensor);
}

void addHook(const Tensor& tensor, Ref<Hook> hook) {
  requiredHistory(tensor, "registerHook").output().hooks.push_back(std::move(hook));
}

SavedValue::SavedValue(const IValue& value) : value_(value) {
  const auto aliasOf = [](const IValue& element) -> IValue {
    if (!element.isTensor() || element.toTensor().isWrappedNumber()) return element;
    TW_CHECK(!element.toTensor().isInference(),
             "a tensor made in inference mode cannot be saved for a backward pass: clone it first");
    return element.toTensor().detached();
  };
  if (value.isTensor()) {
    value_ = aliasOf(value);
    edge_ = edgeOf(value.toTensor());
  } else if (value.isSequence()) {
    // A copy, since a script may change its list later.
    value_ = ListRef<IValue>(value.toSequence());
    for (IValue& element : value_.toList()) element = aliasOf(element);
  }
  versions_ = versions();
}

SavedValue SavedValue::ofOutput(const Tensor& tensor, std::size_t output) {
  SavedValue saved(tensor.defined() ? tensor.detached() : tensor);
  if (tensor.defined() && isDifferentiable(tensor.dtype())) saved.output_ = output;
  return saved;
}

IValue SavedValue::unpack(Node& holder) const {
  TW_CHECK(versions() == versions_,
           "a tensor that the gradient needs, {}, has been changed by an in-place operation since it was saved",
           value_);
  if (!value_.isTensor() || value_.toTensor().isWrappedNumber()) return value_;
  Tensor tensor = value_.toTensor().detached();
  if (GradMode::isEnabled() && (edge_ || output_))
    setHistory(tensor, edge_ ? edge_ : Edge{Ref<Node>(&holder), *output_});
  return tensor;
}

std::uint64_t SavedValue::versions() const {
  std::uint64_t total = 0;
  forEachTensor(value_, [&](const Tensor& tensor) { total += tensor.storage()->version(); });
  return total;
}

void failAsReleased() {
  fail("the graph has been run before, which freed its saved tensors: pass retainGraph to go through it a second time");
}

}  // namespace tw::autograd
