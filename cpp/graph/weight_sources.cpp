#include "graph/weight_sources.h"

#include "ops/reshaping.h"

namespace tw {
namespace {

/// Whether a node swaps the dimensions of a matrix.
bool transposes(const Graph& graph, const Node& node) {
  if (node.calls({"aten::t", "aten::numpy_T", "aten::mT"})) return true;
  if (!node.calls({"aten::permute", "aten::transpose.int"}) ||
      !std::ranges::all_of(std::span(node.inputs).subspan(1), [&](ValueId id) { return graph.constant(id); }))
    return false;
  const IValue& first = *graph.constant(node.inputs[1]);
  if (node.calls({"aten::permute"})) return first.toShape() == Shape{1, 0};
  return (first.toInt() - graph.constant(node.inputs[2])->toInt()) % 2 != 0;
}

/// The float32 product that is this matrix, or that becomes it when the groups along each row are merged.
const Node* productBehind(const Graph& graph, const Producers& producers, ValueId id) {
  const Node* const merge = producers.of(id, {"aten::flatten.using_ints", "aten::reshape", "aten::view"});
  const Node* const product = producers.of(merge ? merge->inputs[0] : id, {"aten::mul.Tensor"});
  if (!product) return nullptr;
  const std::optional<TensorType>& matrix = graph.values[id].type;
  const std::optional<TensorType>& groups = graph.values[product->outputs[0]].type;
  const bool fits = matrix && groups && groups->dtype == ScalarType::Float && matrix->sizes.size() == 2 &&
                    groups->sizes.size() == (merge ? 3 : 2) && groups->sizes[0] == matrix->sizes[0];
  return fits ? product : nullptr;
}

WeightSource computedSource(const Graph& graph, const Aliases& aliases, const Producers& producers, ValueId id) {
  const Node* const sum = producers.of(id, {"aten::add.Tensor"});
  if (!sum) return {.product = productBehind(graph, producers, id)};
  const Node* const stretch = producers.of(sum->inputs[0], {"aten::mul.Tensor"});
  if (!stretch || aliases.isWritten(sum->inputs[0]) || !graph.isConstant(sum->input("alpha"), 1)) return {};
  return {.product = productBehind(graph, producers, stretch->inputs[0]),
          .standardization = {{stretch->inputs[1], sum->inputs[1]}}};
}

}  // namespace

ValueId beforeWidening(const Graph& graph, const Producers& producers, ValueId id) {
  const Node* const cast = producers.of(id, {"aten::to.dtype", "aten::_to_copy"});
  const IValue* const dtype = cast ? graph.constant(cast->input("dtype")) : nullptr;
  return dtype && *dtype == IValue(ScalarType::Float) ? cast->inputs[0] : id;
}

std::vector<WeightSource> findWeightSources(const Graph& graph, const Aliases& aliases, const Producers& producers) {
  constexpr int kMostSteps = 8;
  std::vector<WeightSource> sources;
  std::unordered_multimap<const void*, std::size_t> known;
  for (std::size_t position = 0; position < graph.nodes.size(); ++position) {
    const std::optional<MatrixUse> use = MatrixUse::of(graph, graph.nodes[position]);
    if (!use) continue;
    ValueId id = use->weight;
    bool isTransposed = use->isTransposed;
    bool isWidened = false;
    for (int step = 0; step < kMostSteps && producers.of(id) && !aliases.isWritten(id); ++step) {
      const bool swaps = transposes(graph, *producers.of(id));
      if (!swaps && beforeWidening(graph, producers, id) == id) break;
      isTransposed ^= swaps;
      isWidened |= !swaps;
      id = producers.of(id)->inputs[0];
    }
    if (aliases.isWritten(id)) continue;

    WeightSource source = computedSource(graph, aliases, producers, id);
    source.isTransposed = isTransposed;
    if (const IValue* const constant = graph.constant(id); constant && constant->isTensor()) {
      const Tensor& weight = constant->toTensor();
      const ScalarType dtype = weight.dtype();
      const bool isKnown = dtype == ScalarType::Float || dtype == ScalarType::Half || dtype == ScalarType::BFloat16;
      if (!isKnown || weight.dim() != 2 || weight.numel() == 0) continue;
      source.rows = isTransposed ? ops::t(weight) : ops::alias(weight);
    } else if (!source.product || aliases.isWritten(source.product->outputs[0])) {
      continue;
    }

    const void* const key = source.product ? static_cast<const void*>(producers.of(id)) : source.rows.storage().get();
    const auto [begin, end] = known.equal_range(key);
    auto found = std::find_if(begin, end, [&](const auto& entry) {
      const WeightSource& other = sources[entry.second];
      return source.product
                 ? other.isTransposed == isTransposed
                 : other.rows.geometry() == source.rows.geometry() && other.rows.dtype() == source.rows.dtype();
    });
    const ScalarType dtype = source.product || isWidened ? ScalarType::Float : source.rows.dtype();
    if (found == end) {
      found = known.emplace(key, sources.size());
      sources.push_back(std::move(source));
    }
    sources[found->second].uses.push_back({position, *use, dtype});
  }
  return sources;
}

}  // namespace tw
