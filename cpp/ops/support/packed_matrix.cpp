#include "ops/support/packed_matrix.h"

#include "core/tensor_arg.h"
#include "ops/creation.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"
#include "ops/support/packing.h"

namespace tw {
namespace {

using kernels::kPanelWidth;

Tensor packRows(const Tensor& rows) { return ops::squeeze(packMatrices(ops::unsqueeze(rows, 0)), 0); }

}  // namespace

PackedMatrix PackedMatrix::pack(Tensor matrix) {
  const bool isUnshared = matrix.isUnshared();
  const Int outputs = matrix.size(0);
  const Int fullRows = outputs - outputs % kPanelWidth;
  const Tensor lastPanel = packRows(ops::slice(matrix, 0, fullRows));
  matrix = ops::slice(matrix, 0, 0, fullRows);
  if (!isUnshared || !matrix.isContiguous() || !matrix.hasValues()) return {packRows(matrix), lastPanel, outputs};
  kernels::packPanelsInPlace(matrix.data<float>(), toIndex(matrix.size(1)), 1, toIndex(fullRows));
  return {ops::view(matrix, {-1, matrix.size(1), kPanelWidth}), lastPanel, outputs};
}

void PackedMatrix::check() const {
  const bool fits = outputs >= 0 && fullPanels.dim() == 3 && fullPanels.isContiguous() && lastPanel.isContiguous() &&
                    fullPanels.sizes() == IntList{outputs / kPanelWidth, depth(), kPanelWidth} &&
                    lastPanel.sizes() == IntList{outputs % kPanelWidth == 0 ? 0 : 1, depth(), kPanelWidth};
  TW_CHECK(fits, "{} and {} are not the panels of {} outputs", fullPanels, lastPanel, outputs);
}

kernels::Panels PackedMatrix::panels() const {
  return {.data = fullPanels.data<float>(), .depth = toIndex(depth()), .partial = lastPanel.data<float>()};
}

Tensor lookUpRows(const Tensor& indices, Int rows, Int depth, FunctionRef<void(Index, float*)> readRow) {
  checkDtype({indices, "indices", 2}, {ScalarType::Long, ScalarType::Int});
  Shape sizes(indices.sizes());
  sizes.push_back(depth);
  Tensor result = Tensor::empty(sizes, ScalarType::Float);
  if (!indices.hasValues() || result.isMeta()) return result;
  const Tensor positions = contiguousAs(indices, ScalarType::Long);
  auto* to = result.data<float>();
  for (const Int index : std::span(positions.data<Int>(), positions.numel())) {
    TW_CHECK_AS(Range, index >= 0 && index < rows, "index {} is out of range for {} rows", index, rows);
    readRow(toIndex(index), to);
    to += depth;
  }
  return result;
}

Tensor PackedMatrix::lookUp(const Tensor& indices) const {
  const Index count = toIndex(depth());
  return lookUpRows(indices, outputs, count, [&](Index row, float* values) {
    const Int panel = row / kPanelWidth;
    const float* const from = (panel < fullPanels.size(0) ? fullPanels.data<float>() + panel * fullPanels.stride(0)
                                                          : lastPanel.data<float>()) +
                              row % kPanelWidth;
    for (Index i = 0; i < count; ++i) values[i] = from[i * kPanelWidth];
  });
}

Tensor PackedMatrix::unpack() const { return lookUp(ops::arange(outputs)); }

}  // namespace tw
