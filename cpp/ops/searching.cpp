#include "ops/searching.h"

#include "core/tensor_arg.h"
#include "kernels/parallel.h"
#include "ops/arithmetic.h"
#include "ops/calculus.h"
#include "ops/comparison.h"
#include "ops/creation.h"
#include "ops/indexing.h"
#include "ops/joining.h"
#include "ops/logic.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/scan.h"
#include "ops/slicing.h"
#include "ops/sorting.h"
#include "ops/support/copy.h"
#include "ops/support/ordering.h"

namespace tw::impl {
namespace {

/// The distinct values, the position of each of the input's among them, and their counts.
using Groups = std::tuple<Tensor, Tensor, Tensor>;

/// A binary search that stays within bounds even if the row is not sorted.
template <typename T>
Index insertionPoint(const T* row, Index length, T value, bool right) {
  Index low = 0;
  while (low < length) {
    const Index middle = low + (length - low) / 2;
    const bool goesBefore = right ? row[middle] > value : row[middle] >= value;
    length = goesBefore ? middle : length;
    low = goesBefore ? low : middle + 1;
  }
  return low;
}

Tensor noPositions() { return Tensor::empty({0}, ScalarType::Long); }

/// Groups the slices along a dimension: all equal ones with `sorts`, else only neighbours.
Groups groupSlices(const Tensor& self, Int dim, bool sorts) {
  TW_CHECK_AS(NotSupported, !isComplex(self.dtype()), "{} is not supported", self.dtype());
  const Int count = self.size(dim);
  TW_CHECK(std::ranges::count(self.sizes(), 0) == (count == 0 ? 1 : 0), "the slices along dimension {} of {} are empty",
           dim, self);
  if (count == 0) return {copyOf(self), noPositions(), noPositions()};
  Tensor rows = ops::reshape(ops::movedim(self, IntList{dim}, IntList{0}), {count, -1});
  const Tensor order = sorts ? orderOfRows(rows) : ops::arange(count);
  if (sorts) rows = ops::index_select(rows, 0, order);
  const Tensor changes = ops::any(ops::ne(ops::slice(rows, 0, 1), ops::slice(rows, 0, 0, -1)), Int{1});
  const Tensor startsGroup = ops::cat({ops::ones({1}, ScalarType::Bool), changes});
  const Tensor starts = ops::flatten(ops::nonzero(startsGroup));
  const Tensor groups = ops::sub(ops::cumsum(startsGroup, 0), 1);
  return {ops::index_select(self, dim, ops::index_select(order, 0, starts)),
          sorts ? ops::index_select(groups, 0, ops::argsort(order)) : groups,
          ops::diff(starts, 1, 0, {}, ops::full({1}, count))};
}

Groups groupElements(const Tensor& self, bool sorts, bool returnsInverse, bool returnsCounts) {
  const auto [values, inverse, counts] = groupSlices(ops::flatten(self), 0, sorts);
  return {values, returnsInverse ? ops::reshape(inverse, self.sizes()) : noPositions(),
          returnsCounts ? counts : noPositions()};
}

}  // namespace

Tensor searchsorted(const Tensor& sequence, const Tensor& self, bool outInt32, bool right,
                    std::optional<std::string_view> side, const Tensor& sorter) {
  TW_CHECK(!side || side == "right" || side == "left", "expected 'side' to be 'left' or 'right', but got '{}'", *side);
  TW_CHECK(!right || side != "left", "'side' is 'left', though 'right' is set");
  checkDimRange(TensorArg(sequence, "sorted_sequence", 1), 1, kMaxDimensions);
  const Int length = sequence.size(-1);
  TW_CHECK(sequence.dim() == 1 || IntList(withSize(self.sizes(), -1, length)) == sequence.sizes(),
           "the shapes {} and {} may differ only in their last dimension", sequence.sizes(), self.sizes());
  if (sorter.defined()) {
    checkDtype({sorter, "sorter", 6}, {ScalarType::Long});
    checkSize(TensorArg(sorter, "sorter", 6), sequence.sizes());
  }
  const ScalarType common = resultType(sequence, self);
  const Tensor rows = contiguousWide(castTo(sorter.defined() ? ops::gather(sequence, -1, sorter) : sequence, common));
  const Tensor values = contiguousWide(castTo(self, common));
  const Tensor positions = Tensor::empty(self.sizes(), ScalarType::Long);
  const bool goesRight = right || side == "right";
  visitRealType(common, [&]<typename T>() {
    if (!positions.hasValues()) return;
    const Index perRow = toIndex(sequence.dim() == 1 ? self.numel() : self.size(-1));
    kernels::parallelFor(toIndex(self.numel()), 50, [&](Index begin, Index end, int) {
      const T* const sorted = rows.data<T>();
      const T* const sought = values.data<T>();
      Int* const found = positions.data<Int>();
      for (Index i = begin; i < end; ++i)
        found[i] = insertionPoint(sorted + i / perRow * toIndex(length), toIndex(length), sought[i], goesRight);
    });
  });
  return castTo(positions, outInt32 ? ScalarType::Int : ScalarType::Long);
}

Tensor bucketize(const Tensor& self, const Tensor& boundaries, bool outInt32, bool right) {
  checkDim(TensorArg(boundaries, "boundaries", 2), 1);
  return ops::searchsorted(boundaries, self, outInt32, right);
}

Tensor isin(const Tensor& elements, const Tensor& candidates, bool /*assumeUnique*/, bool invert) {
  if (candidates.numel() == 0) return ops::full(elements.sizes(), invert, ScalarType::Bool);
  const ScalarType common = resultType(elements, candidates);
  const Tensor sought = castTo(elements, common);
  const Tensor sorted = ops::msort(ops::flatten(castTo(candidates, common)));
  // NaN would mislead the search, and equals nothing.
  const Tensor ordered = isFloating(common)
                             ? ops::masked_fill(sorted, ops::isnan(sorted), std::numeric_limits<double>::infinity())
                             : sorted;
  const Tensor positions = ops::clamp_max(ops::searchsorted(ordered, ops::flatten(sought)), sorted.numel() - 1);
  const Tensor nearest = ops::reshape(ops::index_select(sorted, 0, positions), elements.sizes());
  return invert ? ops::ne(nearest, sought) : ops::eq(nearest, sought);
}

Groups internal_unique2(const Tensor& self, bool /*sorted*/, bool returnsInverse, bool returnsCounts) {
  return groupElements(self, true, returnsInverse, returnsCounts);
}

std::tuple<Tensor, Tensor> internal_unique(const Tensor& self, bool /*sorted*/, bool returnsInverse) {
  const auto [values, inverse, counts] = groupElements(self, true, returnsInverse, false);
  return {values, inverse};
}

Groups unique_dim(const Tensor& self, Int dim, bool /*sorted*/, bool /*returnsInverse*/, bool /*returnsCounts*/) {
  return groupSlices(self, dim, true);
}

Groups unique_consecutive(const Tensor& self, bool returnsInverse, bool returnsCounts, std::optional<Int> dim) {
  if (!dim || (dim == 0 && self.dim() == 1)) return groupElements(self, false, returnsInverse, returnsCounts);
  return groupSlices(self, *dim, false);
}

Groups unique_dim_consecutive(const Tensor& self, Int dim, bool /*returnsInverse*/, bool /*returnsCounts*/) {
  return groupSlices(self, dim, false);
}

}  // namespace tw::impl
