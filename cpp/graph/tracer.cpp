#include "graph/tracer.h"

#include "dispatch/registry.h"
#include "ops/support/copy.h"

namespace tw {
namespace {

constexpr std::string_view kAdvice = "Keep them in tensors, as where() does, or compile only the part before.";

/// Hides what the tracer itself and the kernels do.
class Unobserved {
 public:
  Unobserved() = default;
  ~Unobserved() { memoryObserver = observer_; }
  Unobserved(const Unobserved&) = delete;
  Unobserved& operator=(const Unobserved&) = delete;

 private:
  MemoryObserver* observer_ = std::exchange(memoryObserver, nullptr);
  ExcludeDispatchKeyGuard keys_{DispatchKey::Tracer};
};

TensorType typeOf(const Tensor& tensor) {
  return {tensor.dtype(), Shape(tensor.sizes()), std::vector<std::string>(tensor.sizes().size()),
          tensor.isContiguous()};
}

bool holdsTensor(const IValue& value) {
  bool found = false;
  forEachTensor(value, [&](const Tensor& /*tensor*/) { found = true; });
  return found;
}

IValue withoutValues(const IValue& value) {
  if (value.isSequence() && holdsTensor(value)) {
    std::vector<IValue> list;
    for (const IValue& element : value.toSequence()) list.push_back(withoutValues(element));
    return list;
  }
  if (!value.isTensor() || value.toTensor().isWrappedNumber()) return value;
  const Tensor& tensor = value.toTensor();
  return Tensor(Storage::meta(tensor.storage()->byteCount()), tensor.geometry(), tensor.dtype());
}

std::vector<Shape> shapesOf(const IValue& result) {
  std::vector<Shape> shapes;
  forEachTensor(result, [&](const Tensor& tensor) { shapes.emplace_back(tensor.sizes()); });
  return shapes;
}

/// Whether shapes alone decide the shapes of a call's tensors, or its number: then it runs on the meta device too.
bool followsFromShapes(const Operator& op, std::span<const IValue> arguments, const IValue& result) {
  const Schema& schema = op.schema();
  // These have fixed shapes, though their kernels cannot run without values.
  constexpr std::string_view kNeedValues[] = {"embedding_bag", "ctc_loss", "index_put", "torch_wasm::"};
  const auto isPartOfName = [&](std::string_view part) { return op.name().contains(part); };
  if (schema.results.empty() || op.returnsSelf() || op.has(kRandom) || op.has(kOpaque) || schema.positionOf("device") ||
      std::ranges::any_of(kNeedValues, isPartOfName))
    return holdsTensor(result) || result.isNone() || std::ranges::none_of(arguments, holdsTensor);

  Arguments shapesOnly;
  for (const IValue& argument : arguments) shapesOnly.push_back(withoutValues(argument));
  const ExcludeDispatchKeyGuard unseen({DispatchKey::Profiler, DispatchKey::Python});
  try {
    return shapesOf(callOperator(op, shapesOnly)) == shapesOf(result);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

Tracer::Tracer(Graph& graph, Captures& captures)
    : graph_(graph),
      captures_(captures),
      outer_(exchangeInterceptor(DispatchKey::Tracer, this)),
      outerObserver_(std::exchange(memoryObserver, static_cast<MemoryObserver*>(this))) {
  localKeys.set_included(localKeys.included() | DispatchKey::Tracer);
  localKeys.set_excluded(localKeys.excluded() - DispatchKey::Tracer);
}

Tracer::~Tracer() {
  exchangeInterceptor(DispatchKey::Tracer, outer_);
  memoryObserver = outerObserver_;
}

Tensor Tracer::addInput(const Tensor& tensor) {
  Tensor standIn = tensor.detached();
  inputs_.push_back(tensor.storage());
  graph_.inputs.push_back(addTensor(standIn));
  return standIn;
}

Tree Tracer::addOutputs(const IValue& result) {
  checkNothingWasRead();
  const Unobserved unobserved;
  Tree tree;
  if (result.isDict()) {
    tree.kind = Tree::Kind::Dict;
    for (const auto& [key, value] : result.toDict()->entries()) {
      tree.keys.push_back(key);
      tree.children.push_back(addOutputs(value));
    }
  } else if (result.isSequence()) {
    tree.kind = result.isList() ? Tree::Kind::List : Tree::Kind::Tuple;
    if (result.isTuple()) tree.names = result.toTuple()->type();
    for (const IValue& element : result.toSequence()) tree.children.push_back(addOutputs(element));
  } else {
    graph_.outputs.push_back(valueOf(result));
  }
  return tree;
}

IValue Tracer::intercept(const Operator& op, std::span<const IValue> arguments) {
  const Unobserved unobserved;
  Node node{Node::Kind::Call, &op};
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    node.inputs.push_back(valueOf(arguments[i]));
    if (!op.schema().parameters[i].name.starts_with("running_") || !arguments[i].isTensor()) continue;
    const auto capture = captures_.find(arguments[i].toTensor().storage().get());
    if (capture != captures_.end()) capture->second.watchValues(arguments[i].toTensor());
  }
  IValue result = callOperator(op, arguments);
  const bool isTraceable = followsFromShapes(op, arguments, result);
  hasReadValues_ |= !isTraceable;  // In case the function catches the error.
  TW_CHECK_AS(NotSupported, isTraceable, "torch.compile cannot trace a {} that depends on the values of tensors. {}",
              holdsTensor(result) ? "shape" : "number", kAdvice);
  addNode(std::move(node), {&result, 1});
  forgetDeadTensors();
  return result;
}

void Tracer::noteCreation(const Ref<Storage>& storage) {
  captures_.erase(storage.get());  // Filling it has counted as an access.
  literals_.try_emplace(storage.get(), storage);
}

void Tracer::noteAccess(const Ref<Storage>& storage) {
  if (literals_.contains(storage.get())) return;
  if (isInput(storage) || isComputed(storage)) {
    hasReadValues_ = true;
  } else {
    captureOf(storage).markAsRead();
  }
}

ValueId Tracer::valueOf(const IValue& value) {
  if (!holdsTensor(value) || (value.isTensor() && value.toTensor().isWrappedNumber())) return graph_.addConstant(value);
  if (value.isTensor()) {
    const auto found = known_.find(value.toTensor().impl());
    return found != known_.end() ? found->second.id : remember(value.toTensor(), valueOfUnknown(value.toTensor()));
  }
  Node list{Node::Kind::MakeList};
  for (const IValue& element : value.toSequence()) list.inputs.push_back(valueOf(element));
  list.outputs = {graph_.addValue()};
  return graph_.nodes.emplace_back(std::move(list)).outputs[0];
}

ValueId Tracer::valueOfUnknown(const Tensor& tensor) {
  if (literals_.erase(tensor.storage().get()) > 0) {
    // Each run gets a copy, since the function may write to it. If it does not, folding removes the copying.
    const ValueId literal = graph_.addValue({.constant = copyOf(tensor), .type = typeOf(tensor)});
    const ValueId copy = graph_.addValue({.type = typeOf(tensor)});
    graph_.nodes.push_back(graph_.makeCall(operatorNamed("aten::clone"), {literal}, copy));
    return copy;
  }
  TW_CHECK_AS(NotSupported, isInput(tensor.storage()) || !isComputed(tensor.storage()),
              "torch.compile cannot trace a view that no operator has made");
  return graph_.addValue({.constant = captureOf(tensor.storage()).addView(tensor), .type = typeOf(tensor)});
}

void Tracer::addNode(Node node, std::span<const IValue> results) {
  for (const IValue& result : results)
    node.outputs.push_back(result.isTensor() ? addTensor(result.toTensor()) : graph_.addValue());
  graph_.nodes.push_back(node);
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].isSequence()) addNode({Node::Kind::Unpack, nullptr, {node.outputs[i]}}, results[i].toSequence());
  }
}

ValueId Tracer::addTensor(const Tensor& tensor) { return remember(tensor, graph_.addValue({.type = typeOf(tensor)})); }

ValueId Tracer::remember(const Tensor& tensor, ValueId id) {
  known_.insert_or_assign(tensor.impl(), Known{tensor, id});
  return id;
}

/// Otherwise tracing would need the memory of all activations at once.
void Tracer::forgetDeadTensors() {
  if (known_.size() < forgetAt_) return;
  std::erase_if(known_, [](const auto& entry) { return entry.first->useCount() == 1; });
  forgetAt_ = known_.size() + known_.size() / 16 + 1;
}

Capture& Tracer::captureOf(const Ref<Storage>& storage) {
  return captures_.try_emplace(storage.get(), storage).first->second;
}

bool Tracer::isInput(const Ref<Storage>& storage) const { return std::ranges::contains(inputs_, storage); }

bool Tracer::isComputed(const Ref<Storage>& storage) const {
  return !captures_.contains(storage.get()) &&
         std::ranges::any_of(known_, [&](const auto& entry) { return entry.first->storage == storage; });
}

void Tracer::checkNothingWasRead() const {
  TW_CHECK_AS(NotSupported, !hasReadValues_,
              "torch.compile cannot trace data-dependent control flow: the function reads the values of a tensor, as "
              "item(), tolist(), toTypedArray() and printing do. {}",
              kAdvice);
}

}  // namespace tw
