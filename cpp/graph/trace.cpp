#include "graph/trace.h"

#include "graph/aliases.h"
#include "graph/passes.h"
#include "graph/tracer.h"

namespace tw {
namespace {

void checkNeedsNoGradient(const Tensor& input) {
  TW_CHECK_AS(NotSupported, !input.isRecorded(),
              "torch.compile is for inference, but an input requires a gradient: detach it, or call inside noGrad");
}

void markWrittenCaptures(const Graph& graph, Captures& captures) {
  const Aliases aliases(graph);
  for (ValueId id = 0; id < graph.values.size(); ++id) {
    if (!graph.constant(id) || !graph.constant(id)->isTensor() || !aliases.isWritten(id)) continue;
    const auto capture = captures.find(graph.constant(id)->toTensor().storage().get());
    if (capture != captures.end()) capture->second.markAsWritten();
  }
}

}  // namespace

IValue Trace::record(TensorList inputs, FunctionRef<IValue(TensorList)> function) {
  TW_CHECK(graph_.values.empty() && !executor_, "the trace has been recorded already");
  std::ranges::for_each(inputs, checkNeedsNoGradient);
  const GradMode frozen(false);
  IValue result;
  {
    Tracer tracer(graph_, captures_);
    std::vector<Tensor> standIns;
    for (const Tensor& input : inputs) {
      inputTypes_.push_back({input.dtype(), input.isMeta(), input.geometry()});
      standIns.push_back(tracer.addInput(input));
    }
    result = function(standIns);
    outputs_ = tracer.addOutputs(result);
  }
  markWrittenCaptures(graph_, captures_);
  // The captures share the weights' storages, so packing copies them, and leaves the originals as they are.
  State none;
  optimize(graph_, none);
  protectConstants(graph_);
  executor_.emplace(graph_);
  return result;
}

Trace::Fit Trace::fit(TensorList inputs) const {
  std::ranges::for_each(inputs, checkNeedsNoGradient);
  if (!std::ranges::all_of(captures_, [](const auto& entry) { return entry.second.isCurrent(); })) return Fit::Stale;
  const bool fits = std::ranges::equal(inputs, inputTypes_, [](const Tensor& input, const InputType& type) {
    return input.dtype() == type.dtype && input.isMeta() == type.isMeta && input.sizes() == type.geometry.sizes() &&
           input.strides() == type.geometry.strides();
  });
  return fits ? Fit::Fits : Fit::OtherInputs;
}

IValue Trace::run(ListRef<IValue> inputs) const {
  TW_CHECK(executor_, "nothing has been recorded");
  const GradMode frozen(false);
  const Values outputs = executor_->run(inputs);
  std::span<const IValue> leaves = outputs;
  return outputs_.build(leaves);
}

}  // namespace tw
