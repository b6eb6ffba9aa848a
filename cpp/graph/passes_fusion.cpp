#include <cmath>

#include "dispatch/boxing.h"
#include "graph/aliases.h"
#include "graph/passes.h"
#include "kernels/activation.h"
#include "ops/reshaping.h"
#include "ops/support/channel_affine.h"
#include "ops/support/copy.h"

namespace tw {
namespace {

using kernels::Curve;

/// The parts of an epilogue in the order in which they run. Each can be added only after the last one added.
enum class Stage : std::uint8_t { Affine, Residual, Clamp, Curve, Done };

class EpilogueFuser {
 public:
  explicit EpilogueFuser(Graph& graph) : graph_(graph), aliases_(graph), uses_(graph.useCounts()) {}

  void run() {
    std::vector<Node>& nodes = graph_.nodes;
    std::vector<bool> hasMoved(nodes.size());
    for (std::size_t position = 0; position < nodes.size(); ++position) {
      Node& node = nodes[position];
      if (node.calls({"torch_wasm::packed_linear", "torch_wasm::narrow_linear", "torch_wasm::packed_convolution"})) {
        if (std::ranges::none_of(node.inputs, [&](ValueId id) { return aliases_.isWritten(id); }))
          open_[node.outputs[0]] = {position, Stage::Affine};
        continue;
      }
      if (!node.op || node.inputs.empty()) continue;
      const std::size_t candidates = node.calls({"aten::add.Tensor", "aten::mul.Tensor"}) ? 2 : 1;
      for (std::size_t operand = 0; operand < candidates; ++operand) {
        const auto found = open_.find(node.inputs[operand]);
        if (found == open_.end() || uses_[found->first] != 1) continue;
        Open producer = found->second;
        if (!absorb(nodes[producer.position], producer.next, node, operand)) continue;
        // The fused node runs where the absorbed one did, since a residual may not exist before that.
        hasMoved[producer.position] = true;
        nodes[producer.position].outputs = node.outputs;
        node = std::move(nodes[producer.position]);
        open_[node.outputs[0]] = {position, producer.next};
        break;
      }
    }
    std::erase_if(nodes, [&, position = std::size_t{0}](const Node&) mutable { return hasMoved[position++]; });
  }

 private:
  /// A packed node that may take more.
  struct Open {
    std::size_t position;
    Stage next;
  };

  bool absorb(Node& packed, Stage& next, const Node& node, std::size_t operand) {
    const auto attempt = [&](Stage stage, Stage after, auto fuse) {
      if (next > stage || !fuse()) return false;
      next = after;
      return true;
    };
    return attempt(Stage::Affine, Stage::Affine,
                   [&] { return absorbBatchNorm(packed, node) || absorbConstant(packed, node, operand); }) ||
           attempt(Stage::Residual, Stage::Clamp, [&] { return absorbResidual(packed, node, operand); }) ||
           attempt(Stage::Clamp, Stage::Curve, [&] { return absorbClamp(packed, node); }) ||
           attempt(Stage::Curve, Stage::Done, [&] { return absorbCurve(packed, node); });
  }

  bool optionsAreFixed(const Node& node) const {
    return std::ranges::all_of(std::span(node.inputs).subspan(1),
                               [&](ValueId id) { return graph_.constant(id) && !aliases_.isWritten(id); });
  }

  const IValue& option(const Node& node, std::string_view name) const { return *graph_.constant(node.input(name)); }

  Tensor tensorOption(const Node& node, std::string_view name) const {
    return Unboxed<Tensor>(option(node, name)).value;
  }

  bool absorbBatchNorm(Node& packed, const Node& node) {
    if (!node.calls({"aten::batch_norm"}) || !optionsAreFixed(node) || option(node, "training") != IValue(false))
      return false;
    // A linear layer's columns are the channels only in a matrix.
    const std::optional<TensorType>& type = graph_.values[node.inputs[0]].type;
    if (!type || type->sizes.size() < 2 ||
        (!packed.calls({"torch_wasm::packed_convolution"}) && type->sizes.size() != 2))
      return false;
    const Tensor mean = tensorOption(node, "running_mean");
    const Tensor variance = tensorOption(node, "running_var");
    return mean.defined() && variance.defined() &&
           absorbAffine(packed, ChannelAffine::ofBatchNorm(tensorOption(node, "weight"), tensorOption(node, "bias"),
                                                           mean, variance, option(node, "eps").toDouble()));
  }

  /// A factor or a term that is one number, or one for each column of the product.
  bool absorbConstant(Node& packed, const Node& node, std::size_t operand) {
    const bool isFactor = node.calls({"aten::mul.Tensor"});
    if (!isFactor && !isPlainSum(node)) return false;
    const ValueId other = node.inputs[1 - operand];
    const std::optional<TensorType>& before = graph_.values[node.inputs[operand]].type;
    const std::optional<TensorType>& after = graph_.values[node.outputs[0]].type;
    if (!graph_.constant(other) || aliases_.isWritten(other) || !before || !after ||
        !before->hasSameShapeAndDtype(*after))
      return false;

    const Tensor given = Unboxed<Tensor>(*graph_.constant(other)).value;
    const bool isLinear = !packed.calls({"torch_wasm::packed_convolution"});
    const IValue& shape = option(packed, isLinear ? "outputs" : "weight_size");
    const Int columns = (isLinear ? shape : shape.toSequence()[0]).toInt();
    const Int columnsFromEnd = isLinear ? 1 : std::ssize(shape.toSequence()) - 1;
    if (!given.defined() || (given.numel() != 1 && (given.numel() != columns || given.dim() < columnsFromEnd ||
                                                    given.size(-columnsFromEnd) != columns)))
      return false;
    const Tensor values = contiguousAs(broadcastTo(ops::flatten(given), {columns}), ScalarType::Float);
    // (sum + bias) * infinity is not sum * infinity + bias * infinity.
    if (!std::all_of(values.data<float>(), values.data<float>() + columns,
                     [](float value) { return std::isfinite(value); }))
      return false;
    return absorbAffine(packed, isFactor ? ChannelAffine{.scale = values} : ChannelAffine{.shift = values});
  }

  bool absorbAffine(Node& packed, const ChannelAffine& next) {
    const ChannelAffine both = ChannelAffine{tensorOption(packed, "scale"), tensorOption(packed, "bias")}.then(next);
    packed.input("scale") = graph_.addConstant(both.scale);
    packed.input("bias") = graph_.addConstant(both.shift);
    return true;
  }

  bool isPlainSum(const Node& node) const {
    return node.calls({"aten::add.Tensor"}) && graph_.constant(node.input("alpha")) &&
           option(node, "alpha") == IValue(1);
  }

  bool absorbResidual(Node& packed, const Node& node, std::size_t operand) {
    if (!isPlainSum(node)) return false;
    const ValueId residual = node.inputs[1 - operand];
    const std::optional<TensorType>& own = graph_.values[node.inputs[operand]].type;
    const std::optional<TensorType>& other = graph_.values[residual].type;
    if (!own || !other || !own->hasSameShapeAndDtype(*other)) return false;
    packed.input("residual") = residual;
    return true;
  }

  bool absorbClamp(Node& packed, const Node& node) {
    if (!node.calls({"aten::relu", "aten::relu6", "aten::hardtanh", "aten::clamp"}) || !optionsAreFixed(node))
      return false;
    const bool hasLimits = node.inputs.size() == 3;
    const IValue low = hasLimits ? *graph_.constant(node.inputs[1]) : IValue(0);
    const IValue impliedHigh = node.calls({"aten::relu6"}) ? IValue(6) : IValue();
    const IValue high = hasLimits ? *graph_.constant(node.inputs[2]) : impliedHigh;
    const auto isLimit = [](const IValue& limit) {
      return limit.isNone() || limit.isInt() || (limit.isDouble() && !std::isnan(limit.toDouble()));
    };
    if (!isLimit(low) || !isLimit(high)) return false;
    if (!low.isNone()) packed.input("low") = graph_.addConstant(low);
    if (!high.isNone()) packed.input("high") = graph_.addConstant(high);
    return true;
  }

  bool absorbCurve(Node& packed, const Node& node) {
    constexpr std::pair<std::string_view, Curve> kCurves[] = {
        {"aten::tanh", Curve::Tanh}, {"aten::sigmoid", Curve::Sigmoid},         {"aten::silu", Curve::Silu},
        {"aten::gelu", Curve::Gelu}, {"aten::hardsigmoid", Curve::HardSigmoid}, {"aten::hardswish", Curve::HardSwish},
    };
    const auto* const found = std::ranges::find(kCurves, node.op->name(), &std::pair<std::string_view, Curve>::first);
    if (found == std::end(kCurves) || !optionsAreFixed(node)) return false;
    const bool isApproximate = found->second == Curve::Gelu && option(node, "approximate") == IValue("tanh");
    packed.input("curve") = graph_.addConstant(static_cast<Int>(isApproximate ? Curve::GeluTanh : found->second));
    return true;
  }

  Graph& graph_;
  Aliases aliases_;
  std::vector<std::uint32_t> uses_;
  std::unordered_map<ValueId, Open> open_;
};

}  // namespace

void fuseEpilogues(Graph& graph) { EpilogueFuser(graph).run(); }

}  // namespace tw
