#include "dispatch/registry.h"
#include "graph/aliases.h"
#include "graph/passes.h"

namespace tw {
namespace {

/// One index along one dimension, which is counted from the end.
struct Row {
  Int dim;
  Int index;

  bool operator==(const Row&) const = default;
};

/// An input of a node, and the dimension of it from which one row of the result comes.
struct Source {
  std::size_t position;
  Int dim;
};

using Sources = std::vector<Source>;

/// One dimension of a type.
struct Length {
  static Length of(const TensorType& type, Int dim) {
    const Int at = std::ssize(type.sizes) + dim;
    return at < 0 ? Length{1, {}} : Length{type.sizes[at], type.expressions[at]};
  }

  bool isOne() const { return size == 1 && expression.empty(); }
  bool operator==(const Length&) const = default;

  Int size;
  std::string_view expression;
};

/// How many elements one step along a dimension passes, or 0 if that is not fixed.
Int stepOf(const TensorType& type, Int dim) {
  Int step = 1;
  while (++dim < 0) step *= Length::of(type, dim).expression.empty() ? Length::of(type, dim).size : 0;
  return step;
}

class RowPicker {
 public:
  explicit RowPicker(Graph& graph)
      : graph_(graph),
        aliases_(graph),
        uses_(graph.useCounts()),
        wishes_(graph.values.size()),
        isReturned_(graph.values.size()) {
    for (const ValueId id : graph.outputs) isReturned_[aliases_.root(id)] = true;
  }

  void run() {
    std::vector<Plan> plans(graph_.nodes.size());
    for (std::size_t i = plans.size(); i-- > 0;) plans[i] = plan(graph_.nodes[i]);
    std::vector<Node> nodes;
    for (std::size_t i = 0; i < plans.size(); ++i) {
      rewrite(graph_.nodes[i], plans[i], nodes);
      nodes.push_back(std::move(graph_.nodes[i]));
    }
    graph_.nodes = std::move(nodes);
  }

 private:
  /// The row that some readers of a value want, and how many they are.
  struct Wish {
    Row row{};
    std::uint32_t readers = 0;
    bool isGranted = false;
  };

  struct Plan {
    Sources sources;
    Int index = 0;
  };

  const TensorType* typeOf(ValueId id) const {
    const std::optional<TensorType>& type = graph_.values[id].type;
    return type && !type->hasTypicalSizes ? &*type : nullptr;
  }

  /// Empty unless the argument is a constant.
  Shape integers(const Node& node, std::string_view name) const {
    const IValue* const given = graph_.constant(node.input(name));
    Shape values;
    if (!given) return values;
    for (const IValue& value : given->isSequence() ? given->toSequence() : std::span(given, 1)) {
      if (!value.isInt()) return {};
      values.push_back(value.toInt());
    }
    return values;
  }

  /// Dimensions of the first input, counted from its end.
  Shape dims(const Node& node, std::string_view name) const {
    Shape values = integers(node, name);
    for (Int& dim : values) dim -= dim < 0 ? 0 : std::ssize(typeOf(node.inputs[0])->sizes);
    return values;
  }

  bool is(const Node& node, std::string_view name, const IValue& expected) const {
    return graph_.isConstant(node.input(name), expected);
  }

  bool reachesEnd(const Node& slice) const {
    return is(slice, "end", {}) || is(slice, "end", std::numeric_limits<Int>::max());
  }

  /// The row that a node takes from its input, if that is all it does.
  std::optional<Row> pickedBy(const Node& node) const {
    const bool isSlice = node.calls({"aten::slice.Tensor"});
    if (!isSlice && !node.calls({"aten::select.int"})) return std::nullopt;
    const Shape dim = dims(node, "dim");
    const Shape index = integers(node, isSlice ? "start" : "index");
    if (dim.size() != 1 || index.size() != 1 || dim[0] >= 0) return std::nullopt;
    const Length length = Length::of(*typeOf(node.inputs[0]), dim[0]);
    const Int sure = length.expression.empty() ? length.size : 1;
    if (length.isOne() || index[0] >= sure || index[0] < -sure) return std::nullopt;
    if (isSlice && !(is(node, "step", 1) && (index[0] == -1 ? reachesEnd(node) : is(node, "end", index[0] + 1))))
      return std::nullopt;
    return Row{dim[0], index[0]};
  }

  /// Adds the inputs in these positions that are not broadcast along `dim`. Empty if that is not known of one.
  Sources withBroadcast(Sources sources, const Node& node, std::size_t begin, std::size_t end, Int dim) const {
    for (std::size_t i = begin; i < end; ++i) {
      const IValue* const constant = graph_.constant(node.inputs[i]);
      if (constant ? !constant->isTensor() : node.op->schema().parameters[i].kind != TypeKind::Tensor) continue;
      const TensorType* const type = typeOf(node.inputs[i]);
      if (!type) return {};
      if (!Length::of(*type, dim).isOne()) sources.push_back({i, dim});
    }
    return sources;
  }

  Sources sourcesOfReshape(const Node& node, Int dim) const {
    const TensorType& from = *typeOf(node.inputs[0]);
    const TensorType& to = *typeOf(node.outputs[0]);
    // One -1 has to stand for every size that is not fixed.
    const Int unknown = std::ssize(to.sizes) - std::ranges::count(to.expressions, "");
    if (unknown > 1 || std::ranges::count(to.sizes, 0) > 0 || stepOf(to, dim) == 0) return {};
    for (Int source = -std::ssize(from.sizes); source < 0; ++source) {
      if (Length::of(from, source) == Length::of(to, dim) && stepOf(from, source) == stepOf(to, dim))
        return {{0, source}};
    }
    return {};
  }

  /// Empty unless each row of the result along `dim` comes from the same row of some inputs.
  Sources sourcesOf(const Node& node, Int dim) const {
    const auto first = [&](bool holds) { return holds ? Sources{{0, dim}} : Sources(); };
    if (node.op->has(kPointwise)) return withBroadcast({}, node, 0, node.inputs.size(), dim);
    // These copy or not by their input's strides, which one row does not share, and a caller could see that.
    const bool mayDiffer =
        node.calls({"aten::contiguous"}) || (node.calls({"aten::reshape"}) && !typeOf(node.inputs[0])->isContiguous);
    if (mayDiffer && isReturned_[aliases_.root(node.outputs[0])]) return {};
    if (node.calls({"aten::alias", "aten::clone", "aten::contiguous", "aten::to.dtype"})) return first(true);
    if (node.calls({"aten::view", "aten::reshape", "aten::_unsafe_view"})) return sourcesOfReshape(node, dim);
    if (node.calls({"aten::linear"})) return first(dim < -1 && rankOf(node.inputs[0]) == rankOf(node.outputs[0]));
    if (node.calls({"aten::mm", "aten::matmul"})) return first(dim < -1 && rankOf(node.inputs[1]) == 2);
    if (node.calls({"aten::addmm"}) && dim == -2) return withBroadcast({{1, dim}}, node, 0, 1, dim);
    if (node.calls({"torch_wasm::rotate_halves"}) && dim < -1) return withBroadcast({}, node, 0, 3, dim);
    if (node.calls({"aten::layer_norm", "aten::rms_norm"}))
      return first(dim < -1 && integers(node, "normalized_shape").size() == 1);
    if (node.calls({"aten::mean.dim", "aten::sum.dim_IntList"}))
      return first(dim < -1 && dims(node, "dim") == Shape{-1} && is(node, "keepdim", true));
    if (node.calls({"aten::slice.Tensor"})) {
      const bool isWhole = (is(node, "start", {}) || is(node, "start", 0)) && reachesEnd(node) && is(node, "step", 1);
      return first(isWhole || (dims(node, "dim").size() == 1 && dims(node, "dim")[0] != dim));
    }
    if (node.calls({"aten::scaled_dot_product_attention"}) && dim == -2 && is(node, "is_causal", false))
      return withBroadcast({{0, dim}}, node, 3, 4, dim);
    if (!node.calls({"aten::transpose.int"})) return {};
    Shape pair = dims(node, "dim0");
    pair.append(dims(node, "dim1"));
    if (pair.size() != 2 || std::max(pair[0], pair[1]) >= 0) return {};
    return {{0, dim == pair[0] || dim == pair[1] ? pair[0] + pair[1] - dim : dim}};
  }

  Int rankOf(ValueId id) const { return typeOf(id) ? std::ssize(typeOf(id)->sizes) : -1; }

  Plan plan(const Node& node) {
    if (!node.op || node.inputs.empty() || !typeOf(node.inputs[0]) || !typeOf(node.outputs[0])) return {};
    const ValueId output = node.outputs[0];
    if (aliases_.isWritten(output) || !isPure(graph_, node)) return {};
    Plan found;
    if (const std::optional<Row> row = pickedBy(node)) {
      found = {{{0, row->dim}}, row->index};
    } else if (Wish& wish = wishes_[output]; wish.readers > 0 && wish.readers == uses_[output]) {
      found = {sourcesOf(node, wish.row.dim), wish.row.index};
      wish.isGranted = !found.sources.empty() && std::ranges::all_of(found.sources, [&](const Source& source) {
        const TensorType* const type = typeOf(node.inputs[source.position]);
        return type && Length::of(*type, source.dim) == Length::of(*typeOf(output), wish.row.dim);
      });
      if (!wish.isGranted) return {};
    }
    for (const auto& [position, dim] : found.sources) {
      Wish& wish = wishes_[node.inputs[position]];
      if (wish.readers == 0) wish.row = {dim, found.index};
      if (wish.row == Row{dim, found.index}) ++wish.readers;
    }
    return found;
  }

  static void shorten(TensorType& type, Int dim) {
    type.sizes[std::ssize(type.sizes) + dim] = 1;
    type.expressions[std::ssize(type.sizes) + dim].clear();
  }

  void rewrite(Node& node, const Plan& plan, std::vector<Node>& before) {
    if (plan.sources.empty()) return;
    const Wish& wish = wishes_[node.outputs[0]];
    if (!wish.isGranted) {
      if (!wishes_[node.inputs[0]].isGranted) return;
      node.inputs[2] = graph_.addConstant(0);
      if (node.calls({"aten::slice.Tensor"})) node.input("end") = graph_.addConstant(1);
      return;
    }
    for (const auto& [position, dim] : plan.sources) {
      ValueId& input = node.inputs[position];
      if (wishes_[input].isGranted) continue;
      TensorType type = *typeOf(input);
      shorten(type, dim);
      type.isContiguous = false;
      const std::vector<ValueId> range{input, graph_.addConstant(dim), graph_.addConstant(plan.index),
                                       graph_.addConstant(plan.index == -1 ? IValue() : plan.index + 1)};
      input = graph_.addValue({.type = std::move(type)});
      before.push_back(graph_.makeCall(operatorNamed("aten::slice.Tensor"), range, input));
    }
    TensorType& type = *graph_.values[node.outputs[0]].type;
    shorten(type, wish.row.dim);
    if (!node.calls({"aten::view", "aten::reshape", "aten::_unsafe_view"})) return;
    Shape sizes = type.sizes;
    for (std::size_t i = 0; i < sizes.size(); ++i) sizes[i] = type.expressions[i].empty() ? sizes[i] : -1;
    if (std::ranges::count(sizes, -1) == 0) sizes[std::ssize(sizes) + wish.row.dim] = -1;  // The rows may be none.
    node = graph_.makeCall(operatorNamed("aten::reshape"), {node.inputs[0], graph_.addConstant(IntList(sizes))},
                           node.outputs[0]);
  }

  Graph& graph_;
  Aliases aliases_;
  std::vector<std::uint32_t> uses_;
  std::vector<Wish> wishes_;
  std::vector<bool> isReturned_;  ///< By the root of a group of aliases.
};

}  // namespace

void computeOnlyPickedRows(Graph& graph) {
  // A view of one row can be stretched over the others.
  const auto seesStorage = [](const Node& node) { return node.op && node.op->has(kReadsLayout); };
  if (std::ranges::none_of(graph.nodes, seesStorage)) RowPicker(graph).run();
}

}  // namespace tw
