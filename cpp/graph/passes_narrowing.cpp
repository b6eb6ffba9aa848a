#include "dispatch/registry.h"
#include "graph/executor.h"
#include "graph/passes.h"
#include "graph/quantizer.h"
#include "graph/weight_sources.h"
#include "ops/joining.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"

namespace tw {
namespace {

class NarrowPacker {
 public:
  NarrowPacker(Graph& graph, State& state, const Quantizer* quantizer)
      : graph_(graph),
        state_(state),
        quantizer_(quantizer),
        aliases_(graph),
        producers_(graph),
        usesLeft_(graph.useCounts()) {}

  void run() {
    for (WeightSource& source : findWeightSources(graph_, aliases_, producers_)) {
      const Tensor rows = std::move(source.rows);
      const std::optional<NarrowMatrix> matrix = rows.defined() ? packConstant(rows) : packComputed(source);
      if (!matrix) continue;
      const std::vector<ValueId> parts{graph_.addConstant(matrix->words), graph_.addConstant(matrix->format),
                                       graph_.addConstant(matrix->outputs), graph_.addConstant(matrix->depth),
                                       graph_.addConstant(matrix->columns)};
      for (const WeightSource::Use& use : source.uses) {
        replace(use, parts);
        dropUse(use.operands.weight, kMostNodes);
      }
    }
    if (replacements_.empty()) return;
    std::size_t position = 0;
    for (Node& node : std::exchange(graph_.nodes, {})) {
      const auto found = replacements_.find(position++);
      if (found == replacements_.end()) {
        graph_.nodes.push_back(std::move(node));
      } else {
        std::ranges::move(found->second, std::back_inserter(graph_.nodes));
      }
    }
  }

 private:
  /// How many nodes it may take to make a weight from constants.
  static constexpr int kMostNodes = 32;

  std::optional<NarrowMatrix> packConstant(const Tensor& rows) {
    if (!quantizer_ && rows.dtype() == ScalarType::Float) return std::nullopt;
    std::optional<NarrowMatrix> matrix = quantizer_ ? quantizer_->quantize(rows) : NarrowMatrix::ofHalves(rows);
    if (!matrix) return std::nullopt;
    const auto rebuild = [packed = *matrix, dtype = rows.dtype()] { return castTo(packed.unpack(), dtype); };
    state_.release(rows, rebuild);
    state_.release(ops::t(rows), [rebuild] { return ops::t(rebuild()); });
    return matrix;
  }

  std::optional<NarrowMatrix> packComputed(const WeightSource& source) const {
    std::optional<NarrowMatrix> matrix = packProduct(source);
    if (!matrix || !source.standardization) return matrix;
    const Tensor parts[] = {tensorOf(source.standardization->centers), tensorOf(source.standardization->spreads)};
    const auto fits = [&](const Tensor& part) {
      return part.defined() && part.dtype() == ScalarType::Float && part.sizes() == IntList{matrix->depth};
    };
    if (source.isTransposed || !std::ranges::all_of(parts, fits)) return std::nullopt;
    matrix->columns = ops::stack(parts);
    return matrix;
  }

  /// Recognizes int8 codes times a float32 scale for each row, or for each group in a row.
  std::optional<NarrowMatrix> packProduct(const WeightSource& source) const {
    for (const int side : {0, 1}) {
      const ValueId codesId = beforeWidening(graph_, producers_, source.product->inputs[side]);
      const std::optional<TensorType>& type = graph_.values[codesId].type;
      if (!type || type->dtype != ScalarType::Char) continue;
      Tensor codes = tensorOf(codesId);
      Tensor scales = tensorOf(source.product->inputs[1 - side]);
      if (!codes.defined() || !scales.defined() || codes.numel() == 0 ||
          codes.sizes() != IntList(graph_.values[source.product->outputs[0]].type->sizes))
        continue;
      scales = broadcastTo(castTo(scales, ScalarType::Float), codes.sizes());
      if (codes.dim() == 2) {
        for (Tensor* const each : {&codes, &scales})
          *each = ops::unsqueeze(source.isTransposed ? ops::t(*each) : *each, 1);
      } else if (source.isTransposed) {
        continue;
      }
      if (scales.stride(2) == 0) return NarrowMatrix::ofCodes(codes, ops::select(scales, 2, 0));
    }
    return std::nullopt;
  }

  /// Undefined unless a few nodes make it from constants.
  Tensor tensorOf(ValueId id) const {
    int budget = kMostNodes;
    const std::optional<IValue> value = compute(id, budget);
    return value && value->isTensor() ? value->toTensor() : Tensor();
  }

  std::optional<IValue> compute(ValueId id, int& budget) const {
    if (aliases_.isWritten(id)) return std::nullopt;
    if (const IValue* const constant = graph_.constant(id))
      return constant->isTensor() && constant->toTensor().isMeta() ? std::nullopt : std::optional(*constant);
    const Node* const node = producers_.of(id);
    if (!node || --budget < 0 || !isPlain(*node)) return std::nullopt;
    Values inputs;
    for (const ValueId input : node->inputs) {
      std::optional<IValue> value = compute(input, budget);
      if (!value) return std::nullopt;
      inputs.push_back(std::move(*value));
    }
    return evaluate(*node, inputs)[0];
  }

  bool isPlain(const Node& node) const {
    return (node.kind == Node::Kind::Call || node.kind == Node::Kind::MakeList) && isPure(graph_, node) &&
           !MatrixUse::of(graph_, node);
  }

  /// Frees an original before the next weight is packed.
  void dropUse(ValueId id, int depthLeft) {
    if (--usesLeft_[id] > 0) return;
    graph_.values[id].constant.reset();
    const Node* const node = producers_.of(id);
    if (!node || depthLeft == 0 || !isPlain(*node)) return;
    for (const ValueId input : node->inputs) dropUse(input, depthLeft - 1);
  }

  /// The narrow operators compute in float32. A bias is a node of its own, for the epilogue to absorb if it can.
  void replace(const WeightSource::Use& use, std::vector<ValueId> inputs) {
    const ValueId result = graph_.nodes[use.node].outputs[0];
    std::optional<TensorType> wideType = graph_.values[result].type;
    if (wideType) wideType->dtype = ScalarType::Float;
    std::vector<Node>& nodes = replacements_[use.node];
    const auto call = [&](std::string_view name, std::vector<ValueId> arguments,
                          const std::optional<TensorType>& type) {
      const ValueId output = graph_.addValue({.type = type});
      nodes.push_back(graph_.makeCall(operatorNamed(name), std::move(arguments), output));
      return output;
    };
    const auto convert = [&](ValueId id, ScalarType dtype) {
      return use.dtype == ScalarType::Float ? id : call("aten::to.dtype", {id, graph_.addConstant(dtype)}, {});
    };

    const MatrixUse& operands = use.operands;
    inputs.insert(inputs.begin(), operands.isEmbedding ? operands.input : convert(operands.input, ScalarType::Float));
    if (!operands.isEmbedding) appendIdleFusion(graph_, inputs, graph_.addConstant({}));
    ValueId value =
        call(operands.isEmbedding ? "torch_wasm::narrow_embedding" : "torch_wasm::narrow_linear", inputs, wideType);
    if (operands.bias) value = call("aten::add.Tensor", {value, convert(*operands.bias, ScalarType::Float)}, wideType);
    convert(value, use.dtype);
    nodes.back().outputs = {result};
  }

  Graph& graph_;
  State& state_;
  const Quantizer* quantizer_;
  Aliases aliases_;
  Producers producers_;
  std::vector<std::uint32_t> usesLeft_;
  std::unordered_map<std::size_t, std::vector<Node>> replacements_;
};

}  // namespace

void packNarrowWeights(Graph& graph, State& state, const Quantizer* quantizer) {
  NarrowPacker(graph, state, quantizer).run();
  removeDeadCode(graph);
  if (quantizer) quantizer->replaceStandIns(graph, state);
}

}  // namespace tw
