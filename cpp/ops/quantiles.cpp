#include "ops/quantiles.h"

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/creation.h"
#include "ops/elementary.h"
#include "ops/indexing.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/sorting.h"
#include "ops/support/rows.h"
#include "ops/support/scalar_math.h"

namespace tw::impl {
namespace {

/// The element at one rank in each sorted row, and where it was. `rankIn(const T* row, Index length)` chooses it.
template <typename RankIn>
std::tuple<Tensor, Tensor> pickByRank(const Tensor& self, Int dim, bool keepdim, RankIn rankIn) {
  checkReducible(self, IntList{dim});
  const auto [sorted, order] = ops::sort(self, dim);
  const Rows rows(sorted, dim);
  const Tensor ranks = visitRealType(self.dtype(), [&]<typename T>() {
    return rows.reduce<T>(true, [&](const T* row, Index length) -> Int { return rankIn(row, length); });
  });
  const auto pick = [&](const Tensor& from) {
    const Tensor picked = ops::gather(from, dim, ranks);
    return keepdim ? picked : ops::squeeze(picked, dim);
  };
  return {pick(sorted), pick(order)};
}

std::tuple<Tensor, Tensor> medianAlong(const Tensor& self, Int dim, bool keepdim, bool skipsNan) {
  return pickByRank(self, dim, keepdim, [=](const auto* row, Index length) {
    Index numbers = length;
    while (numbers > 0 && isNan(row[numbers - 1])) --numbers;
    if (numbers < length && !skipsNan) return numbers;
    return ((numbers == 0 ? length : numbers) - 1) / 2;
  });
}

Tensor medianOfAll(const Tensor& self, bool skipsNan) {
  if (self.numel() == 0) return castTo(ops::scalar_tensor(kNan), self.dtype());
  return std::get<0>(medianAlong(ops::flatten(self), 0, false, skipsNan));
}

/// The values at fractional ranks along the last dimension.
Tensor valuesAt(const Tensor& sorted, const Tensor& ranks, std::string_view interpolation) {
  const auto at = [&](const Tensor& whole) { return ops::gather(sorted, -1, castTo(whole, ScalarType::Long)); };
  const Tensor below = ops::floor(ranks);
  const Tensor above = ops::ceil(ranks);
  if (interpolation == "lower") return at(below);
  if (interpolation == "higher") return at(above);
  if (interpolation == "nearest") return at(ops::round(ranks));
  if (interpolation == "midpoint") return ops::lerp(at(below), at(above), 0.5);
  TW_CHECK(interpolation == "linear", "'{}' is not 'linear', 'lower', 'higher', 'midpoint' or 'nearest'",
           interpolation);
  return ops::lerp(at(below), at(above), castTo(ops::sub(ranks, below), sorted.dtype()));
}

Tensor quantiles(const Tensor& self, const Tensor& q, std::optional<Int> dim, bool keepdim,
                 std::string_view interpolation, bool skipsNan) {
  checkDtype({self, "self", 0}, {ScalarType::Float, ScalarType::Double});
  checkDimRange(TensorArg(q, "q", 2), 0, 1);
  if (!q.isWrappedNumber()) checkSameDtype({q, "q", 2}, {self, "self", 0});
  TW_CHECK(self.numel() > 0, "an empty tensor has no quantiles");
  TW_CHECK(self.isMeta() || ops::equal(q, ops::clamp(q, Scalar(0), Scalar(1))), "'q' must lie between 0 and 1");

  const Rows rows(self, asDims(dim), self.dtype());
  const Tensor sorted = std::get<0>(ops::sort(ops::view(rows.values(), {rows.count(), rows.length()})));
  // Ranks are rounded as PyTorch rounds them, for as long as the dtype can hold every position.
  const ScalarType rankType = rows.length() <= 1 << 24 ? self.dtype() : ScalarType::Double;
  const Tensor numbers = ops::sum(ops::eq(sorted, sorted), IntList{1}, true, rankType);
  Tensor ranks = ops::mul(ops::clamp_min(ops::sub(numbers, 1), 0), castTo(q, rankType));
  // NaN is sorted last.
  if (!skipsNan) ranks = ops::masked_fill(ranks, ops::lt(numbers, rows.length()), rows.length() - 1);

  Shape sizes(q.sizes());
  for (const Int size : reducedSizes(self.sizes(), reducedDims(asDims(dim), self.dim()), keepdim))
    sizes.push_back(size);
  return ops::reshape(ops::t(valuesAt(sorted, ranks, interpolation)), sizes);
}

}  // namespace

std::tuple<Tensor, Tensor> kthvalue(const Tensor& self, Int k, Int dim, bool keepdim) {
  const Int length = reducedLength(self, IntList{dim});
  TW_CHECK_AS(Range, k >= 1 && k <= length, "k is {}, but dimension {} of {} has {} elements", k, dim, self, length);
  return pickByRank(self, dim, keepdim, [=](const auto*, Index) { return k - 1; });
}

Tensor median(const Tensor& self) { return medianOfAll(self, false); }

std::tuple<Tensor, Tensor> median(const Tensor& self, Int dim, bool keepdim) {
  return medianAlong(self, dim, keepdim, false);
}

Tensor nanmedian(const Tensor& self) { return medianOfAll(self, true); }

std::tuple<Tensor, Tensor> nanmedian(const Tensor& self, Int dim, bool keepdim) {
  return medianAlong(self, dim, keepdim, true);
}

std::tuple<Tensor, Tensor> mode(const Tensor& self, Int dim, bool keepdim) {
  return pickByRank(self, dim, keepdim, [](const auto* row, Index length) {
    Index best = 0;
    for (Index i = 1, run = 1, longest = 1; i < length; ++i) {
      run = row[i] == row[i - 1] ? run + 1 : 1;
      if (run <= longest) continue;
      longest = run;
      best = i;
    }
    return best;
  });
}

Tensor quantile(const Tensor& self, const Tensor& q, std::optional<Int> dim, bool keepdim,
                std::string_view interpolation) {
  return quantiles(self, q, dim, keepdim, interpolation, false);
}

Tensor nanquantile(const Tensor& self, const Tensor& q, std::optional<Int> dim, bool keepdim,
                   std::string_view interpolation) {
  return quantiles(self, q, dim, keepdim, interpolation, true);
}

}  // namespace tw::impl
