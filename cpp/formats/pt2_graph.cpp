#include "formats/pt2_graph.h"

#include "dispatch/registry.h"
#include "graph/autocast.h"
#include "ops/support/python_scalar.h"

namespace tw::pt2 {
namespace {

bool isList(const Json& json) { return json.is(Json::Kind::List); }

/// The name that an argument refers to, or nothing for a literal or a list.
std::optional<std::string_view> nameOf(const Json& argument) {
  if (const Json* const name = argument.find("name")) return textOf(*name);  // An element of `as_tensors`.
  const auto [tag, value] = Variant(argument);
  if (tag == "as_name") return textOf(value);
  const bool wrapsName = tag == "as_tensor" || tag == "as_optional_tensor" || tag.starts_with("as_sym_");
  return wrapsName && value.is(Json::Kind::Object) ? nameOf(value) : std::nullopt;
}

Call callOf(const Json& node) {
  Call call{std::string(textOf(node.at("target"))), {}, node.at("outputs")};
  for (const Json& input : listOf(node.at("inputs")))
    call.arguments.emplace_back(textOf(input.at("name")), &input.at("arg"));
  return call;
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
  const std::optional<std::string_view> name = nameOf(argument);
  return name ? defineName(*name) : graph_.addValue();
}

std::vector<ValueId> GraphReader::readBody() {
  for (const Json& node : listOf(json_.at("nodes"))) readNode(node);
  std::vector<ValueId> outputs;
  for (const Json& output : listOf(json_.at("outputs"))) outputs.push_back(read(output));
  return outputs;
}

ValueId GraphReader::defineName(std::string_view name) {
  Value value{std::string(name)};
  if (const Json* const type = json_.at("tensor_values").find(name)) value.type = readTensorType(*type);
  return names_[name] = graph_.addValue(std::move(value));
}

ValueId GraphReader::lookUp(std::string_view name) const {
  const auto found = names_.find(name);
  TW_CHECK_AS(Format, found != names_.end(), "the value '{}' is used before it is made", name);
  return found->second;
}

ValueId GraphReader::read(const Json& argument) {
  if (isList(argument)) return makeList(readElements(argument));
  if (const std::optional<std::string_view> name = nameOf(argument)) return lookUp(*name);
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
  for (const Json& element : listOf(isList(argument) ? argument : Variant(argument).value)) {
    elements.push_back(element.is(Json::Kind::Number) ? graph_.addConstant(integerOf(element)) : read(element));
  }
  return elements;
}

void GraphReader::readNode(const Json& node) {
  const Call call = withoutGpuKernel(callOf(node));
  const std::string name = operatorName(call.target);
  constexpr std::string_view kHigherOrder = "higher_order::";
  if (const Operator* const op = findOperator(name); op && !name.starts_with("torch_wasm::") && readCall(*op, call))
    return;
  if (name.starts_with(kHigherOrder) && readHigherOrder(std::string_view(name).substr(kHigherOrder.size()), node))
    return;

  // "_operator.add", "math.trunc", "torch.sym_max", "torch._sym_sqrt"
  const std::string function = name.substr(std::min(name.find_first_not_of('_', name.rfind('.') + 1), name.size()));
  if (name.contains("::") || !isPythonFunction(function)) {
    graph_.nodes.push_back({.kind = Node::Kind::Missing, .outputs = defineOutputs(node), .missingName = name});
    return;
  }
  std::vector<ValueId> operands;
  operands.reserve(call.arguments.size());
  for (const auto& [parameter, value] : call.arguments) operands.push_back(read(*value));
  std::vector<ValueId> inputs{graph_.addConstant(function), makeList(std::move(operands))};
  graph_.nodes.push_back(
      graph_.makeCall(operatorNamed("torch_wasm::python_scalar"), std::move(inputs), define(node.at("outputs").at(0))));
}

/// False if the node passes an argument that the operator here does not have.
bool GraphReader::readCall(const Operator& op, const Call& written) {
  const Schema& schema = op.schema();
  std::vector<const Json*> given(schema.parameters.size());
  for (const auto& [name, value] : written.arguments) {
    const std::optional<std::size_t> position = schema.positionOf(name);
    if (!position) return false;
    given[*position] = value;
  }
  Node call{Node::Kind::Call, &op};
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Parameter& parameter = schema.parameters[i];
    TW_CHECK_AS(Format, given[i] || parameter.defaultValue, "a call of {} lacks the argument '{}'", op.name(),
                parameter.name);
    call.inputs.push_back(given[i] ? read(*given[i]) : graph_.addConstant(*parameter.defaultValue));
  }

  const Json& outputs = written.outputs;
  std::vector<Node> unpacking;
  call.outputs.push_back(listOf(outputs).empty()
                             ? graph_.addValue()
                             : defineResult(schema.results.size() > 1 ? outputs : outputs.at(0), unpacking));
  graph_.nodes.push_back(std::move(call));
  graph_.nodes.insert(graph_.nodes.end(), unpacking.rbegin(), unpacking.rend());
  return true;
}

/// A list of names is one value that is then unpacked. Inner lists come first in `unpacking`.
ValueId GraphReader::defineResult(const Json& argument, std::vector<Node>& unpacking) {
  const Json& elements = isList(argument) || nameOf(argument) ? argument : Variant(argument).value;
  if (!isList(elements)) return define(argument);
  Node unpack{Node::Kind::Unpack, nullptr, {graph_.addValue()}};
  for (const Json& element : elements.children) unpack.outputs.push_back(defineResult(element, unpacking));
  if (!unpack.outputs.empty()) graph_.values[unpack.inputs[0]].name = graph_.values[unpack.outputs[0]].name;
  return unpacking.emplace_back(std::move(unpack)).inputs[0];
}

/// One value for each name among a node's outputs, in lists or not.
std::vector<ValueId> GraphReader::defineOutputs(const Json& node) {
  std::vector<ValueId> outputs;
  for (const Json& output : listOf(node.at("outputs"))) {
    const Json& inner = Variant(output).value;
    for (const Json& element : isList(inner) ? inner.children : std::span(&output, 1))
      outputs.push_back(define(element));
  }
  return outputs;
}

bool GraphReader::readHigherOrder(std::string_view name, const Json& node) {
  // Autocast for a GPU does nothing on a CPU.
  if (name == "wrap_with_set_grad_enabled" || name == "wrap_with_autocast") {
    const std::size_t graphPosition = name == "wrap_with_autocast" ? 4 : 1;
    const bool casts = graphPosition == 4 && textOf(argumentAt(node, 0).at("as_string")) == "cpu" &&
                       boolOf(argumentAt(node, 2).at("as_bool"));
    std::vector<ValueId> operands;
    for (std::size_t i = graphPosition + 1; i < listOf(node.at("inputs")).size(); ++i)
      operands.push_back(read(argumentAt(node, i)));
    const std::size_t firstNode = graph_.nodes.size();
    inlineGraph(graphAt(node, graphPosition), operands, node,
                graphPosition == 4 || boolOf(argumentAt(node, 0).at("as_bool")));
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
    if (const std::optional<std::string_view> name = nameOf(json.at("inputs").at(i))) inner.names_[*name] = operand;
  }
  const std::size_t firstNode = graph_.nodes.size();
  const std::vector<ValueId> results = inner.readBody();
  for (const Node& call : std::span(graph_.nodes).subspan(firstNode)) {
    if (call.op && call.op->returnsSelf() && originals.contains(call.inputs[0]))
      originals[call.outputs[0]] = originals[call.inputs[0]];
  }
  const std::vector<ValueId> outputs = defineOutputs(node);
  for (std::size_t i = 0; i < std::min(outputs.size(), results.size()); ++i) {
    const auto named = names_.find(graph_.values[outputs[i]].name);
    if (named != names_.end()) named->second = originals.contains(results[i]) ? originals[results[i]] : results[i];
  }
}

}  // namespace tw::pt2
