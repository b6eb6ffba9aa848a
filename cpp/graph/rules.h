#pragma once

// The functions that models spell out, each with the one operator that computes it.

#include <map>

#include "graph/ir.h"

namespace tw {

/// The values that a pattern's names stand for.
using Bindings = std::map<std::string, ValueId, std::less<>>;

struct Match {
  const std::optional<TensorType>& typeOf(std::string_view name) const { return valueOf(name).type; }
  const Value& valueOf(std::string_view name) const { return graph.values[bindings.find(name)->second]; }

  const Graph& graph;
  const Bindings& bindings;
  const TensorType& result;
};

/// Both sides are Python. A method is an operator, with defaults for the arguments left out. `+` and `*` commute, and
/// `a.list(b)` is `[a, b]`. In a replacement, `row_shape` is a list of the result's last size.
struct Rule {
  std::string_view pattern;
  std::string_view replacement;
  bool (*applies)(const Match&) = nullptr;
};

/// A later rule may match what an earlier one has made.
std::span<const Rule> rewritingRules();

}  // namespace tw
