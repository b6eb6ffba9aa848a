#include "graph/ir.h"

namespace tw {
namespace {

std::size_t positionOf(const Node& node, std::string_view parameter) {
  const std::optional<std::size_t> position = node.op->schema().positionOf(parameter);
  TW_CHECK(position, "{} has no parameter '{}'", node.op->name(), parameter);
  return *position;
}

}  // namespace

bool Node::calls(std::initializer_list<std::string_view> names) const {
  return kind == Kind::Call && std::ranges::contains(names, op->name());
}

ValueId& Node::input(std::string_view parameter) { return inputs[positionOf(*this, parameter)]; }

ValueId Node::input(std::string_view parameter) const { return inputs[positionOf(*this, parameter)]; }

ValueId Graph::addValue(Value value) {
  values.push_back(std::move(value));
  return static_cast<ValueId>(values.size() - 1);
}

ValueId Graph::addConstant(IValue constant) { return addValue({.constant = std::move(constant)}); }

Node Graph::makeCall(const Operator& op, std::vector<ValueId> inputs, ValueId output) {
  for (const Parameter& parameter : std::span(op.schema().parameters).subspan(inputs.size())) {
    inputs.push_back(addConstant(parameter.defaultValue.value_or(IValue())));
  }
  return {Node::Kind::Call, &op, std::move(inputs), {output}};
}

std::vector<std::uint32_t> Graph::useCounts() const {
  std::vector<std::uint32_t> counts(values.size());
  for (const Node& node : nodes) {
    for (const ValueId id : node.inputs) ++counts[id];
  }
  for (const ValueId id : outputs) ++counts[id];
  return counts;
}

void Graph::forEachNode(FunctionRef<void(const Node&)> visit) const {
  for (const Node& node : nodes) {
    visit(node);
    for (const Graph& block : node.blocks) block.forEachNode(visit);
  }
}

void Renaming::apply(std::vector<ValueId>& ids) const {
  for (ValueId& id : ids) {
    for (auto found = targets_.find(id); found != targets_.end(); found = targets_.find(id)) id = found->second;
  }
}

}  // namespace tw
