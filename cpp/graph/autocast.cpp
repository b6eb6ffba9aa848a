#include "graph/autocast.h"

#include "dispatch/registry.h"

namespace tw {
namespace {

/// The dtype of a value that autocast may touch.
std::optional<ScalarType> castableDtype(const Graph& graph, ValueId id) {
  const std::optional<TensorType>& type = graph.values[id].type;
  return type && isFloating(type->dtype) && type->dtype != ScalarType::Double ? std::optional(type->dtype)
                                                                              : std::nullopt;
}

/// Norms and writes take mixed dtypes as they are, and casts need no help.
bool mayBeAutocast(const Node& node) {
  return node.kind == Node::Kind::Call && !node.op->shortName().ends_with("_norm") && !node.op->has(kMayAlias) &&
         std::ranges::none_of(node.op->schema().parameters, &Parameter::isAliased);
}

}  // namespace

void spellOutAutocast(Graph& graph, std::size_t firstNode) {
  std::vector<Node> region(std::make_move_iterator(graph.nodes.begin() + static_cast<std::ptrdiff_t>(firstNode)),
                           std::make_move_iterator(graph.nodes.end()));
  graph.nodes.resize(firstNode);
  for (Node& node : region) {
    const std::optional<ScalarType> wanted = mayBeAutocast(node) ? castableDtype(graph, node.outputs[0]) : std::nullopt;
    for (ValueId& input : node.inputs) {
      if (!wanted || castableDtype(graph, input).value_or(*wanted) == wanted) continue;
      const ValueId cast = graph.addValue();
      graph.nodes.push_back(graph.makeCall(operatorNamed("aten::to.dtype"),
                                           {std::exchange(input, cast), graph.addConstant(*wanted)}, cast));
    }
    graph.nodes.push_back(std::move(node));
  }
}

}  // namespace tw
