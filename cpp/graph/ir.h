#pragma once

#include "dispatch/operator.h"
#include "graph/routine.h"
#include "kernels/function_ref.h"

namespace tw {

using ValueId = std::uint32_t;

/// What a file says of a tensor. Passes may rely on it for speed, but operators still check what they get.
struct TensorType {
  ScalarType dtype;
  Shape sizes;                           ///< A dynamic size has the value that it had at export.
  std::vector<std::string> expressions;  ///< For each size, its formula if it is dynamic, else empty.
  bool isContiguous;
  bool hasTypicalSizes = false;  ///< If so, only the dtype and the number of sizes hold for every run.

  bool hasSameShapeAndDtype(const TensorType& other) const {
    return dtype == other.dtype && sizes == other.sizes && expressions == other.expressions;
  }
};

/// An input, a constant, or an output of one node.
struct Value {
  std::string name;
  std::optional<IValue> constant;
  std::optional<TensorType> type;
};

struct Graph;

struct Node {
  enum class Kind : std::uint8_t {
    Call,      ///< One input for each of the operator's parameters, and one output.
    MakeList,  ///< Any inputs, and one output.
    Unpack,    ///< A list or a tuple, and one output for each element.
    If,        ///< A condition, then the inputs of two blocks.
    While,     ///< The carried values, then any others. The first block is the condition, the second the body.
    Map,       ///< A list of tensors whose rows the block maps, then its other inputs.
    Routine,   ///< Any inputs, and one output.
    Missing,   ///< A call of an operator that does not exist here.
  };

  Kind kind;
  const Operator* op = nullptr;
  std::vector<ValueId> inputs;
  std::vector<ValueId> outputs;
  std::vector<Graph> blocks;
  std::string missingName;
  std::shared_ptr<const Routine> routine;

  /// Whether this calls one of the operators that `names` lists, as "aten::relu" or "aten::add.Tensor".
  bool calls(std::initializer_list<std::string_view> names) const;

  /// The input for a parameter of the operator.
  ValueId& input(std::string_view parameter);
  ValueId input(std::string_view parameter) const;
};

/// Nodes in the order in which they run. Each value is assigned once, though an operator may write into a tensor.
struct Graph {
  ValueId addValue(Value value = {});
  ValueId addConstant(IValue constant);

  /// A node that calls an operator with these inputs, and with defaults for its other parameters.
  Node makeCall(const Operator& op, std::vector<ValueId> inputs, ValueId output);

  /// Null unless the value is a constant.
  const IValue* constant(ValueId id) const { return values[id].constant ? &*values[id].constant : nullptr; }

  bool isConstant(ValueId id, const IValue& expected) const { return constant(id) && *constant(id) == expected; }

  /// How often each value is read, by nodes and as an output.
  std::vector<std::uint32_t> useCounts() const;

  /// Visits the nodes of blocks too.
  void forEachNode(FunctionRef<void(const Node&)> visit) const;

  std::vector<Value> values;
  std::vector<Node> nodes;
  std::vector<ValueId> inputs;
  std::vector<ValueId> outputs;
  /// Whether its outputs may be kept and changed later, as those of a model with state may.
  bool givesOutputsAway = false;
};

/// Redirects reads from some values to others, during one walk over the nodes in order.
class Renaming {
 public:
  void redirect(ValueId from, ValueId to) { targets_[from] = to; }
  void apply(std::vector<ValueId>& ids) const;

 private:
  std::unordered_map<ValueId, ValueId> targets_;
};

}  // namespace tw
