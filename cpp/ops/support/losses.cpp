#include "ops/support/losses.h"

#include "ops/conversion.h"
#include "ops/reduction.h"
#include "ops/support/promotion.h"

namespace tw {

LossReduction lossReduction(Int reduction) {
  TW_CHECK(reduction >= 0 && reduction <= 2, "expected 'reduction' to be 0 (none), 1 (mean) or 2 (sum), but got {}",
           reduction);
  return static_cast<LossReduction>(reduction);
}

Tensor reduceLosses(const Tensor& losses, Int reduction, std::optional<ScalarType> dtype) {
  Tensor result = losses;
  if (lossReduction(reduction) != LossReduction::None)
    result = lossReduction(reduction) == LossReduction::Mean ? ops::mean(losses) : ops::sum(losses);
  return dtype ? ops::to(result, *dtype) : result;
}

Tensor widened(const Tensor& tensor) {
  return tensor.defined() && isFloating(tensor.dtype()) ? ops::to(tensor, wideTypeOf(tensor.dtype())) : tensor;
}

}  // namespace tw
