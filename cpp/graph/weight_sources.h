#pragma once

#include "graph/aliases.h"
#include "graph/matrix_uses.h"
#include "graph/producers.h"

namespace tw {

/// Where the matrix of some linear layers and embeddings comes from, before it is transposed or widened.
struct WeightSource {
  struct Use {
    std::size_t node;
    MatrixUse operands;
    ScalarType dtype;  ///< What the node computes in.
  };

  /// What follows the product in `product * spreads + centers`.
  struct Standardization {
    ValueId spreads;
    ValueId centers;
  };

  Tensor rows;  ///< A floating-point constant as (outputs, depth). If it is undefined, `product` makes the matrix.
  const Node* product = nullptr;
  std::optional<Standardization> standardization;
  bool isTransposed = false;  ///< Whether the product is (depth, outputs).
  std::vector<Use> uses;
};

/// The sources that nothing writes to, with tied weights as one. It needs no weight's data.
std::vector<WeightSource> findWeightSources(const Graph& graph, const Aliases& aliases, const Producers& producers);

/// What `id` is a float32 conversion of, or else `id`.
ValueId beforeWidening(const Graph& graph, const Producers& producers, ValueId id);

}  // namespace tw
