#include "dispatch/registry.h"

#include <array>
#include <map>

namespace tw {
namespace {

/// A program names few of the operators, so starting only drops each in a bucket.
struct Registry {
  Overloads& bucketOf(std::string_view name) {
    std::size_t hash = 0;
    for (std::size_t i = 0; i < name.size() && name[i] != '.' && name[i] != '('; ++i) hash = hash * 31 + name[i];
    return buckets[hash % buckets.size()];
  }

  std::array<Overloads, 251> buckets;
  std::map<std::string, Overloads, std::less<>> askedFor;
};

Registry& registry() {
  static Registry only;
  return only;
}

std::string overloadName(std::string_view name) { return std::string(name) + (name.contains('.') ? "" : ".default"); }

Overloads search(std::string_view name) {
  Overloads found;
  for (const Operator* const op : registry().bucketOf(name)) {
    if (op->baseName() == name || overloadName(op->name()) == name) found.push_back(op);
  }
  return found;
}

void updateListsOf(const Operator& op) {
  for (const std::string& name : {std::string(op.baseName()), overloadName(op.name())}) {
    if (const auto list = registry().askedFor.find(name); list != registry().askedFor.end())
      list->second = search(name);
  }
}

}  // namespace

void registerBuiltIns(std::span<const Operator> table) {
  for (const Operator& op : table) registry().bucketOf(op.schemaText).push_back(&op);
}

void registerOperator(const Operator& op) {
  TW_CHECK(!findOperator(op.name()), "the operator {} exists already", op.name());
  registry().bucketOf(op.name()).push_back(&op);
  updateListsOf(op);
}

void unregisterOperator(const Operator& op) {
  std::erase(registry().bucketOf(op.name()), &op);
  updateListsOf(op);
}

const Overloads& overloadsOf(std::string_view name) {
  static const Overloads kNone;
  auto& askedFor = registry().askedFor;
  if (const auto known = askedFor.find(name); known != askedFor.end()) return known->second;
  Overloads found = search(name);
  return found.empty() ? kNone : askedFor.emplace(name, std::move(found)).first->second;
}

const Operator* findOperator(std::string_view name) {
  const Overloads& overloads = overloadsOf(overloadName(name));
  return overloads.empty() ? nullptr : overloads.front();
}

const Operator& operatorNamed(std::string_view name) {
  const Operator* op = findOperator(name);
  TW_CHECK_AS(NotSupported, op, "the operator {} is not supported", name);
  return *op;
}

Overloads allOperators() {
  Overloads all;
  for (const Overloads& bucket : registry().buckets) all.insert(all.end(), bucket.begin(), bucket.end());
  return all;
}

}  // namespace tw
