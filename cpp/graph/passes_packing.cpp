#include <map>

#include "dispatch/boxing.h"
#include "dispatch/registry.h"
#include "graph/aliases.h"
#include "graph/matrix_uses.h"
#include "graph/passes.h"
#include "ops/reshaping.h"
#include "ops/support/packed_matrix.h"
#include "ops/support/packing.h"

namespace tw {
namespace {

class WeightPacker {
 public:
  WeightPacker(Graph& graph, State& state)
      : graph_(graph), state_(state), aliases_(graph), usesLeft_(graph.useCounts()) {}

  void run() {
    for (Node& node : graph_.nodes) {
      if (const std::optional<MatrixUse> use = MatrixUse::of(graph_, node)) {
        noteMatrix(node, *use);
      } else if (node.calls({"aten::conv1d", "aten::conv2d"}) ||
                 (node.calls({"aten::convolution"}) && graph_.isConstant(node.input("transposed"), false))) {
        packConvolution(node);
      }
    }
    for (SharedMatrix& matrix : matrices_) {
      if (std::ranges::any_of(matrix.uses, [](const auto& use) { return !use.second.isEmbedding; })) packMatrix(matrix);
    }
  }

 private:
  struct SharedMatrix {
    Tensor rows;  ///< (outputs, depth)
    std::vector<std::pair<Node*, MatrixUse>> uses;
  };

  /// Undefined unless the value is a float32 constant that nothing writes to.
  Tensor fixedFloats(ValueId id) const {
    const IValue* const constant = graph_.constant(id);
    const bool fits = constant && constant->isTensor() && constant->toTensor().dtype() == ScalarType::Float &&
                      !aliases_.isWritten(id);
    return fits ? constant->toTensor() : Tensor();
  }

  bool isUsableBias(ValueId id, Int outputs) const {
    const Tensor bias = fixedFloats(id);
    return bias.defined() ? bias.sizes() == IntList{outputs} : graph_.isConstant(id, {});
  }

  void dropUse(ValueId weight) {
    if (--usesLeft_[weight] == 0) graph_.values[weight].constant.reset();
  }

  void replace(Node& node, std::string_view name, std::vector<ValueId> inputs, ValueId bias) {
    appendIdleFusion(graph_, inputs, bias);
    node = graph_.makeCall(operatorNamed(name), std::move(inputs), node.outputs[0]);
  }

  void noteMatrix(Node& node, const MatrixUse& use) {
    const Tensor weight = fixedFloats(use.weight);
    if (!weight.defined() || weight.dim() != 2) return;
    const Tensor rows = use.isTransposed ? ops::t(weight) : ops::alias(weight);
    if (use.bias && !isUsableBias(*use.bias, rows.size(0))) return;
    const auto [begin, end] = matricesByStorage_.equal_range(rows.storage().get());
    auto found = std::find_if(
        begin, end, [&](const auto& known) { return matrices_[known.second].rows.geometry() == rows.geometry(); });
    if (found == end) {
      found = matricesByStorage_.emplace(rows.storage().get(), matrices_.size());
      matrices_.push_back({rows});
    }
    matrices_[found->second].uses.emplace_back(&node, use);
  }

  /// Lets go of the weight everywhere first, so that it can be packed where it lies.
  void packMatrix(SharedMatrix& matrix) {
    const auto packed = std::make_shared<PackedMatrix>();
    state_.release(matrix.rows, [packed] { return packed->unpack(); });
    state_.release(ops::t(matrix.rows), [packed] { return ops::t(packed->unpack()); });
    for (const auto& [node, use] : matrix.uses) dropUse(use.weight);
    *packed = PackedMatrix::pack(std::move(matrix.rows));

    std::vector<ValueId> inputs{0, graph_.addConstant(packed->fullPanels), graph_.addConstant(packed->lastPanel),
                                graph_.addConstant(packed->outputs)};
    for (const auto& [node, use] : matrix.uses) {
      inputs[0] = use.input;
      if (!use.isEmbedding) {
        replace(*node, "torch_wasm::packed_linear", inputs, use.bias ? *use.bias : graph_.addConstant({}));
      } else {
        *node = graph_.makeCall(operatorNamed("torch_wasm::packed_embedding"), inputs, node->outputs[0]);
      }
    }
  }

  void packConvolution(Node& node) {
    Tensor weight = fixedFloats(node.input("weight"));
    const std::optional<TensorType> type = graph_.values[node.outputs[0]].type;
    const std::vector<ValueId> options{node.input("stride"), node.input("padding"), node.input("dilation"),
                                       node.input("groups")};
    if (!weight.defined() || (weight.dim() != 3 && weight.dim() != 4) ||
        !isUsableBias(node.input("bias"), weight.size(0)))
      return;
    if (!type || std::ssize(type->sizes) != weight.dim() ||
        !std::ranges::all_of(options, [&](ValueId id) { return graph_.constant(id); }))
      return;

    const auto listAt = [&](std::size_t i) { return Unboxed<IntList>(*graph_.constant(options[i])).value; };
    const ConvolutionShape shape(weight.sizes(), listAt(0), listAt(1), listAt(2), graph_.constant(options[3])->toInt());
    const Shape sizes(weight.sizes());
    const auto [packed, isNew] = filters_.try_emplace({node.input("weight"), shape.groups});
    dropUse(node.input("weight"));
    if (isNew) {
      const auto filters = std::make_shared<Tensor>();
      state_.release(weight, [=] { return ops::reshape(shape.unpack(*filters), sizes); });
      *filters = shape.pack(std::move(weight));
      packed->second = graph_.addConstant(*filters);
    }
    std::vector<ValueId> inputs{node.input("input"), packed->second, graph_.addConstant(IntList(sizes))};
    inputs.insert(inputs.end(), options.begin(), options.end());
    replace(node, "torch_wasm::packed_convolution", std::move(inputs), node.input("bias"));
  }

  Graph& graph_;
  State& state_;
  Aliases aliases_;
  std::vector<std::uint32_t> usesLeft_;
  std::map<std::pair<ValueId, Int>, ValueId> filters_;  ///< By weight and groups, since layers may share a weight.
  std::vector<SharedMatrix> matrices_;
  std::unordered_multimap<const Storage*, std::size_t> matricesByStorage_;
};

}  // namespace

void packWeights(Graph& graph, State& state) { WeightPacker(graph, state).run(); }

}  // namespace tw
