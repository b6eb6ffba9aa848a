#pragma once

#include "formats/pt2_gpu.h"
#include "formats/pt2_json.h"

namespace tw::pt2 {

/// Adds one serialized graph to an IR graph. It has the names of that graph's values, so a subgraph gets its own.
class GraphReader {
 public:
  GraphReader(Graph& graph, const Json& json, bool isTrainable)
      : graph_(graph), json_(json), isTrainable_(isTrainable) {}

  /// Makes the value that an input of the graph, or an output of a node, names.
  ValueId define(const Json& argument);

  /// Reads the nodes, once the inputs have been defined, and gives the outputs.
  std::vector<ValueId> readBody();

  /// The same memory with no history, if the value is a tensor and the program is trainable.
  ValueId detached(ValueId id);

 private:
  ValueId defineName(std::string_view name);
  ValueId lookUp(std::string_view name) const;
  ValueId read(const Json& argument);
  ValueId makeList(std::vector<ValueId> elements);
  std::vector<ValueId> readElements(const Json& argument);

  void readNode(const Json& node);
  bool readCall(const Operator& op, const Call& written);
  bool readHigherOrder(std::string_view name, const Json& node);
  void inlineGraph(const Json& json, std::span<const ValueId> operands, const Json& node, bool recordsGradients);
  std::vector<ValueId> defineOutputs(const Json& node);
  ValueId defineResult(const Json& argument, std::vector<Node>& unpacking);

  Graph& graph_;
  const Json& json_;
  bool isTrainable_;
  std::unordered_map<std::string_view, ValueId> names_;
};

}  // namespace tw::pt2
