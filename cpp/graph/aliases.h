#pragma once

#include "graph/ir.h"

namespace tw {

/// Sorts a graph's values into groups that may share memory, and knows which groups are written to.
class Aliases {
 public:
  /// Accounts for the graph's inputs and constants, and for no node yet.
  static Aliases beforeNodes(const Graph& graph);

  explicit Aliases(const Graph& graph);

  void include(const Graph& graph, const Node& node);

  // A value that was added after the analysis counts as alone and unwritten.
  bool isWritten(ValueId id) const { return groupOf(id).isWritten; }
  bool reachesConstant(ValueId id) const { return groupOf(id).hasConstant; }
  /// Whether an operator made it, and nothing else refers to its memory.
  bool isPrivate(ValueId id) const;

  /// The one value that stands for all in the group of a value that was analysed.
  ValueId root(ValueId id) const;

 private:
  struct Group {
    ValueId parent = 0;
    std::uint32_t size = 1;
    bool isWritten = false;
    bool hasConstant = false;
    bool hasInput = false;
  };

  Aliases() = default;

  Group groupOf(ValueId id) const { return id < groups_.size() ? groups_[root(id)] : Group(); }
  void join(ValueId a, ValueId b);

  std::vector<Group> groups_;
};

/// Whether a node may write into its input at `position`.
bool writesInput(const Graph& graph, const Node& node, std::size_t position);

/// Whether a node's outputs follow from its inputs, and it changes nothing.
bool isPure(const Graph& graph, const Node& node);

}  // namespace tw
