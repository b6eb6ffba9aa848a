#include "ops/sorting.h"

#include <cmath>

#include "kernels/scratch.h"
#include "ops/support/rows.h"

namespace tw::impl {
namespace {

/// A value as an integer that orders the same way, with its position to break ties. One sort then serves every dtype.
using Ranked = std::pair<Int, Index>;

Int rankOf(Int value) { return value; }

Int rankOf(double value) {
  if (std::isnan(value)) return std::numeric_limits<Int>::max();
  const Int magnitude = std::bit_cast<Int>(std::abs(value));
  return value < 0 ? -magnitude : magnitude;
}

void sortFirst(Ranked* ranked, Index count, Index length) {
  // A heap of the best so far rejects most elements with one comparison.
  if (count < length / 16) return void(std::partial_sort(ranked, ranked + count, ranked + length));
  if (count < length) std::nth_element(ranked, ranked + count, ranked + length);
  std::sort(ranked, ranked + count);
}

std::tuple<Tensor, Tensor> firstInOrder(const Tensor& self, Int dim, Int count, bool descending) {
  const Rows rows(self, dim);
  const Tensor values = rows.mapped(rows.dtype(), count);
  const Tensor positions = rows.mapped(ScalarType::Long, count);
  visitRealType(self.dtype(), [&]<typename T>() {
    if (!values.hasValues()) return;
    const Index length = toIndex(rows.length());
    const Index kept = self.dim() == 0 ? 1 : toIndex(count);
    const kernels::Scratch<Ranked> scratch(1, {length});
    Ranked* const ranked = scratch.part();
    for (Index r = 0; r < rows.count(); ++r) {
      const T* const row = rows.row<T>(r);
      for (Index i = 0; i < length; ++i) ranked[i] = {descending ? ~rankOf(row[i]) : rankOf(row[i]), i};
      sortFirst(ranked, kept, length);
      std::transform(ranked, ranked + kept, positions.data<Int>() + r * kept, [](Ranked item) { return item.second; });
      std::transform(ranked, ranked + kept, values.data<T>() + r * kept, [&](Ranked item) { return row[item.second]; });
    }
  });
  return {contiguousAs(values, self.dtype()), tw::contiguous(positions)};
}

}  // namespace

std::tuple<Tensor, Tensor> sort(const Tensor& self, Int dim, bool descending) {
  return firstInOrder(self, dim, sizeOrOne(self, dim), descending);
}

std::tuple<Tensor, Tensor> sort(const Tensor& self, std::optional<bool> /*stable*/, Int dim, bool descending) {
  return sort(self, dim, descending);
}

Tensor argsort(const Tensor& self, Int dim, bool descending) { return std::get<1>(ops::sort(self, dim, descending)); }

std::tuple<Tensor, Tensor> topk(const Tensor& self, Int k, Int dim, bool largest, bool /*sorted*/) {
  TW_CHECK_AS(Range, k >= 0 && k <= sizeOrOne(self, dim),
              "k is {}, but dimension {} of {} has no such number of elements", k, dim, self);
  return firstInOrder(self, dim, k, largest);
}

}  // namespace tw::impl
