#include "graph/matrix_uses.h"

#include "ops/support/fusion.h"

namespace tw {

std::optional<MatrixUse> MatrixUse::of(const Graph& graph, const Node& node) {
  const auto equals = [&](std::string_view parameter, const IValue& expected) {
    return graph.isConstant(node.input(parameter), expected);
  };
  if (node.calls({"aten::linear"})) {
    return MatrixUse{node.input("weight"), false, node.input("input"),
                     equals("bias", {}) ? std::nullopt : std::optional(node.input("bias"))};
  }
  if (node.calls({"aten::addmm"}) && equals("beta", 1) && equals("alpha", 1))
    return MatrixUse{node.input("mat2"), true, node.input("mat1"), node.input("self")};
  if (node.calls({"aten::mm", "aten::matmul"})) return MatrixUse{node.inputs[1], true, node.inputs[0]};
  if (node.calls({"aten::embedding"})) return MatrixUse{node.input("weight"), false, node.input("indices"), {}, true};
  return std::nullopt;
}

void appendIdleFusion(Graph& graph, std::vector<ValueId>& inputs, ValueId bias) {
  const Fusion none;
  inputs.insert(inputs.end(), {graph.addConstant({}), bias, graph.addConstant({}), graph.addConstant(none.low),
                               graph.addConstant(none.high), graph.addConstant(none.curve)});
}

}  // namespace tw
