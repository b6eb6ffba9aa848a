#include "graph/aliases.h"

namespace tw {
namespace {

/// Batch norm's schema does not admit that it updates its statistics in training.
bool updatesStatistics(const Graph& graph, const Node& node) {
  if (!node.op->has(kUpdatesStatistics)) return false;
  const Schema& schema = node.op->schema();
  const auto isAbsent = [&](std::string_view name) {
    const std::optional<std::size_t> position = schema.positionOf(name);
    return position && graph.constant(node.inputs[*position]) && graph.constant(node.inputs[*position])->isNone();
  };
  if (isAbsent("running_mean") && isAbsent("running_var")) return false;
  const std::optional<std::size_t> flag =
      schema.positionOf(schema.positionOf("training") ? "training" : "use_input_stats");
  const IValue* const isTraining = flag ? graph.constant(node.inputs[*flag]) : nullptr;
  return !isTraining || *isTraining != IValue(false);
}

bool outputsMayAlias(const Node& node, std::size_t position) {
  if (node.routine) return (node.routine->effects.aliased & Effects::bitOf(position)) != 0;
  if (node.kind != Node::Kind::Call) return true;
  const Parameter& parameter = node.op->schema().parameters[position];
  return parameter.isAliased ||
         (parameter.kind == TypeKind::Tensor && (node.op->has(kMayAlias) || node.op->has(kOpaque)));
}

bool blocksArePure(const Node& node) {
  return std::ranges::all_of(node.blocks, [](const Graph& block) {
    return std::ranges::all_of(block.nodes, [&](const Node& inner) { return isPure(block, inner); });
  });
}

}  // namespace

bool writesInput(const Graph& graph, const Node& node, std::size_t position) {
  if (node.routine) return (node.routine->effects.written & Effects::bitOf(position)) != 0;
  if (node.kind != Node::Kind::Call) return !blocksArePure(node);
  const Parameter& parameter = node.op->schema().parameters[position];
  return parameter.isWritten || (parameter.name.starts_with("running_") && updatesStatistics(graph, node));
}

bool isPure(const Graph& graph, const Node& node) {
  if (node.routine) return node.routine->effects.isPure;
  if (node.kind != Node::Kind::Call) return blocksArePure(node);
  if (node.op->has(kRandom) || node.op->has(kOpaque)) return false;
  return !updatesStatistics(graph, node) && std::ranges::none_of(node.op->schema().parameters, &Parameter::isWritten);
}

Aliases Aliases::beforeNodes(const Graph& graph) {
  Aliases aliases;
  aliases.groups_.resize(graph.values.size());
  std::unordered_map<const Storage*, ValueId> owners;
  for (ValueId id = 0; id < graph.values.size(); ++id) {
    aliases.groups_[id].parent = id;
    if (!graph.constant(id)) continue;
    forEachTensor(*graph.constant(id), [&](const Tensor& tensor) {
      aliases.groups_[aliases.root(id)].hasConstant = true;
      aliases.join(owners.try_emplace(tensor.storage().get(), id).first->second, id);
    });
  }
  // A caller may pass the same tensor twice.
  for (const ValueId id : graph.inputs) {
    aliases.groups_[id].hasInput = true;
    aliases.join(graph.inputs[0], id);
  }
  return aliases;
}

Aliases::Aliases(const Graph& graph) : Aliases(beforeNodes(graph)) {
  for (const Node& node : graph.nodes) include(graph, node);
  if (!graph.givesOutputsAway) return;
  for (const ValueId id : graph.outputs) groups_[root(id)].isWritten = true;
}

void Aliases::include(const Graph& graph, const Node& node) {
  const bool writesAll = !node.blocks.empty() && writesInput(graph, node, 0);
  for (std::size_t i = 0; i < node.inputs.size(); ++i) {
    if (node.blocks.empty() ? writesInput(graph, node, i) : writesAll) {
      Group& group = groups_[root(node.inputs[i])];
      group.isWritten = true;
      group.hasInput |= !node.op;  // Only an operator is known not to keep what it is given.
    }
    if (!outputsMayAlias(node, i)) continue;
    for (const ValueId output : node.outputs) join(node.inputs[i], output);
  }
  // What JS returns may be a tensor that it keeps.
  if (node.op && node.op->has(kOpaque)) groups_[root(node.outputs[0])].hasInput = true;
  if (!node.routine || !node.routine->effects.sharesResult) return;
  if (!graph.inputs.empty()) join(graph.inputs[0], node.outputs[0]);
  Group& shared = groups_[root(node.outputs[0])];
  shared.isWritten = shared.hasInput = true;
}

bool Aliases::isPrivate(ValueId id) const {
  const Group group = groupOf(id);
  return group.size == 1 && !group.hasConstant && !group.hasInput;
}

ValueId Aliases::root(ValueId id) const {
  while (groups_[id].parent != id) id = groups_[id].parent;
  return id;
}

void Aliases::join(ValueId a, ValueId b) {
  Group* larger = &groups_[root(a)];
  Group* smaller = &groups_[root(b)];
  if (larger == smaller) return;
  if (larger->size < smaller->size) std::swap(larger, smaller);
  smaller->parent = larger->parent;
  larger->size += smaller->size;
  larger->isWritten |= smaller->isWritten;
  larger->hasConstant |= smaller->hasConstant;
  larger->hasInput |= smaller->hasInput;
}

}  // namespace tw
