#include "dispatch/registry.h"
#include "graph/aliases.h"
#include "graph/executor.h"
#include "graph/passes.h"

namespace tw {
namespace {

bool isDropout(const Operator& op) {
  constexpr std::string_view kNames[] = {"aten::dropout", "aten::feature_dropout", "aten::alpha_dropout",
                                         "aten::feature_alpha_dropout"};
  return op.primary && std::ranges::count(kNames, op.primary->name()) > 0;
}

/// Whether a node gives back the very tensor that it gets.
bool isIdentity(const Graph& graph, const Node& node) {
  if (node.kind != Node::Kind::Call) return false;
  if (isDropout(*node.op)) return graph.isConstant(node.input("train"), false);
  if (!node.calls({"aten::to.dtype"})) return false;
  const std::optional<TensorType>& type = graph.values[node.inputs[0]].type;
  return type && graph.isConstant(node.input("dtype"), type->dtype) && graph.isConstant(node.input("copy"), false) &&
         graph.isConstant(node.input("memory_format"), {});
}

/// Whether the out-of-place form gives a tensor of the same type, where it might have promoted.
bool keepsType(const Graph& graph, const Node& node) {
  const std::optional<TensorType>& own = graph.values[node.inputs[0]].type;
  if (!own || !isFloating(own->dtype) || !node.op->has(kPointwise) || node.op->primary->schema().results[0].isWritten)
    return false;
  // Comparisons and logic give bool.
  constexpr std::string_view kSameDtype[] = {"add",   "sub",      "mul",         "div",       "clamp",      "relu",
                                             "relu6", "hardtanh", "leaky_relu",  "elu",       "sigmoid",    "silu",
                                             "gelu",  "tanh",     "hardsigmoid", "hardswish", "masked_fill"};
  if (std::ranges::find(kSameDtype, node.op->primary->shortName()) == std::end(kSameDtype)) return false;
  for (std::size_t i = 0; i < node.inputs.size(); ++i) {
    const Value& value = graph.values[node.inputs[i]];
    const bool mayBeTensor =
        value.constant ? value.constant->isTensor() : node.op->schema().parameters[i].kind == TypeKind::Tensor;
    if (value.type ? promoteTypes(value.type->dtype, own->dtype) != own->dtype : mayBeTensor) return false;
  }
  return true;
}

/// Nothing if it fails: it may be in a branch that never runs.
std::optional<Values> tryToEvaluate(const Graph& graph, const Node& node) {
  Values inputs;
  for (const ValueId id : node.inputs) inputs.push_back(*graph.constant(id));
  try {
    return evaluate(node, inputs);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::OutOfMemory) throw;
    return std::nullopt;
  }
}

}  // namespace

void optimize(Graph& graph, State& state, const Quantizer* quantizer) {
  for (Node& node : graph.nodes) {
    for (Graph& block : node.blocks) optimize(block, state);
  }
  removeNoOps(graph);
  removeMutation(graph);
  removeDeadCode(graph);
  removeNeedlessCopies(graph);
  recognizeFunctions(graph);
  shareKeyHeads(graph);
  removeDeadCode(graph);
  computeOnlyPickedRows(graph);
  // Folding would widen some weights, and brings others to light.
  packNarrowWeights(graph, state, quantizer);
  foldConstants(graph);
  packNarrowWeights(graph, state, quantizer);
  packWeights(graph, state);
  fuseEpilogues(graph);
  settleLayouts(graph);
  removeDeadCode(graph);
}

void removeNoOps(Graph& graph) {
  Renaming renaming;
  std::erase_if(graph.nodes, [&](Node& node) {
    renaming.apply(node.inputs);
    if (!isIdentity(graph, node)) return node.calls({"aten::_assert_tensor_metadata"});
    renaming.redirect(node.outputs[0], node.inputs[0]);
    return true;
  });
  renaming.apply(graph.outputs);
}

void removeNeedlessCopies(Graph& graph) {
  const std::vector<std::uint32_t> uses = graph.useCounts();
  Aliases aliases = Aliases::beforeNodes(graph);
  std::vector<bool> isFresh(graph.values.size());
  Renaming renaming;
  std::erase_if(graph.nodes, [&](Node& node) {
    const bool isNeedless = node.calls({"aten::clone"}) && graph.isConstant(node.input("memory_format"), {}) &&
                            uses[node.inputs[0]] == 1 && isFresh[node.inputs[0]];
    aliases.include(graph, node);
    // A view of a fresh tensor is as good as one, if it is that tensor's only use.
    const bool passesOn = node.calls({"aten::view"}) && uses[node.inputs[0]] == 1 && isFresh[node.inputs[0]];
    for (const ValueId id : node.outputs) isFresh[id] = passesOn || aliases.isPrivate(id);
    renaming.apply(node.inputs);
    if (isNeedless) renaming.redirect(node.outputs[0], node.inputs[0]);
    return isNeedless;
  });
  renaming.apply(graph.outputs);
}

void removeMutation(Graph& graph) {
  Aliases aliases = Aliases::beforeNodes(graph);
  Renaming renaming;
  for (Node& node : graph.nodes) {
    renaming.apply(node.inputs);
    if (node.op && node.op->functional && aliases.isPrivate(node.inputs[0]) && keepsType(graph, node)) {
      node.op = node.op->functional;
      renaming.redirect(node.inputs[0], node.outputs[0]);
    }
    aliases.include(graph, node);
  }
  renaming.apply(graph.outputs);
}

void foldConstants(Graph& graph) {
  const Aliases aliases(graph);
  std::vector<std::uint32_t> usesLeft = graph.useCounts();
  const auto isFixed = [&](ValueId id) { return !aliases.isWritten(id); };
  std::erase_if(graph.nodes, [&](const Node& node) {
    const bool isKnown =
        std::ranges::all_of(node.inputs, [&](ValueId id) { return graph.constant(id) && isFixed(id); });
    if (!isKnown || !node.blocks.empty() || !isPure(graph, node) || !std::ranges::all_of(node.outputs, isFixed))
      return false;
    const std::optional<Values> outputs = tryToEvaluate(graph, node);
    if (!outputs) return false;
    for (std::size_t i = 0; i < outputs->size(); ++i) graph.values[node.outputs[i]].constant = (*outputs)[i];
    for (const ValueId id : node.inputs) {
      if (--usesLeft[id] == 0) graph.values[id].constant.reset();
    }
    return true;
  });
}

void removeDeadCode(Graph& graph) {
  std::vector<std::uint32_t> uses = graph.useCounts();
  std::vector<Node> kept;
  for (std::size_t i = graph.nodes.size(); i-- > 0;) {
    Node& node = graph.nodes[i];
    const bool isCheck = !node.blocks.empty() || (node.op && node.op->schema().results.empty());
    if (isCheck || !isPure(graph, node) ||
        std::ranges::any_of(node.outputs, [&](ValueId id) { return uses[id] > 0; })) {
      kept.push_back(std::move(node));
      continue;
    }
    for (const ValueId id : node.inputs) --uses[id];
  }
  std::ranges::reverse(kept);
  graph.nodes = std::move(kept);
  for (ValueId id = 0; id < uses.size(); ++id) {
    if (uses[id] == 0) graph.values[id].constant.reset();
  }
}

void protectConstants(Graph& graph) {
  for (Node& node : graph.nodes) {
    for (Graph& block : node.blocks) protectConstants(block);
  }
  const Aliases aliases(graph);
  for (ValueId& output : graph.outputs) {
    if (!graph.values[output].type || !aliases.reachesConstant(output)) continue;
    const ValueId copy = graph.addValue({.type = graph.values[output].type});
    graph.nodes.push_back(graph.makeCall(operatorNamed("aten::clone"), {output}, copy));
    output = copy;
  }
}

}  // namespace tw
