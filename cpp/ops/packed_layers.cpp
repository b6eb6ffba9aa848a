#include "ops/packed_layers.h"

#include "ops/support/copy.h"
#include "ops/support/fusion.h"
#include "ops/support/packed_matrix.h"

namespace tw::impl {

Tensor packed_linear(const Tensor& input, const Tensor& fullPanels, const Tensor& lastPanel, Int outputs,
                     const Tensor& scale, const Tensor& bias, const Tensor& residual, double low, double high,
                     Int curve) {
  const PackedMatrix weight{fullPanels, lastPanel, outputs};
  weight.check();
  const Int depth = weight.depth();
  TW_CHECK(input.size(-1) == depth, "expected an input with {} features, but got {}", depth, input);
  Tensor output = Tensor::empty(withSize(input.sizes(), -1, outputs), ScalarType::Float);
  if (!output.hasValues()) return output;
  const Tensor rows = tw::contiguous(input);
  Fusion fusion{scale, bias, residual, low, high, curve};
  kernels::multiplyPacked({rows.data<float>(), toIndex(depth), toIndex(depth)}, weight.panels(),
                          {output.data<float>(), toIndex(outputs), toIndex(output.numel()) / toIndex(outputs),
                           toIndex(outputs), fusion.prepare(output, outputs, MemoryFormat::Contiguous)});
  return output;
}

Tensor packed_embedding(const Tensor& indices, const Tensor& fullPanels, const Tensor& lastPanel, Int outputs) {
  const PackedMatrix weight{fullPanels, lastPanel, outputs};
  weight.check();
  return weight.lookUp(indices);
}

}  // namespace tw::impl
