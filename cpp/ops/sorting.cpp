#include "ops/sorting.h"

#include "ops/support/ordering.h"
#include "ops/support/shapes.h"

namespace tw::impl {

std::tuple<Tensor, Tensor> sort(const Tensor& self, Int dim, bool descending) {
  return firstInOrder(self, dim, sizeOrOne(self, dim), descending);
}

std::tuple<Tensor, Tensor> sort(const Tensor& self, std::optional<bool> /*stable*/, Int dim, bool descending) {
  return sort(self, dim, descending);
}

Tensor argsort(const Tensor& self, Int dim, bool descending) { return std::get<1>(ops::sort(self, dim, descending)); }

Tensor argsort(const Tensor& self, bool /*stable*/, Int dim, bool descending) { return argsort(self, dim, descending); }

Tensor msort(const Tensor& self) { return std::get<0>(ops::sort(self, 0)); }

std::tuple<Tensor, Tensor> topk(const Tensor& self, Int k, Int dim, bool largest, bool /*sorted*/) {
  TW_CHECK_AS(Range, k >= 0 && k <= sizeOrOne(self, dim),
              "k is {}, but dimension {} of {} has no such number of elements", k, dim, self);
  return firstInOrder(self, dim, k, largest);
}

}  // namespace tw::impl
