#include "ops/scan.h"

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/joining.h"
#include "ops/logic.h"
#include "ops/slicing.h"
#include "ops/support/rows.h"

namespace tw::impl {

Tensor cumsum(const Tensor& self, Int dim, std::optional<ScalarType> dtype) {
  const ScalarType type = dtype.value_or(isIntegral(self.dtype()) ? ScalarType::Long : self.dtype());
  const Rows rows(castTo(self, type), dim);
  return visitWideType(type, [&]<typename T>() {
    return rows.map<T>(type, [](const T* row, T* sums, Index length) {
      std::conditional_t<std::same_as<T, float>, double, T> total{};
      for (Index i = 0; i < length; ++i) sums[i] = static_cast<T>(total += row[i]);
    });
  });
}

Tensor diff(const Tensor& self, Int n, Int dim, const Tensor& prepend, const Tensor& append) {
  checkDimRange(TensorArg(self, "self", 0), 1, kMaxDimensions);
  TW_CHECK(n >= 0, "the order must not be negative, but got {}", n);
  if (n == 0) return copyOf(self);
  std::vector<Tensor> parts{prepend, self, append};
  std::erase_if(parts, [](const Tensor& part) { return !part.defined(); });
  Tensor result = ops::cat(parts, dim);
  for (Int round = 0; round < n && result.size(dim) > 0; ++round) {
    const Tensor later = ops::slice(result, dim, 1);
    const Tensor earlier = ops::slice(result, dim, 0, -1);
    result = result.dtype() == ScalarType::Bool ? ops::logical_xor(later, earlier) : ops::sub(later, earlier);
  }
  return result;
}

}  // namespace tw::impl
