#include "ops/support/promotion.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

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

Scalar fitLimit(const Scalar& limit, Limit side, ScalarType type) {
  if (categoryOf(type) != Category::Integer || itemSizeOf(type) == sizeof(Int)) return limit;
  const auto [least, most] = visitScalarType(type, []<typename T>() -> std::pair<double, double> {
    if constexpr (std::integral<T>) return {std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};
    std::unreachable();
  });
  const double value = std::trunc(limit.toDouble());
  TW_CHECK(side == Limit::Lower ? value <= most : value >= least, "the limit {} is outside the range of {}", value,
           type);
  return static_cast<Int>(std::clamp(value, least, most));
}

}  // namespace tw
