// Finds functions that a model has spelled out, and calls the one operator that computes each.

#include <cmath>

#include "dispatch/registry.h"
#include "graph/aliases.h"
#include "graph/expression.h"
#include "graph/passes.h"
#include "graph/rules.h"

namespace tw {
namespace {

using Kind = Expression::Kind;

class Rewriter {
 public:
  explicit Rewriter(Graph& graph) : graph_(graph), aliases_(graph), uses_(graph.useCounts()) {}

  void run() {
    const std::span<const Rule> rules = rewritingRules();
    std::vector<Expression> patterns;
    for (const Rule& rule : rules) patterns.push_back(Expression::parse(rule.pattern));
    for (Node& node : std::exchange(graph_.nodes, {})) {
      const bool isCandidate =
          (node.kind == Node::Kind::Call || node.kind == Node::Kind::Unpack) && !node.outputs.empty();
      append(std::move(node));
      for (std::size_t i = 0; isCandidate && i < patterns.size(); ++i) {
        if (apply(rules[i], patterns[i])) break;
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
    if (!type->sizes.empty()) bindings["row_shape"] = graph_.addConstant(IntList{type->sizes.back()});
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
    const bool isAlike = node.op ? !node.op->has(kOpaque) && node.op->shortName() == name
                                 : node.kind == Node::Kind::MakeList && name == "list";
    if (!isAlike || node.inputs.size() < operands.size() || (!node.op && node.inputs.size() > operands.size()))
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
    const Operator* const own = findOperator("torch_wasm::" + call.name());
    append(graph_.makeCall(own ? *own : operatorNamed("aten::" + call.name()), std::move(inputs), output));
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
