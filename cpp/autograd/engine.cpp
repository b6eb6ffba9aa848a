#include "autograd/engine.h"

#include <set>

#include "autograd/history.h"
#include "ops/arithmetic.h"
#include "ops/complex_parts.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"

namespace tw::autograd {
namespace {

/// Undoes the broadcasting and the type promotion of the forward call.
Tensor conform(Tensor gradient, const Output& output) {
  if (output.describes(gradient)) return gradient;
  TW_CHECK_AS(NotSupported, gradient.isMeta() == output.isMeta, "a gradient cannot pass between devices");
  while (gradient.dim() < std::ssize(output.sizes)) gradient = ops::unsqueeze(gradient, 0);
  if (gradient.sizes() != IntList(output.sizes)) gradient = ops::sum_to_size(gradient, output.sizes);
  return ops::to(isComplex(output.dtype) ? gradient : ops::real(gradient), output.dtype);
}

/// Whether the engine may write to it, or hand it to a tensor as its own.
bool isSpare(const Tensor& gradient) {
  return !GradMode::isEnabled() && gradient.isUnshared() && !gradient.isInference() && gradient.geometry().isDense() &&
         gradient.numel() * gradient.itemSize() == gradient.storage()->byteCount();
}

bool hasSameOrder(const Tensor& a, const Tensor& b) {
  return (a.isContiguous() && b.isContiguous()) || a.strides() == b.strides();
}

/// A tensor's `grad` is laid out like the tensor, so that an optimizer can walk both in step.
void accumulateInto(const Tensor& tensor, const Tensor& gradient) {
  const Tensor old = tensor.grad();
  if (!old.defined()) {
    const bool isAdopted = isSpare(gradient) && hasSameOrder(gradient, tensor);
    tensor.setGrad(isAdopted ? gradient.detached() : ops::copy_(ops::empty_like(tensor), gradient));
  } else if (GradMode::isEnabled() || old.requiresGrad()) {
    tensor.setGrad(ops::add(old, gradient));
  } else {
    ops::add_(old, gradient);
  }
}

void runHooks(Node& node, std::size_t index, Tensor& gradient) {
  // A copy, since a hook may add another.
  for (const Ref<Hook>& hook : std::vector(node.outputs[index].hooks)) {
    const IValue reply = hook->value(gradient);
    if (reply.isBool()) std::erase(node.outputs[index].hooks, hook);
    if (!reply.isTensor()) continue;
    TW_CHECK(node.outputs[index].describes(reply.toTensor()), "a hook returned {} for a gradient that is {}", reply,
             gradient);
    gradient = reply.toTensor();
  }
}

/// One backward pass. Nothing here recurses, so a graph may be of any depth, and a hook may start another pass.
class Run {
 public:
  Run(const BackwardPass& pass, std::optional<TensorList> targets)
      : mode_(pass.createsGraph), retainsGraph_(pass.retainsGraph), fillsGrad_(!targets) {
    TW_CHECK(!pass.outputs.empty(), "there are no outputs to differentiate");
    TW_CHECK(pass.outputs.size() == pass.gradients.size(), "expected a gradient for each of {} outputs, but got {}",
             pass.outputs.size(), pass.gradients.size());
    std::vector<Edge> roots;
    for (const Tensor& output : pass.outputs) {
      roots.push_back(edgeOf(output));
      TW_CHECK(roots.back(), "output {} does not require a gradient, so there is no graph to run", roots.size() - 1);
    }
    for (const Tensor& target : targets.value_or(TensorList())) {
      targets_.push_back(edgeOf(target));
      TW_CHECK(targets_.back(), "input {} does not require a gradient", targets_.size() - 1);
    }
    collect(roots);
    prune();
    for (std::size_t i = 0; i < roots.size(); ++i) send(roots[i], seedOf(pass.outputs[i], pass.gradients[i]));
    for (std::size_t i = tasks_.size(); i-- > 0;) perform(tasks_[i]);
  }

  std::vector<Tensor> gradientsOfTargets() {
    std::vector<Tensor> found;
    for (const Edge& edge : targets_) {
      const Task* const task = find(edge);
      found.push_back(task && !task->gradients.empty() ? task->gradients[edge.output] : Tensor());
    }
    return found;
  }

 private:
  struct Task {
    Ref<Node> node;
    Gradients gradients;  ///< Empty until one arrives.
    bool isTarget = false;
    bool isNeeded = false;  ///< Whether anything that was asked for lies at it or beyond.
  };

  static Tensor seedOf(const Tensor& output, const Tensor& gradient) {
    if (!gradient.defined()) {
      TW_CHECK(output.numel() == 1 && !isComplex(output.dtype()),
               "a gradient must be given for an output that is not one real scalar, such as this {}", output);
      return ops::ones_like(output);
    }
    TW_CHECK(gradient.sizes() == output.sizes() && isComplex(gradient.dtype()) == isComplex(output.dtype()),
             "the gradient {} does not fit the shape and the dtype of the output {}", gradient, output);
    return gradient;
  }

  static std::uint64_t sequenceOf(const Task& task) { return task.node->sequence; }

  /// Lists the nodes that the roots lead to, oldest first.
  void collect(std::span<const Edge> roots) {
    static std::uint64_t searches = 0;
    const std::uint64_t search = ++searches;
    std::vector<Node*> found;
    const auto visit = [&](std::span<const Edge> edges) {
      for (const Edge& edge : edges) {
        if (edge && std::exchange(edge.node->lastSearch, search) != search) found.push_back(edge.node.get());
      }
    };
    visit(roots);
    for (std::size_t next = 0; next < found.size();) visit(found[next++]->inputs);
    const auto isOlder = [](const Node* a, const Node* b) { return a->sequence < b->sequence; };
    std::ranges::make_heap(found, isOlder);  // A heap sort is far less code than std::sort.
    std::ranges::sort_heap(found, isOlder);
    tasks_.reserve(found.size());
    for (Node* node : found) tasks_.push_back({Ref<Node>(node)});
  }

  Task* find(const Edge& edge) {
    if (!edge) return nullptr;
    const auto found = std::ranges::lower_bound(tasks_, edge.node->sequence, {}, sequenceOf);
    return found != tasks_.end() && found->node == edge.node ? &*found : nullptr;
  }

  bool isNeeded(const Edge& edge) { return edge && find(edge)->isNeeded; }

  static bool isKept(const Output& output) {
    return output.keeper && output.keeper->keys.has(DispatchKey::AutogradFunctionality);
  }

  void prune() {
    for (const Edge& edge : targets_) {
      if (Task* const task = find(edge)) task->isTarget = true;
    }
    for (Task& task : tasks_) {
      task.isNeeded = task.isTarget;
      for (const Output& output : task.node->outputs)
        task.isNeeded |= fillsGrad_ && (isKept(output) || !output.hooks.empty());
      for (const Edge& edge : task.node->inputs) task.isNeeded |= isNeeded(edge);
    }
  }

  void send(const Edge& edge, Tensor gradient) {
    Task& task = *find(edge);
    task.gradients.resize(edge.node->outputs.size());
    Tensor& sum = task.gradients[edge.output];
    gradient = conform(std::move(gradient), edge.node->outputs[edge.output]);
    if (!sum.defined()) {
      sum = std::move(gradient);
    } else if (isSpare(sum)) {
      ops::add_(sum, gradient);
    } else {
      sum = isSpare(gradient) ? ops::add_(gradient, sum) : ops::add(sum, gradient);
    }
  }

  void perform(Task& task) {
    if (!task.isNeeded || task.gradients.empty()) return;
    Node& node = *task.node;
    SmallVector<bool, 8> needed;
    for (const Edge& edge : node.inputs) needed.push_back(isNeeded(edge));
    const bool goesOn = std::ranges::count(needed, true) > 0;

    for (std::size_t i = 0; i < task.gradients.size(); ++i) {
      Tensor& gradient = task.gradients[i];
      if (!gradient.defined()) continue;
      if (!node.outputs[i].hooks.empty()) runHooks(node, i, gradient);
      if (!fillsGrad_ || !isKept(node.outputs[i])) continue;
      const Tensor stillInUse = goesOn ? gradient : Tensor();
      accumulateInto(Tensor(Ref<TensorImpl>(node.outputs[i].keeper)), gradient);
    }
    Gradients ofInputs = goesOn ? apply(node, task.gradients, needed) : Gradients();
    if (!task.isTarget) task.gradients = {};
    for (std::size_t i = 0; i < ofInputs.size(); ++i) {
      if (needed[i] && ofInputs[i].defined()) send(node.inputs[i], std::move(ofInputs[i]));
    }
  }

  Gradients apply(Node& node, const Gradients& ofOutputs, std::span<const bool> needed) const {
    try {
      const BackendGuard backend(node.outputs[0].isMeta);
      Gradients ofInputs = node.apply(ofOutputs, needed);
      if (!retainsGraph_) node.releaseSaved();
      return ofInputs;
    } catch (Error& error) {
      error.addContext(format("in {}", node.name()));
      throw;
    }
  }

  InferenceMode outsideInference_{false};
  GradMode mode_;
  bool retainsGraph_;
  bool fillsGrad_;
  std::vector<Edge> targets_;
  std::vector<Task> tasks_;
};

}  // namespace

void backward(const BackwardPass& pass) { const Run run(pass, std::nullopt); }

void backward(const BackwardPass& pass, TensorList inputs) {
  Run run(pass, inputs);
  const std::vector<Tensor> gradients = run.gradientsOfTargets();
  std::set<const TensorImpl*> done;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (gradients[i].defined() && done.insert(inputs[i].impl()).second) accumulateInto(inputs[i], gradients[i]);
  }
}

std::vector<Tensor> gradientsOf(const BackwardPass& pass, TensorList inputs) {
  return Run(pass, inputs).gradientsOfTargets();
}

}  // namespace tw::autograd
