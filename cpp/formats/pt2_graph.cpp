#include "formats/pt2_graph.h"

#include "dispatch/registry.h"
#include "formats/pt2_gpu.h"
#include "graph/autocast.h"
#include "ops/support/python_scalar.h"

namespace tw::pt2 {
namespace {

/// The name that an argument refers to, or null for a literal or a list.
const std::string* nameOf(const Json& argument) {
  if (argument.contains("name")) return &textOf(argument["name"]);  // An element of `as_tensors`.
  const auto [tag, value] = Variant(argument);
  if (tag == "as_name") return &textOf(value);
  return value.is_object() && (tag == "as_tensor" || tag == "as_optional_tensor" || tag.starts_with("as_sym_"))
             ? nameOf(value)
             : nullptr;
}

/// "aten::add.Tensor" from "torch.ops.aten.add.Tensor". Any other target stays as it is.
std::string operatorName(std::string_view target) {
  constexpr std::string_view kPrefix = "torch.ops.";
  constexpr std::string_view kDefault = ".default";
  if (!target.starts_with(kPrefix)) return std::string(target);
  if (target.ends_with(kDefault) && target.size() > kPrefix.size() + kDefault.size())
    target.remove_suffix(kDefault.size());
  std::string name(target.substr(kPrefix.size()));
  const std::size_t dot = name.find('.');
  return dot == std::string::npos ? name : name.replace(dot, 1, "::");
}

const Json& argumentAt(const Json& node, std::size_t position) { return node.at("inputs").at(position).at("arg"); }

const Json& graphAt(const Json& node, std::size_t position) {
  return argumentAt(node, position).at("as_graph").at("graph");
}

Graph readBlock(const Json& json, bool isTrainable) {
  Graph block;
  GraphReader reader(block, json, isTrainable);
  for (const Json& input : listOf(json.at("inputs"))) block.inputs.push_back(reader.define(input));
  block.outputs = reader.readBody();
  return block;
}

}  // namespace

ValueId GraphReader::define(const Json& argument) {
  const std::string* const name = nameOf(argument);
  return name ? defineName(*name) : graph_.addValue();
}

std::vector<ValueId> GraphReader::readBody() {
  for (const Json& node : listOf(json_.at("nodes"))) readNode(node);
  std::vector<ValueId> outputs;
  for (const Json& output : listOf(json_.at("outputs"))) outputs.push_back(read(output));
  return outputs;
}

ValueId GraphReader::defineName(const std::string& name) {
  Value value{name};
  const Json& types = json_.at("tensor_values");
  if (const auto type = types.find(name); type != types.end()) value.type = readTensorType(*type);
  return names_[name] = graph_.addValue(std::move(value));
}

ValueId GraphReader::lookUp(const std::string& name) const {
  const auto found = names_.find(name);
  TW_CHECK_AS(Format, found != names_.end(), "the value '{}' is used before it is made", name);
  return found->second;
}

ValueId GraphReader::read(const Json& argument) {
  if (argument.is_array()) return makeList(readElements(argument));
  if (const std::string* const name = nameOf(argument)) return lookUp(*name);
  const Variant variant(argument);
  if (std::optional<IValue> literal = readLiteral(variant)) return graph_.addConstant(std::move(*literal));
  const bool wrapsAnother =
      variant.tag.starts_with("as_sym_") || variant.tag.ends_with("tensors") || variant.tag == "as_optional_tensor";
  TW_CHECK_AS(NotSupported, wrapsAnother, "an argument of the kind '{}' is not supported", variant.tag);
  return read(variant.value);
}

ValueId GraphReader::makeList(std::vector<ValueId> elements) {
  const ValueId list = graph_.addValue();
  graph_.nodes.push_back({Node::Kind::MakeList, nullptr, std::move(elements), {list}});
  return list;
}

std::vector<ValueId> GraphReader::readElements(const Json& argument) {
  std::vector<ValueId> elements;
  for (const Json& element : listOf(argument.is_array() ? argument : Variant(argument).value)) {
    elements.push_back(element.is_number() ? graph_.addConstant(integerOf(element)) : read(element));
  }
  return elements;
}

void GraphReader::readNode(const Json& node) {
  if (const std::optional<Json> portable = withoutGpuKernel(node)) return readNode(*portable);
  const std::string name = operatorName(textOf(node.at("target")));
  constexpr std::string_view kHigherOrder = "higher_order::";
  if (const Operator* const op = findOperator(name); op && !name.starts_with("torch_wasm::") && readCall(*op, node))
    return;
  if (name.starts_with(kHigherOrder) && readHigherOrder(std::string_view(name).substr(kHigherOrder.size()), node))
    return;

  // "_operator.add", "math.trunc", "torch.sym_max", "torch._sym_sqrt"
  const std::string function = name.substr(std::min(name.find_first_not_of('_', name.rfind('.') + 1), name.size()));
  if (name.find("::") != std::string::npos || !isPythonFunction(function)) {
    graph_.nodes.push_back({.kind = Node::Kind::Missing, .outputs = defineOutputs(node), .missingName = name});
    return;
  }
  std::vector<ValueId> operands;
  for (const Json& input : listOf(node.at("inputs"))) operands.push_back(read(input.at("arg")));
  std::vector<ValueId> inputs{graph_.addConstant(function), makeList(std::move(operands))};
  graph_.nodes.push_back(
      graph_.makeCall(operatorNamed("torch_wasm::python_scalar"), std::move(inputs), define(node.at("outputs").at(0))));
}

/// False if the node passes an argument that the operator here does not have.
bool GraphReader::readCall(const Operator& op, const Json& node) {
  const Schema& schema = op.schema();
  std::vector<const Json*> given(schema.parameters.size());
  for (const Json& input : listOf(node.at("inputs"))) {
    const std::optional<std::size_t> position = schema.positionOf(textOf(input.at("name")));
    if (!position) return false;
    given[*position] = &input.at("arg");
  }
  Node call{Node::Kind::Call, &op};
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Parameter& parameter = schema.parameters[i];
    TW_CHECK_AS(Format, given[i] || parameter.defaultValue, "a call of {} lacks the argument '{}'", op.name(),
                parameter.name);
    call.inputs.push_back(given[i] ? read(*given[i]) : graph_.addConstant(*parameter.defaultValue));
  }

  const Json& outputs = node.at("outputs");
  std::vector<Node> unpacking;
  call.outputs.push_back(listOf(outputs).empty()
                             ? graph_.addValue()
                             : defineResult(schema.results.size() > 1 ? outputs : outputs[0], unpacking));
  graph_.nodes.push_back(std::move(call));
  graph_.nodes.insert(graph_.nodes.end(), unpacking.rbegin(), unpacking.rend());
  return true;
}

/// A list of names is one value that is then unpacked. Inner lists come first in `unpacking`.
ValueId GraphReader::defineResult(const Json& argument, std::vector<Node>& unpacking) {
  const Json& elements = argument.is_array() || nameOf(argument) ? argument : Variant(argument).value;
  if (!elements.is_array()) return define(argument);
  Node unpack{Node::Kind::Unpack, nullptr, {graph_.addValue()}};
  for (const Json& element : elements) unpack.outputs.push_back(defineResult(element, unpacking));
  if (!unpack.outputs.empty()) graph_.values[unpack.inputs[0]].name = graph_.values[unpack.outputs[0]].name;
  return unpacking.emplace_back(std::move(unpack)).inputs[0];
}

/// One value for each name among a node's outputs, in lists or not.
std::vector<ValueId> GraphReader::defineOutputs(const Json& node) {
  std::vector<ValueId> outputs;
  for (const Json& output : listOf(node.at("outputs"))) {
    const Json& inner = Variant(output).value;
    for (const Json& element : inner.is_array() ? std::span(listOf(inner)) : std::span(&output, 1))
      outputs.push_back(define(element));
  }
  return outputs;
}

bool GraphReader::readHigherOrder(std::string_view name, const Json& node) {
  // Autocast for a GPU does nothing on a CPU.
  if (name == "wrap_with_set_grad_enabled" || name == "wrap_with_autocast") {
    const std::size_t graphPosition = name == "wrap_with_autocast" ? 4 : 1;
    const bool casts =
        graphPosition == 4 && argumentAt(node, 0).at("as_string") == "cpu" && argumentAt(node, 2).at("as_bool") == true;
    std::vector<ValueId> operands;
    for (std::size_t i = graphPosition + 1; i < node.at("inputs").size(); ++i)
      operands.push_back(read(argumentAt(node, i)));
    const std::size_t firstNode = graph_.nodes.size();
    inlineGraph(graphAt(node, graphPosition), operands, node,
                graphPosition == 4 || argumentAt(node, 0).at("as_bool") == true);
    if (casts) spellOutAutocast(graph_, firstNode);
    return true;
  }

  Node flow{Node::Kind::If};
  const auto appendInputs = [&](std::size_t position) {
    std::ranges::copy(readElements(argumentAt(node, position)), std::back_inserter(flow.inputs));
  };
  if (name == "cond") {
    flow.inputs = {read(argumentAt(node, 0))};
    flow.blocks = {readBlock(graphAt(node, 1), isTrainable_), readBlock(graphAt(node, 2), isTrainable_)};
    appendInputs(3);
  } else if (name == "while_loop") {
    flow.kind = Node::Kind::While;
    flow.blocks = {readBlock(graphAt(node, 0), isTrainable_), readBlock(graphAt(node, 1), isTrainable_)};
    appendInputs(2);
    appendInputs(3);
  } else if (name == "map_impl") {
    flow.kind = Node::Kind::Map;
    flow.inputs = {read(argumentAt(node, 1))};
    flow.blocks = {readBlock(graphAt(node, 0), isTrainable_)};
    appendInputs(2);
  } else {
    return false;
  }
  flow.outputs = defineOutputs(node);
  graph_.nodes.push_back(std::move(flow));
  return true;
}

ValueId GraphReader::detached(ValueId id) {
  if (!isTrainable_ || !graph_.values[id].type) return id;
  const ValueId alias = graph_.addValue({.type = graph_.values[id].type});
  graph_.nodes.push_back(graph_.makeCall(operatorNamed("aten::detach"), {id}, alias));
  return alias;
}

void GraphReader::inlineGraph(const Json& json, std::span<const ValueId> operands, const Json& node,
                              bool recordsGradients) {
  GraphReader inner(graph_, json, isTrainable_);
  std::unordered_map<ValueId, ValueId>
      originals;  // An operand that comes out again, written or not, keeps its history.
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const ValueId operand = recordsGradients ? operands[i] : detached(operands[i]);
    if (operand != operands[i]) originals[operand] = operands[i];
    if (const std::string* const name = nameOf(json.at("inputs").at(i))) inner.names_[*name] = operand;
  }
  const std::size_t firstNode = graph_.nodes.size();
  const std::vector<ValueId> results = inner.readBody();
  for (const Node& call : std::span(graph_.nodes).subspan(firstNode)) {
    if (call.op && call.op->returnsSelf() && originals.contains(call.inputs[0]))
      originals[call.outputs[0]] = originals[call.inputs[0]];
  }
  const std::vector<ValueId> outputs = defineOutputs(node);
  for (std::size_t i = 0; i < std::min(outputs.size(), results.size()); ++i)
    names_[graph_.values[outputs[i]].name] = originals.contains(results[i]) ? originals[results[i]] : results[i];
}

}  // namespace tw::pt2
