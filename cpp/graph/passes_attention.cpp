#include "graph/aliases.h"
#include "graph/passes.h"
#include "graph/producers.h"

namespace tw {
namespace {

/// `heads.unsqueeze(2).expand(...).reshape(...)`, which repeats each head in place.
struct Repetition {
  const Node* start;
  Int heads;
  Int repeated;
};

std::optional<Repetition> findRepetition(const Graph& graph, const Producers& producers, ValueId id) {
  const Node* const merge = producers.of(id, {"aten::reshape"});
  const Node* const expand = merge ? producers.of(merge->inputs[0], {"aten::expand"}) : nullptr;
  if (!expand) return std::nullopt;
  const auto typeOf = [&](ValueId value) -> const std::optional<TensorType>& { return graph.values[value].type; };
  // Export leaves a slice for each `:` of a subscript.
  ValueId spread = expand->inputs[0];
  for (int dim = 0; dim < 4; ++dim) {
    const Node* const slice = producers.of(spread, {"aten::slice.Tensor"});
    if (slice && typeOf(spread) && typeOf(slice->inputs[0]) &&
        typeOf(spread)->hasSameShapeAndDtype(*typeOf(slice->inputs[0])))
      spread = slice->inputs[0];
  }
  const Node* const start = producers.of(spread, {"aten::unsqueeze"});
  const IValue* const dim = start ? graph.constant(start->input("dim")) : nullptr;
  if (!dim || *dim != IValue(2)) return std::nullopt;
  std::optional<TensorType> source = typeOf(start->inputs[0]);
  const std::optional<TensorType>& expanded = typeOf(expand->outputs[0]);
  if (!source || source->hasTypicalSizes || !expanded || !typeOf(id) || source->sizes.size() != 4 ||
      expanded->sizes.size() != 5 || !source->expressions[1].empty())
    return std::nullopt;
  const Int heads = source->sizes[1];
  source->sizes[1] *= expanded->sizes[2];
  if (!source->hasSameShapeAndDtype(*typeOf(id))) return std::nullopt;
  return Repetition{start, heads, source->sizes[1]};
}

}  // namespace

void shareKeyHeads(Graph& graph) {
  const Producers producers(graph);
  const Node* afterLastWrite = graph.nodes.data();
  for (Node& node : graph.nodes) {
    if (node.calls({"aten::scaled_dot_product_attention"})) {
      const std::optional<Repetition> keys = findRepetition(graph, producers, node.input("key"));
      const std::optional<Repetition> values = findRepetition(graph, producers, node.input("value"));
      const std::optional<TensorType>& query = graph.values[node.input("query")].type;
      if (keys && values && keys->heads == values->heads && keys->repeated == values->repeated && query &&
          query->sizes.size() == 4 && query->sizes[1] == keys->repeated && keys->heads > 0 &&
          std::min(keys->start, values->start) >= afterLastWrite) {
        node.input("key") = keys->start->inputs[0];
        node.input("value") = values->start->inputs[0];
        node.input("enable_gqa") = graph.addConstant(true);
      }
    }
    if (!isPure(graph, node)) afterLastWrite = &node + 1;
  }
}

}  // namespace tw
