// Finds functions that a model has spelled out, and calls the one operator that computes each.

#include <cmath>

#include "dispatch/registry.h"
#include "graph/aliases.h"
#include "graph/expression.h"
#include "graph/passes.h"

namespace tw {
namespace {

using Kind = Expression::Kind;

/// The values that a pattern's names stand for.
using Bindings = std::map<std::string, ValueId, std::less<>>;

struct Match {
  const std::optional<TensorType>& typeOf(std::string_view name) const {
    return graph.values[bindings.find(name)->second].type;
  }

  const Graph& graph;
  const Bindings& bindings;
  const TensorType& result;
};

bool keepsFloats(const Match& match) {
  const std::optional<TensorType>& input = match.typeOf("x");
  return input && input->dtype == ScalarType::Float && input->hasSameShapeAndDtype(match.result);
}

/// Whether the views around a product only merge the leading dimensions of `x`, and split them again.
bool onlyMergesRows(const Match& match) {
  const std::optional<TensorType>& bias = match.typeOf("b");
  std::optional<TensorType> expected = match.typeOf("x");
  const std::optional<TensorType>& weight = match.typeOf("w");
  if (!expected || !bias || !weight || expected->sizes.empty() || bias->sizes.size() != 1 || weight->sizes.size() != 2)
    return false;
  expected->sizes.back() = weight->sizes[1];
  return !match.result.hasTypicalSizes && expected->hasSameShapeAndDtype(match.result);
}

/// Both sides are Python. A method is an operator, with defaults for the arguments left out. `+` and `*` commute.
struct Rule {
  std::string_view pattern;
  std::string_view replacement;
  bool (*applies)(const Match&) = nullptr;
};

constexpr Rule kRules[] = {
    {"0.5 * x * (1 + (0.7978845608 * (x + 0.044715 * x ** 3)).tanh())", "x.gelu('tanh')", keepsFloats},
    {"0.5 * x * (1 + (0.7978845608 * x * (1 + 0.044715 * x * x)).tanh())", "x.gelu('tanh')", keepsFloats},
    {"0.5 * x * (1 + (x / 1.4142135624).erf())", "x.gelu()", keepsFloats},
    {"x * x.sigmoid()", "x.silu()", keepsFloats},
    {"x * x.hardsigmoid()", "x.hardswish()", keepsFloats},
    {"x * (x + 3).relu6() / 6", "x.hardswish()", keepsFloats},
    {"x * (x + 3).clamp(0).clamp(None, 6) / 6", "x.hardswish()", keepsFloats},
    {"b.addmm(x.view(merged), w).view(split)", "x.linear(w.t(), b)", onlyMergesRows},
    {"x._native_batch_norm_legit_no_training(w, b, mean, variance, momentum, eps)[0]",
     "x.batch_norm(w, b, mean, variance, False, momentum, eps, False)"},
    {"x.native_layer_norm(shape, w, b, eps)[0]", "x.layer_norm(shape, w, b, eps)"},
    {"x.max_pool2d_with_indices(size, stride, padding, dilation, ceil)[0]",
     "x.max_pool2d(size, stride, padding, dilation, ceil)"},
};

class Rewriter {
 public:
  explicit Rewriter(Graph& graph) : graph_(graph), aliases_(graph), uses_(graph.useCounts()) {}

  void run() {
    std::vector<Expression> patterns;
    for (const Rule& rule : kRules) patterns.push_back(Expression::parse(rule.pattern));
    for (Node& node : std::exchange(graph_.nodes, {})) {
      const bool isCandidate =
          (node.kind == Node::Kind::Call || node.kind == Node::Kind::Unpack) && !node.outputs.empty();
      append(std::move(node));
      for (std::size_t i = 0; isCandidate && i < patterns.size(); ++i) {
        if (apply(kRules[i], patterns[i])) break;
      }
    }
  }

 private:
  void append(Node node) {
    for (const ValueId id : node.outputs) producers_[id] = graph_.nodes.size();
    graph_.nodes.push_back(std::move(node));
  }

  /// Replaces the last node. Those that fed only it are left as dead code.
  bool apply(const Rule& rule, const Expression& pattern) {
    const ValueId result = graph_.nodes.back().outputs[0];
    const std::optional<TensorType>& type = graph_.values[result].type;
    Bindings bindings;
    if (!type || aliases_.isWritten(result) || !matchesNode(pattern, graph_.nodes.back(), bindings)) return false;
    if (rule.applies && !rule.applies({graph_, bindings, *type})) return false;
    graph_.nodes.pop_back();
    build(Expression::parse(rule.replacement), bindings, result);
    return true;
  }

  bool matches(const Expression& pattern, ValueId id, Bindings& bindings) const {
    if (aliases_.isWritten(id)) return false;
    if (pattern.kind() == Kind::Name) return bindings.try_emplace(pattern.name(), id).first->second == id;
    if (pattern.kind() == Kind::Literal) return graph_.constant(id) && isAbout(*graph_.constant(id), pattern.literal());
    const auto producer = producers_.find(id);
    return producer != producers_.end() && id < uses_.size() && uses_[id] == 1 &&
           graph_.nodes[producer->second].outputs[0] == id &&
           matchesNode(pattern, graph_.nodes[producer->second], bindings);
  }

  bool matchesNode(const Expression& pattern, const Node& node, Bindings& bindings) const {
    const std::span<const Expression> operands = pattern.operands();
    if (pattern.kind() == Kind::Subscript) {
      const auto isUnused = [&](ValueId id) { return uses_[id] == 0; };
      return node.kind == Node::Kind::Unpack && std::ranges::all_of(std::span(node.outputs).subspan(1), isUnused) &&
             matches(operands[0], node.inputs[0], bindings);
    }
    const std::string_view name = pattern.name() == "truediv" ? "div" : std::string_view(pattern.name());
    if (!node.op || node.op->has(kOpaque) || node.op->shortName() != name || node.inputs.size() < operands.size())
      return false;
    for (std::size_t i = operands.size(); i < node.inputs.size(); ++i) {
      const IValue* const given = graph_.constant(node.inputs[i]);
      if (!given || node.op->schema().parameters[i].defaultValue != *given) return false;
    }
    for (std::size_t swapped = 0; swapped < (name == "add" || name == "mul" ? 2 : 1); ++swapped) {
      Bindings attempt = bindings;
      std::size_t i = 0;
      while (i < operands.size() && matches(operands[i], node.inputs[i ^ swapped], attempt)) ++i;
      if (i < operands.size()) continue;
      bindings = std::move(attempt);
      return true;
    }
    return false;
  }

  /// Models give irrational constants to differing numbers of digits.
  static bool isAbout(const IValue& given, const IValue& wanted) {
    const auto isReal = [](const IValue& value) { return value.isInt() || value.isDouble(); };
    if (!isReal(given) || !isReal(wanted)) return given == wanted;
    return std::abs(given.toDouble() - wanted.toDouble()) <= 1e-7 * std::abs(wanted.toDouble());
  }

  ValueId build(const Expression& call, const Bindings& bindings, std::optional<ValueId> result = {}) {
    if (call.kind() == Kind::Name) return bindings.at(call.name());
    if (call.kind() == Kind::Literal) return graph_.addConstant(call.literal());
    std::vector<ValueId> inputs;
    for (const Expression& operand : call.operands()) inputs.push_back(build(operand, bindings));
    const ValueId output = result ? *result : graph_.addValue();
    append(graph_.makeCall(operatorNamed("aten::" + call.name()), std::move(inputs), output));
    return output;
  }

  Graph& graph_;
  Aliases aliases_;
  std::vector<std::uint32_t> uses_;
  std::unordered_map<ValueId, std::size_t> producers_;
};

}  // namespace

void recognizeFunctions(Graph& graph) { Rewriter(graph).run(); }

}  // namespace tw
