#pragma once

#include "graph/capture.h"
#include "graph/executor.h"
#include "graph/tree.h"

namespace tw {

/// The operator calls of one run of a function, optimized as a frozen program is.
class Trace final : public Object {
 public:
  /// js/compile.ts has the same numbers.
  enum class Fit : std::uint8_t { Fits, OtherInputs, Stale };

  /// Runs `function` once, on tensors that stand for `inputs`, and gives its result.
  IValue record(TensorList inputs, FunctionRef<IValue(TensorList)> function);

  Fit fit(TensorList inputs) const;

  /// The inputs must fit.
  IValue run(ListRef<IValue> inputs) const;

  std::string_view className() const override { return "Trace"; }

 private:
  struct InputType {
    ScalarType dtype;
    bool isMeta;
    TensorGeometry geometry;
  };

  std::vector<InputType> inputTypes_;
  Captures captures_;
  Graph graph_;
  Tree outputs_;
  std::optional<Executor> executor_;
};

}  // namespace tw
