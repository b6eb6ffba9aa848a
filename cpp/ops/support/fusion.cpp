#include "ops/support/fusion.h"

#include "core/tensor_arg.h"
#include "ops/support/copy.h"

namespace tw {

kernels::Epilogue Fusion::prepare(const Tensor& output, Int columns, MemoryFormat format) {
  TW_CHECK(curve >= 0 && curve < kernels::kCurveCount, "{} is no activation", curve);
  if (scale.defined()) checkNumel(TensorArg(scale, "scale", 0), columns);
  if (bias.defined()) checkNumel(TensorArg(bias, "bias", 0), columns);
  scale = contiguous(scale);
  bias = contiguous(bias);
  if (residual.defined()) {
    if (residual.sizes() != output.sizes()) residual = broadcastTo(residual, output.sizes());
    residual = contiguousAs(residual, residual.dtype(), format);
  }
  return {scale.optionalData<float>(), bias.optionalData<float>(), residual.optionalData<float>(),
          static_cast<float>(low),     static_cast<float>(high),   static_cast<kernels::Curve>(curve)};
}

}  // namespace tw
