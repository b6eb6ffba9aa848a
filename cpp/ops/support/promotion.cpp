#include "ops/support/promotion.h"

namespace tw {
namespace {

void include(ScalarType& common, ScalarType type) {
  common = common == ScalarType::Undefined ? type : promoteTypes(common, type);
}

ScalarType combine(ScalarType stronger, ScalarType weaker) {
  if (stronger == ScalarType::Undefined) return weaker;
  if (weaker == ScalarType::Undefined || categoryOf(weaker) <= categoryOf(stronger)) return stronger;
  return isComplex(weaker) && isFloating(stronger) ? complexTypeOf(stronger) : weaker;
}

}  // namespace

ScalarType resultType(ListRef<const Tensor*> tensors) {
  ScalarType dimensioned = ScalarType::Undefined;
  ScalarType zeroDim = ScalarType::Undefined;
  ScalarType numbers = ScalarType::Undefined;
  for (const Tensor* tensor : tensors) {
    if (!tensor->defined()) continue;
    if (tensor->isWrappedNumber()) {
      include(numbers, tensor->item().defaultType());
    } else {
      include(tensor->dim() > 0 ? dimensioned : zeroDim, tensor->dtype());
    }
  }
  return combine(dimensioned, combine(zeroDim, numbers));
}

ScalarType wideTypeOf(ScalarType type) {
  return visitWideType(type, []<typename T>() { return kScalarTypeOf<T>; });
}

}  // namespace tw
