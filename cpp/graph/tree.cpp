#include "graph/tree.h"

#include "dispatch/binding.h"

namespace tw {
namespace {

/// Finds each key's value, or null. JS may spell a key in camelCase, and in an object spells a number as text.
SmallVector<const IValue*, 8> matchKeys(const Dict& given, std::span<const IValue> keys,
                                        FunctionRef<std::string()> pathOf) {
  SmallVector<const IValue*, 8> values(keys.size());
  for (const auto& [spelled, value] : given.entries()) {
    auto found = std::ranges::find(keys, spelled);
    if (found == keys.end() && spelled.isString()) {
      found = std::ranges::find_if(keys, [&](const IValue& key) {
        return spellsName(spelled.toString(), key.isString() ? key.toString() : describe(key));
      });
    }
    TW_CHECK_AS(Type, found != keys.end(), "{} has the key {}, but the program takes only {}", pathOf(), spelled,
                IValue(ListRef<IValue>(keys)));
    TW_CHECK_AS(Type, !std::exchange(values[found - keys.begin()], &value), "{} has the key {} twice", pathOf(),
                *found);
  }
  return values;
}

}  // namespace

IValue Tree::build(std::span<const IValue>& leaves) const {
  if (kind == Kind::Leaf) {
    TW_CHECK(!leaves.empty(), "the graph has fewer values than its signature");
    return std::exchange(leaves, leaves.subspan(1)).front();
  }
  std::vector<IValue> elements;
  elements.reserve(children.size());
  for (const Tree& child : children) elements.push_back(child.build(leaves));
  if (kind == Kind::List) return elements;
  if (kind == Kind::Tuple) return Tuple::createNamed(std::span<const IValue>(elements), names);
  const Ref<Dict> dict = Dict::create();
  for (std::size_t i = 0; i < keys.size(); ++i) dict->set(keys[i], elements[i]);
  return dict;
}

void Tree::flatten(const IValue* value, FunctionRef<std::string()> pathOf,
                   FunctionRef<void(const IValue*)> visit) const {
  if (kind == Kind::Leaf) return visit(value);
  SmallVector<const IValue*, 8> values(children.size());
  if (value && value->isDict() && (kind == Kind::Dict || names)) {
    values = matchKeys(*value->toDict(), names ? IValue(names->fieldNames()).toList() : keys, pathOf);
  } else if (value) {
    const bool fits = kind != Kind::Dict && value->isSequence() && value->toSequence().size() == children.size();
    TW_CHECK_AS(Type, fits, "expected {} to be {}, but got {}", pathOf(),
                kind == Kind::Dict ? format("an object with the keys {}", IValue(keys))
                                   : format("an array of {}", children.size()),
                *value);
    for (std::size_t i = 0; i < children.size(); ++i) values[i] = &value->toSequence()[i];
  }
  for (std::size_t i = 0; i < children.size(); ++i)
    children[i].flatten(values[i], [&] { return childPath(pathOf(), i); }, visit);
}

void Tree::forEachPath(const std::string& path, FunctionRef<void(const std::string&)> visit) const {
  if (kind == Kind::Leaf) return visit(path);
  for (std::size_t i = 0; i < children.size(); ++i) children[i].forEachPath(childPath(path, i), visit);
}

std::string Tree::childPath(const std::string& path, std::size_t child) const {
  if (!names && (kind != Kind::Dict || !keys[child].isString()))
    return format("{}[{}]", path, kind == Kind::Dict ? keys[child] : IValue(child));
  return format("{}{}{}", path, path.empty() ? "" : ".", names ? names->fieldNames()[child] : keys[child].toString());
}

}  // namespace tw
