#include "ops/reduction.h"

#include <numeric>

#include "kernels/rows.h"
#include "ops/arithmetic.h"
#include "ops/support/pointwise.h"
#include "ops/support/rows.h"

namespace tw::impl {
namespace {

using OptionalDims = std::optional<IntList>;

/// Adds up in the wide type of `dtype`, once the elements have been converted to `dtype`.
Tensor wideSum(const Tensor& self, OptionalDims dims, bool keepdim, ScalarType dtype) {
  const Rows rows(castTo(self, dtype), dims, wideTypeOf(dtype));
  return visitWideType(dtype, [&]<typename T>() {
    return rows.reduce<T>(keepdim, [](const T* row, Index length) {
      if constexpr (std::same_as<T, float>) {
        return static_cast<float>(kernels::sumRow(row, length));
      } else {
        return std::accumulate(row, row + length, T());
      }
    });
  });
}

/// The first position of the largest or the smallest value, or of a NaN.
template <typename T>
Int findExtreme(const T* row, Index length, bool largest) {
  Index best = 0;
  for (Index i = 1; i < length && !isNan(row[best]); ++i) {
    if (!(largest ? row[i] <= row[best] : row[i] >= row[best])) best = i;
  }
  return best;
}

std::tuple<Tensor, Tensor> extremes(const Tensor& self, OptionalDims dims, bool keepdim, bool largest) {
  const Rows rows(self, dims, wideTypeOf(self.dtype()));
  rows.checkNotEmpty();
  const Tensor values = rows.reduced(rows.dtype(), keepdim);
  const Tensor positions = rows.reduced(ScalarType::Long, keepdim);
  visitRealType(self.dtype(), [&]<typename T>() {
    rows.forEach(values, [&](Index i) {
      const Int position = findExtreme(rows.row<T>(i), toIndex(rows.length()), largest);
      positions.data<Int>()[i] = position;
      values.data<T>()[i] = rows.row<T>(i)[position];
    });
  });
  return {castTo(values, self.dtype()), positions};
}

Tensor positionOfExtreme(const Tensor& self, std::optional<Int> dim, bool keepdim, bool largest) {
  TW_CHECK_AS(NotSupported, self.dtype() != ScalarType::Bool, "bool is not supported");
  return std::get<1>(extremes(self, dim ? OptionalDims(IntList(&*dim, 1)) : std::nullopt, keepdim, largest));
}

/// Whether some element's truth is `sought`, or the opposite of that if `sought` is false.
Tensor searchTruths(const Tensor& self, OptionalDims dims, bool keepdim, bool sought) {
  const ScalarType dtype = self.dtype() == ScalarType::Byte ? ScalarType::Byte : ScalarType::Bool;
  const Tensor truths = copyOf(self, ScalarType::Bool);
  if (dims && dims->empty()) return castTo(truths, dtype);
  const Rows rows(truths.view(truths.geometry(), ScalarType::Byte), dims, ScalarType::Byte);
  return castTo(rows.reduce<std::uint8_t>(keepdim,
                                          [&](const std::uint8_t* row, Index length) {
                                            return std::any_of(row, row + length, [&](std::uint8_t truth) {
                                                     return (truth != 0) == sought;
                                                   }) == sought;
                                          }),
                dtype);
}

}  // namespace

Tensor sum(const Tensor& self, OptionalDims dims, bool keepdim, std::optional<ScalarType> dtype) {
  const ScalarType type = dtype.value_or(isIntegral(self.dtype()) ? ScalarType::Long : self.dtype());
  return castTo(wideSum(self, dims, keepdim, type), type);
}

Tensor mean(const Tensor& self, OptionalDims dims, bool keepdim, std::optional<ScalarType> dtype) {
  const ScalarType type = dtype.value_or(self.dtype());
  TW_CHECK(!isIntegral(type), "expected a floating-point or complex dtype, but got {}", type);
  const Tensor total = wideSum(self, dims, keepdim, wideTypeOf(type));
  return castTo(ops::div(total, self.numel() / std::max<Int>(total.numel(), 1)), type);
}

Tensor amax(const Tensor& self, IntList dims, bool keepdim) {
  if (wideTypeOf(self.dtype()) != ScalarType::Float) return std::get<0>(extremes(self, dims, keepdim, true));
  const Rows rows(self, dims, ScalarType::Float);
  rows.checkNotEmpty();
  return castTo(rows.reduce<float>(keepdim, kernels::maxRow), self.dtype());
}

Tensor amin(const Tensor& self, IntList dims, bool keepdim) {
  return std::get<0>(extremes(self, dims, keepdim, false));
}

Tensor max(const Tensor& self) { return ops::amax(self); }

Tensor min(const Tensor& self) { return ops::amin(self); }

std::tuple<Tensor, Tensor> max(const Tensor& self, Int dim, bool keepdim) {
  return extremes(self, IntList{dim}, keepdim, true);
}

std::tuple<Tensor, Tensor> min(const Tensor& self, Int dim, bool keepdim) {
  return extremes(self, IntList{dim}, keepdim, false);
}

Tensor argmax(const Tensor& self, std::optional<Int> dim, bool keepdim) {
  return positionOfExtreme(self, dim, keepdim, true);
}

Tensor argmin(const Tensor& self, std::optional<Int> dim, bool keepdim) {
  return positionOfExtreme(self, dim, keepdim, false);
}

Tensor any(const Tensor& self, OptionalDims dims, bool keepdim) { return searchTruths(self, dims, keepdim, true); }

Tensor all(const Tensor& self, OptionalDims dims, bool keepdim) { return searchTruths(self, dims, keepdim, false); }

}  // namespace tw::impl
