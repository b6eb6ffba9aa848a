#pragma once

#include "graph/passes.h"

namespace tw::script {

/// Keeps a module's weights once, though several graphs may pack them. A tensor that has been packed is left hollow:
/// it has its shape and its dtype, but no values until it is restored.
class Weights {
 public:
  /// Runs the passes on a graph whose constants are the module's own tensors.
  void optimize(Graph& graph);

  /// The tensor itself, or a new one with the values that it had.
  Tensor valueOf(const Tensor& tensor) const;

  void restore(const Tensor& tensor);

  /// To be called when a tensor that graphs have taken for a constant may change.
  void forgetGraphs() { constants_.clear(); }

 private:
  struct Hollow {
    Tensor tensor;
    std::function<Tensor()> rebuild;
  };

  void shareEqualConstants(Graph& graph);

  std::unordered_map<const TensorImpl*, Hollow> hollows_;
  std::vector<Tensor> constants_;  ///< The large ones of earlier graphs.
};

/// Visits the graph first.
void forEachBlock(Graph& graph, FunctionRef<void(Graph&)> visit);

}  // namespace tw::script
