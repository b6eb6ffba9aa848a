#include "formats/pt2_signature.h"

namespace tw::pt2 {
namespace {

/// The names of a container's children, if its context has them. A dataclass lists them first, and a defaultdict last.
std::optional<std::vector<IValue>> readKeys(Json context, std::size_t count) {
  using enum Json::Kind;
  std::optional<JsonDocument> inner;
  if (context.is(String) && context.text.starts_with('[')) context = inner.emplace(context.text).root();
  if (context.is(Object)) context = context.optional("dict_context");
  if (context.is(List) && !context.children.empty() && context.at(0).is(List)) context = context.at(0);
  if (!context.is(List) || context.children.size() != count) return std::nullopt;
  std::vector<IValue> keys;
  for (const Json& key : context.children) keys.push_back(key.is(String) ? IValue(key.text) : IValue(integerOf(key)));
  return keys;
}

Tree readTree(const Json& spec, const Json& namedTuples) {
  Tree tree;
  if (spec.at("type").is(Json::Kind::Null)) return tree;
  for (const Json& child : listOf(spec.at("children_spec"))) tree.children.push_back(readTree(child, namedTuples));
  const std::string_view type = textOf(spec.at("type"));
  const Json& context = spec.at("context");
  tree.kind = type.ends_with("list") || type.ends_with("deque") ? Tree::Kind::List : Tree::Kind::Tuple;
  if (type == "collections.namedtuple" && namedTuples.find(textOf(context))) {
    std::vector<std::string> fields;
    for (const Json& field : listOf(namedTuples.at(context.text).at("field_names"))) fields.emplace_back(textOf(field));
    tree.names = TupleType::createNamed(std::string(context.text), std::move(fields));
    TW_CHECK_AS(Format, tree.names->fieldNames().size() == tree.children.size(),
                "the named tuple {} has the wrong length", textOf(context));
  } else if (std::optional<std::vector<IValue>> keys = readKeys(context, tree.children.size())) {
    tree.kind = Tree::Kind::Dict;
    tree.keys = std::move(*keys);
  }
  return tree;
}

/// A tree is JSON inside a string: its version, then its root.
Tree readTreeText(const Json& text, const Json& module) {
  return readTree(JsonDocument(textOf(text)).root().at(1), module.optional("treespec_namedtuple_fields"));
}

std::span<const Json> listOrNothing(const Json& json) {
  return json.is(Json::Kind::Null) ? std::span<const Json>() : listOf(json);
}

}  // namespace

Signature readSignature(const Json& program, std::vector<Signature::Input> inputs) {
  const Json& module = program.at("graph_module");
  const Json& call = module.at("module_call_graph").at(0).at("signature");
  Tree both = readTreeText(call.at("in_spec"), module);
  TW_CHECK_AS(Format,
              both.children.size() == 2 && both.children[0].kind == Tree::Kind::Tuple &&
                  both.children[1].kind == Tree::Kind::Dict,
              "its inputs are not a tuple and a dict");
  Signature signature{.positional = std::move(both.children[0]),
                      .keywords = std::move(both.children[1]),
                      .inputs = std::move(inputs),
                      .outputs = readTreeText(call.at("out_spec"), module)};

  const std::span<const Json> names = listOrNothing(call.optional("forward_arg_names"));
  std::size_t leafCount = 0;
  const auto nameLeaf = [&](const std::string& path) {
    if (leafCount++ < signature.inputs.size()) signature.inputs[leafCount - 1].path = path;
  };
  for (std::size_t i = 0; i < signature.positional.children.size(); ++i) {
    signature.positionalNames.push_back(i < names.size() ? std::string(textOf(names[i])) : format("args_{}", i));
    signature.positional.children[i].forEachPath(signature.positionalNames[i], nameLeaf);
  }
  signature.keywords.forEachPath("", nameLeaf);
  TW_CHECK_AS(Format, leafCount == signature.inputs.size(), "its signature has {} inputs, but its graph {}", leafCount,
              signature.inputs.size());

  for (const auto& [text, range] : membersOf(program.at("range_constraints"))) {
    // The ranges of derived sizes follow from those of their symbols.
    if (text.find_first_of("*+-") != std::string::npos) continue;
    signature.ranges.push_back({std::string(text), asInteger(range->at("min_val")).value_or(0),
                                asInteger(range->at("max_val")).value_or(std::numeric_limits<Int>::max())});
  }
  for (const Json& guard : listOrNothing(program.optional("guards_code")))
    signature.guards.push_back({std::string(textOf(guard)), Expression::parse(textOf(guard))});
  return signature;
}

}  // namespace tw::pt2
