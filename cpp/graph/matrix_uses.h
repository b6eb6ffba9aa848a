#pragma once

#include "graph/ir.h"

namespace tw {

/// A product with a matrix that may be a weight, or an embedding.
struct MatrixUse {
  /// Nothing if the node is neither.
  static std::optional<MatrixUse> of(const Graph& graph, const Node& node);

  ValueId weight;
  bool isTransposed;  ///< Whether the weight is (depth, outputs).
  ValueId input;
  std::optional<ValueId> bias;
  bool isEmbedding = false;
};

/// Appends the arguments that every packed operator ends with, for an epilogue that only adds `bias`.
void appendIdleFusion(Graph& graph, std::vector<ValueId>& inputs, ValueId bias);

}  // namespace tw
