#include "ops/scan.h"

#include "ops/support/rows.h"
#include "ops/support/scalar_math.h"

namespace tw::impl {
namespace {

/// Keeps the running total in double precision, as PyTorch does.
template <typename T, typename Combine>
Tensor scanRows(const Rows& rows, ScalarType dtype, Combine combine) {
  return rows.map<T>(dtype, [&](const T* row, T* results, Index length) {
    using Total = std::conditional_t<std::same_as<T, float>, double, T>;
    Total total = results[0] = row[0];
    for (Index i = 1; i < length; ++i) results[i] = static_cast<T>(total = combine(total, Total(row[i])));
  });
}

template <typename Combine>
Tensor runningTotal(const Tensor& self, Int dim, ScalarType dtype, Combine combine) {
  const Rows rows(castTo(self, dtype), dim);
  return visitWideType(dtype, [&]<typename T>() { return scanRows<T>(rows, dtype, combine); });
}

std::tuple<Tensor, Tensor> runningExtreme(const Tensor& self, Int dim, bool largest) {
  const Rows rows(self, dim);
  const Tensor values = rows.mapped(rows.dtype());
  const Tensor positions = rows.mapped(ScalarType::Long);
  visitRealType(self.dtype(), [&]<typename T>() {
    rows.forEach(values, [&](Index r) {
      const Index length = toIndex(rows.length());
      const T* const row = rows.row<T>(r);
      T* const extremes = values.data<T>() + r * length;
      Int* const places = positions.data<Int>() + r * length;
      for (Index i = 0, best = 0; i < length; ++i) {
        if (isNan(row[i]) || (largest ? row[i] >= row[best] : row[i] <= row[best])) best = i;
        extremes[i] = row[best];
        places[i] = best;
      }
    });
  });
  return {contiguousAs(values, self.dtype()), tw::contiguous(positions)};
}

}  // namespace

Tensor cumsum(const Tensor& self, Int dim, std::optional<ScalarType> dtype) {
  return runningTotal(self, dim, totalTypeOf(self, dtype), std::plus<>());
}

Tensor cumprod(const Tensor& self, Int dim, std::optional<ScalarType> dtype) {
  return runningTotal(self, dim, totalTypeOf(self, dtype), std::multiplies<>());
}

Tensor logcumsumexp(const Tensor& self, Int dim) {
  TW_CHECK(!isIntegral(self.dtype()), "expected a floating-point or complex tensor, but got {}", self);
  const auto combine = [](auto a, auto b) { return logAddExp(a, b); };
  if (isComplex(self.dtype())) return scanRows<Complex>(Rows(self, dim), self.dtype(), combine);
  return scanRows<double>(Rows(self, IntList{dim}, ScalarType::Double), self.dtype(), combine);
}

std::tuple<Tensor, Tensor> cummax(const Tensor& self, Int dim) { return runningExtreme(self, dim, true); }

std::tuple<Tensor, Tensor> cummin(const Tensor& self, Int dim) { return runningExtreme(self, dim, false); }

}  // namespace tw::impl
