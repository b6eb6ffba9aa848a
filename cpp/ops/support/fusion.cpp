#include "ops/support/fusion.h"

#include "ops/arithmetic.h"
#include "ops/support/copy.h"

namespace tw {

kernels::Epilogue Fusion::prepare(const Tensor& output, Int columns, MemoryFormat format) {
  TW_CHECK(curve >= 0 && curve < kernels::kCurveCount, "{} is no activation", curve);
  for (Tensor* const values : {&scale, &bias}) {
    if (!values->defined()) continue;
    TW_CHECK(values->numel() == columns, "expected a factor or a term for each of {} columns, but got {}", columns,
             *values);
    if (!values->isContiguous()) *values = contiguous(*values);
  }
  if (residual.defined()) {
    if (residual.sizes() != output.sizes()) residual = broadcastTo(residual, output.sizes());
    residual = contiguousAs(residual, residual.dtype(), format);
  }
  return {scale.optionalData<float>(), bias.optionalData<float>(), residual.optionalData<float>(),
          static_cast<float>(low),     static_cast<float>(high),   static_cast<kernels::Curve>(curve)};
}

bool Fusion::widens(IntList outputSizes) const {
  return residual.defined() && residual.sizes() != outputSizes &&
         IntList(broadcastSizes(residual.sizes(), outputSizes)) != outputSizes;
}

Tensor Fusion::finish(const Tensor& output) const {
  TW_CHECK(curve >= 0 && curve < kernels::kCurveCount, "{} is no activation", curve);
  Tensor sum = contiguous(ops::add(output, residual, 1));
  if (!sum.hasValues()) return sum;
  const std::span values(sum.data<float>(), toIndex(sum.numel()));
  for (float& value : values) value = std::min(std::max(value, static_cast<float>(low)), static_cast<float>(high));
  kernels::applyCurve(static_cast<kernels::Curve>(curve), values.data(), values.data(), toIndex(sum.numel()));
  return sum;
}

}  // namespace tw
