#include "graph/program.h"

#include "graph/passes.h"

namespace tw {
namespace {

struct OperatorUse {
  Int count = 0;
  bool isSupported = true;
};

std::map<std::string_view, OperatorUse> countOperators(const Graph& graph) {
  std::map<std::string_view, OperatorUse> uses;
  graph.forEachNode([&](const Node& node) {
    if (!node.op && node.kind != Node::Kind::Missing) return;
    OperatorUse& use = uses[node.op ? node.op->name() : node.missingName];
    use = {use.count + 1, use.isSupported && node.op};
  });
  return uses;
}

Ref<Dict> describeLeaf(const std::string& name, const std::optional<TensorType>& type, const IValue* constant) {
  Ref<Dict> leaf = Dict::create({{"name", name}});
  if (type) {
    std::vector<IValue> shape;
    shape.reserve(type->sizes.size());
    for (std::size_t dim = 0; dim < type->sizes.size(); ++dim)
      shape.push_back(type->expressions[dim].empty() ? IValue(type->sizes[dim]) : IValue());
    leaf->set("dtype", type->dtype);
    leaf->set("shape", std::move(shape));
  } else if (constant) {
    leaf->set("value", *constant);
  }
  return leaf;
}

/// Leaves out constants, and so the weights.
Ref<Dict> describeGraph(const Graph& graph) {
  const auto describe = [&](const std::vector<ValueId>& ids) {
    std::vector<IValue> values;
    for (const ValueId id : ids) {
      if (graph.constant(id)) continue;
      const Ref<Dict> leaf = describeLeaf(graph.values[id].name, graph.values[id].type, nullptr);
      leaf->set("id", Int{id});
      values.emplace_back(leaf);
    }
    return values;
  };
  std::vector<IValue> nodes;
  for (const Node& node : graph.nodes) {
    std::vector<IValue> blocks;
    blocks.reserve(node.blocks.size());
    for (const Graph& block : node.blocks) blocks.emplace_back(describeGraph(block));
    const std::string_view name = node.op ? node.op->name() : node.missingName;
    nodes.emplace_back(Dict::create({{"operator", name.empty() ? IValue() : name},
                                     {"inputs", describe(node.inputs)},
                                     {"outputs", describe(node.outputs)},
                                     {"blocks", blocks}}));
  }
  return Dict::create({{"inputs", describe(graph.inputs)}, {"nodes", nodes}, {"outputs", describe(graph.outputs)}});
}

}  // namespace

Ref<Dict> describeWeight(std::string_view name, const Tensor& tensor, bool isParameter, bool isTied) {
  return Dict::create({{"name", name},
                       {"dtype", tensor.dtype()},
                       {"shape", tensor.sizes()},
                       {"isParameter", isParameter},
                       {"isTied", isTied}});
}

Ref<Dict> describeOperator(std::string_view name, Int count, bool isSupported) {
  return Dict::create({{"name", name}, {"count", count}, {"isSupported", isSupported}});
}

void Program::prepare(bool optimizes, const Quantizer* quantizer) {
  TW_CHECK(!executor_, "the program has been prepared already");
  std::string missing;
  for (const auto& [name, use] : countOperators(graph_)) {
    if (!use.isSupported) missing += format("\n  {} ({} {})", name, use.count, use.count == 1 ? "call" : "calls");
  }
  TW_CHECK_AS(
      NotSupported, missing.empty(),
      "the program uses operators that are not supported:{}\nSave the result of run_decompositions() in Python to get "
      "simpler ones, or define them in JS with torch.library.define.",
      missing);
  if (optimizes) optimize(graph_, state_, quantizer);
  protectConstants(graph_);
  runningState_ = RunningState(graph_);
  executor_.emplace(graph_);
}

IValue Program::run(std::span<const IValue> arguments) const {
  TW_CHECK(executor_, "the program has not been prepared");
  const Values outputs = executor_->run(signature_.bind(arguments));
  std::span<const IValue> leaves = outputs;
  return signature_.outputs.build(leaves);
}

Ref<Dict> Program::summary() const {
  std::vector<IValue> inputs;
  inputs.reserve(signature_.inputs.size());
  for (const Signature::Input& input : signature_.inputs) {
    inputs.emplace_back(describeLeaf(input.path, input.type, input.fixedValue ? &*input.fixedValue : nullptr));
  }
  std::vector<IValue> outputs;
  signature_.outputs.forEachPath("output", [&](const std::string& path) {
    const ValueId id = graph_.outputs.at(outputs.size());
    outputs.emplace_back(describeLeaf(path, graph_.values[id].type, graph_.constant(id)));
  });
  std::vector<IValue> weights;
  for (const State::Entry& entry : state_.entries()) {
    weights.emplace_back(describeWeight(entry.name, entry.value(), entry.isParameter, entry.isTied));
  }
  std::vector<IValue> operators;
  for (const auto& [name, use] : countOperators(graph_)) {
    operators.emplace_back(describeOperator(name, use.count, use.isSupported));
  }
  std::vector<IValue> names;
  names.reserve(inputs.size());
  for (const Signature::Input& input : signature_.inputs) names.emplace_back(input.path);
  std::span<const IValue> leaves = names;
  const IValue positional = signature_.positional.build(leaves);
  std::vector<IValue> call(positional.toSequence().begin(), positional.toSequence().end());
  if (!signature_.keywords.children.empty()) call.push_back(signature_.keywords.build(leaves));
  return Dict::create({{"call", call},
                       {"inputs", inputs},
                       {"outputs", outputs},
                       {"weights", weights},
                       {"operators", operators},
                       {"graph", describeGraph(graph_)}});
}

}  // namespace tw
