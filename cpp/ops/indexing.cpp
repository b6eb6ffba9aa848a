#include "ops/indexing.h"

#include "ops/reshaping.h"
#include "ops/support/offsets.h"

namespace tw::impl {

Tensor index(const Tensor& self, TensorList indices) { return readSelection(selectAdvanced(self, indices)); }

Tensor index_select(const Tensor& self, Int dim, const Tensor& index) {
  checkDimRange(TensorArg(index, "index", 3), 0, 1);
  const Tensor positions = self.dim() == 0 ? ops::reshape(index, {}) : ops::flatten(index);
  return readSelection(selectSlices(self, dim, {positions, "index", 3}));
}

Tensor gather(const Tensor& self, Int dim, const Tensor& index) {
  return readSelection(selectElements(self, dim, {index, "index", 3}));
}

Tensor embedding(const Tensor& weight, const Tensor& indices, Int /*paddingIndex*/, bool /*scalesGradient*/,
                 bool /*sparse*/) {
  checkDim(TensorArg(weight, "weight", 1), 2);
  return readSelection(selectSlices(weight, 0, {indices, "indices", 2}));
}

Tensor nonzero(const Tensor& self) { return findNonzero(self); }

}  // namespace tw::impl
