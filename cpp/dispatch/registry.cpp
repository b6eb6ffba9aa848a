#include "dispatch/registry.h"

#include <map>

namespace tw {
namespace {

/// Holds each operator twice: under its base name, and under its overload's name.
std::map<std::string, Overloads, std::less<>>& registry() {
  static std::map<std::string, Overloads, std::less<>> byName;
  return byName;
}

bool namesOneOverload(std::string_view name) { return name.find('.') != std::string_view::npos; }

std::string overloadName(std::string_view name) {
  return std::string(name) + (namesOneOverload(name) ? "" : ".default");
}

}  // namespace

void registerOperators(std::span<const Operator> table) {
  for (const Operator& op : table) {
    Overloads& alone = registry()[overloadName(op.name())];
    TW_CHECK(alone.empty(), "the operator {} exists already", op.name());
    alone.push_back(&op);
    registry()[std::string(op.baseName())].push_back(&op);
  }
}

void unregisterOperator(const Operator& op) {
  std::erase(registry()[overloadName(op.name())], &op);
  std::erase(registry()[std::string(op.baseName())], &op);
}

const Overloads& overloadsOf(std::string_view name) {
  static const Overloads kNone;
  const auto found = registry().find(name);
  return found == registry().end() ? kNone : found->second;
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
  for (const auto& [name, overloads] : registry()) {
    if (namesOneOverload(name)) all.insert(all.end(), overloads.begin(), overloads.end());
  }
  return all;
}

}  // namespace tw
