#include "ops/support/integers.h"

#include "ops/support/copy.h"

namespace tw {

Tensor readableIntegers(const TensorArg& arg) {
  checkDtype(arg, {ScalarType::Int, ScalarType::Long});
  Tensor dense = contiguousAs(*arg, ScalarType::Long);
  TW_CHECK_AS(NotSupported, !dense.isMeta(), "the values of {} are needed, and the meta device has none", arg);
  return dense;
}

Shape integersOf(const TensorArg& arg) {
  const Tensor dense = readableIntegers(arg);
  return IntList(dense.data<Int>(), dense.numel());
}

}  // namespace tw
