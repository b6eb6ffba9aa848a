#include "dispatch/registry.h"
#include "graph/aliases.h"
#include "graph/passes.h"

namespace tw {
namespace {

bool isPacked(const Node& node) {
  return node.calls({"torch_wasm::packed_convolution", "torch_wasm::packed_linear", "torch_wasm::narrow_linear"});
}

/// The values whose strides matter: an operator reads them, or they decide whether a `reshape` that is written to
/// is a view or a copy. Operators pass their inputs' layout on, so what such a value is made from matters too.
std::vector<bool> findPinned(const Graph& graph) {
  const Aliases aliases(graph);
  std::vector<bool> isPinned(graph.values.size());
  for (ValueId id = 0; id < isPinned.size(); ++id) isPinned[id] = aliases.isWritten(id);
  for (std::size_t i = graph.nodes.size(); i-- > 0;) {
    const Node& node = graph.nodes[i];
    const bool readsLayout =
        !node.blocks.empty() || node.routine || (node.op && (node.op->has(kReadsLayout) || node.op->has(kOpaque)));
    if (readsLayout ||
        (!isPacked(node) && std::ranges::any_of(node.outputs, [&](ValueId id) { return isPinned[id]; }))) {
      for (const ValueId id : node.inputs) isPinned[id] = true;
    }
  }
  return isPinned;
}

bool wasContiguous(const Graph& graph, ValueId id) {
  return graph.values[id].type && graph.values[id].type->isContiguous;
}

}  // namespace

void settleLayouts(Graph& graph) {
  const std::vector<bool> isPinned = findPinned(graph);
  const Aliases aliases(graph);
  const Operator& contiguous = operatorNamed("aten::contiguous");
  std::vector<bool> isSurelyContiguous(graph.values.size());
  std::vector<Node> nodes;
  for (Node& node : graph.nodes) {
    if (node.calls({"aten::view", "aten::view_as"}) && !aliases.isWritten(node.outputs[0])) {
      node.op = &operatorNamed(node.calls({"aten::view"}) ? "aten::reshape" : "aten::reshape_as");
    }
    const bool isConvolution = node.calls({"torch_wasm::packed_convolution"});
    if (isPacked(node)) isSurelyContiguous[node.outputs[0]] = !isConvolution;
    const bool restores = isConvolution && isPinned[node.outputs[0]] && wasContiguous(graph, node.outputs[0]);
    nodes.push_back(std::move(node));
    if (!restores) continue;
    const ValueId free = graph.addValue({.name = graph.values[nodes.back().outputs[0]].name});
    const ValueId pinned = std::exchange(nodes.back().outputs[0], free);
    nodes.push_back(graph.makeCall(contiguous, {free}, pinned));
  }
  for (ValueId& output : graph.outputs) {
    if (isPinned[output] || isSurelyContiguous[output] || !wasContiguous(graph, output)) continue;
    const ValueId restored = graph.addValue({.type = graph.values[output].type});
    nodes.push_back(graph.makeCall(contiguous, {std::exchange(output, restored)}, restored));
  }
  graph.nodes = std::move(nodes);
}

}  // namespace tw
