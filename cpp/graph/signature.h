#pragma once

#include "graph/executor.h"
#include "graph/expression.h"
#include "graph/tree.h"

namespace tw {

/// What a program accepts, and how its results are nested.
struct Signature {
  /// One leaf of the inputs: a tensor, a dynamic integer, or a value that was fixed at export.
  struct Input {
    std::string path;
    std::optional<TensorType> type;
    std::optional<IValue> fixedValue;
    /// For each size of a tensor, or for an integer, its formula if it is dynamic.
    std::vector<std::optional<Expression>> formulas;
  };

  struct Range {
    std::string symbol;
    Int least;
    Int most;
  };

  struct Guard {
    std::string text;
    Expression condition;
  };

  /// Checks a call's arguments, and gives the graph's inputs. Keyword inputs come in one last dict.
  Values bind(std::span<const IValue> arguments) const;

  Tree positional;
  Tree keywords;
  std::vector<std::string> positionalNames;
  std::vector<Input> inputs;
  std::vector<Range> ranges;
  std::vector<Guard> guards;
  Tree outputs;
};

/// "float32[?, 3, 224, 224]", where ? is a dynamic size.
std::string describe(const TensorType& type);

}  // namespace tw
