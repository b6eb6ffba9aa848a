#pragma once

#include "graph/ir.h"

namespace tw {

/// Finds the call that makes a value. It holds until the graph's list of nodes changes.
class Producers {
 public:
  explicit Producers(const Graph& graph) : nodes_(graph.values.size()) {
    for (const Node& node : graph.nodes) {
      if (node.outputs.size() == 1) nodes_[node.outputs[0]] = &node;
    }
  }

  /// Null unless a node with one output makes it.
  const Node* of(ValueId id) const { return id < nodes_.size() ? nodes_[id] : nullptr; }

  /// Null unless one of these operators makes it.
  const Node* of(ValueId id, std::initializer_list<std::string_view> names) const {
    return of(id) && of(id)->calls(names) ? of(id) : nullptr;
  }

 private:
  std::vector<const Node*> nodes_;
};

}  // namespace tw
