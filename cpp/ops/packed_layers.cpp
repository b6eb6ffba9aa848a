#include "ops/packed_layers.h"

#include "ops/support/copy.h"
#include "ops/support/fusion.h"
#include "ops/support/narrow_matrix.h"
#include "ops/support/packed_matrix.h"

namespace tw::impl {
namespace {

Tensor applyLinear(const Tensor& input, Int depth, Int outputs, Fusion fusion,
                   FunctionRef<void(const float*, const kernels::ProductOutput&)> multiply) {
  TW_CHECK(input.size(-1) == depth, "expected an input with {} features, but got {}", depth, input);
  Tensor output = Tensor::empty(withSize(input.sizes(), -1, outputs), ScalarType::Float);
  if (fusion.widens(output.sizes()))
    return fusion.finish(applyLinear(input, depth, outputs, {fusion.scale, fusion.bias}, multiply));
  if (!output.hasValues()) return output;
  const Tensor rows = tw::contiguous(input);
  multiply(rows.data<float>(), {output.data<float>(), toIndex(outputs), toIndex(output.numel()) / toIndex(outputs),
                                toIndex(outputs), fusion.prepare(output, outputs, MemoryFormat::Contiguous)});
  return output;
}

}  // namespace

Tensor packed_linear(const Tensor& input, const Tensor& fullPanels, const Tensor& lastPanel, Int outputs,
                     const Tensor& scale, const Tensor& bias, const Tensor& residual, double low, double high,
                     Int curve) {
  const PackedMatrix weight{fullPanels, lastPanel, outputs};
  weight.check();
  const Index depth = toIndex(weight.depth());
  return applyLinear(input, depth, outputs, {scale, bias, residual, low, high, curve},
                     [&](const float* rows, const kernels::ProductOutput& output) {
                       kernels::multiplyRows(rows, weight.panels(), output);
                     });
}

Tensor packed_embedding(const Tensor& indices, const Tensor& fullPanels, const Tensor& lastPanel, Int outputs) {
  const PackedMatrix weight{fullPanels, lastPanel, outputs};
  weight.check();
  return weight.lookUp(indices);
}

Tensor narrow_linear(const Tensor& input, const Tensor& words, Int format, Int outputs, Int depth,
                     const Tensor& columns, const Tensor& scale, const Tensor& bias, const Tensor& residual, double low,
                     double high, Int curve) {
  const kernels::NarrowPanels panels = NarrowMatrix{words, format, outputs, depth, columns}.checkedPanels();
  return applyLinear(
      input, depth, outputs, {scale, bias, residual, low, high, curve},
      [&](const float* rows, const kernels::ProductOutput& output) { kernels::multiplyNarrow(rows, panels, output); });
}

Tensor narrow_embedding(const Tensor& indices, const Tensor& words, Int format, Int outputs, Int depth,
                        const Tensor& columns) {
  return NarrowMatrix{words, format, outputs, depth, columns}.lookUp(indices);
}

}  // namespace tw::impl
