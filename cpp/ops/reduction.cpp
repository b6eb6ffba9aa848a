#include "ops/reduction.h"

#include <numeric>

#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/elementary.h"
#include "ops/reshaping.h"
#include "ops/support/pointwise.h"
#include "ops/support/slab.h"

namespace tw::impl {
namespace {

using kernels::Fold;

/// Adds up in the wide type of `dtype`, once the elements have been converted to `dtype`.
Tensor wideSum(const Tensor& self, OptionalDims dims, bool keepdim, ScalarType dtype) {
  const Tensor terms = castTo(self, dtype);
  return visitWideType(dtype, [&]<typename T>() {
    if constexpr (std::same_as<T, float>) {
      return FloatSlab(terms, dims, keepdim).fold(Fold::Sum);
    } else {
      return Rows(terms, dims, kScalarTypeOf<T>).reduce<T>(keepdim, [](const T* row, Index length) {
        return std::accumulate(row, row + length, T());
      });
    }
  });
}

Tensor product(const Tensor& self, OptionalDims dims, bool keepdim, std::optional<ScalarType> dtype) {
  const ScalarType type = totalTypeOf(self, dtype);
  const Rows rows(castTo(self, type), dims, wideTypeOf(type));
  const Tensor products = visitWideType(type, [&]<typename T>() {
    return rows.reduce<T>(keepdim, [](const T* row, Index length) {
      return std::accumulate(row, row + length, T(1), std::multiplies<>());
    });
  });
  return castTo(products, type);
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

std::tuple<Tensor, Tensor> extremes(const Tensor& self, OptionalDims dims, bool keepdim, bool largest,
                                    bool needsPositions = true) {
  checkReducible(self, dims);
  Tensor values;
  Tensor positions;
  visitRealType(self.dtype(), [&]<typename T>() {
    if constexpr (std::same_as<T, float>) {
      const FloatSlab slab(needsPositions && !dims ? tw::contiguous(self) : self, dims, keepdim);
      values = slab.fold(largest ? Fold::Max : Fold::Min);
      if (needsPositions) positions = slab.positionsOf(values);
    } else {
      const Rows rows(self, dims, kScalarTypeOf<T>);
      values = rows.reduced(rows.dtype(), keepdim);
      positions = rows.reduced(ScalarType::Long, keepdim);
      if (!values.hasValues()) return;
      rows.forEach(values, [from = rows.row<T>(0), best = values.data<T>(), at = positions.data<Int>(),
                            length = toIndex(rows.length()), largest](Index i) {
        at[i] = findExtreme(from + i * length, length, largest);
        best[i] = from[i * length + toIndex(at[i])];
      });
    }
  });
  return {castTo(values, self.dtype()), positions};
}

Tensor positionOfExtreme(const Tensor& self, std::optional<Int> dim, bool keepdim, bool largest) {
  TW_CHECK_AS(NotSupported, self.dtype() != ScalarType::Bool, "bool is not supported");
  return std::get<1>(extremes(self, asDims(dim), keepdim, largest));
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
  const ScalarType type = totalTypeOf(self, dtype);
  return castTo(wideSum(self, dims, keepdim, type), type);
}

Tensor mean(const Tensor& self, OptionalDims dims, bool keepdim, std::optional<ScalarType> dtype) {
  const ScalarType type = dtype.value_or(self.dtype());
  TW_CHECK(!isIntegral(type), "expected a floating-point or complex dtype, but got {}", type);
  const Tensor total = wideSum(self, dims, keepdim, wideTypeOf(type));
  return castTo(ops::div(total, reducedLength(self, dims)), type);
}

Tensor sum_to_size(const Tensor& self, IntList sizes) {
  TW_CHECK(IntList(broadcastSizes(sizes, self.sizes())) == self.sizes(), "the shape {} does not broadcast to {}", sizes,
           self.sizes());
  const Int added = self.dim() - std::ssize(sizes);
  Shape dims;
  for (Int dim = 0; dim < self.dim(); ++dim) {
    if (dim < added || sizes[dim - added] != self.size(dim)) dims.push_back(dim);
  }
  return dims.empty() && !sizes.empty() ? self : ops::reshape(ops::sum(self, IntList(dims)), sizes);
}

Tensor nansum(const Tensor& self, OptionalDims dims, bool keepdim, std::optional<ScalarType> dtype) {
  return ops::sum(ops::masked_fill(self, ops::isnan(self), 0), dims, keepdim, dtype);
}

Tensor nanmean(const Tensor& self, OptionalDims dims, bool keepdim, std::optional<ScalarType> dtype) {
  TW_CHECK(!isIntegral(self.dtype()) && !isIntegral(dtype.value_or(self.dtype())),
           "expected a floating-point or complex dtype, but got {}", isIntegral(self.dtype()) ? self.dtype() : *dtype);
  return ops::div(ops::nansum(self, dims, keepdim, dtype), ops::sum(ops::eq(self, self), dims, keepdim));
}

Tensor prod(const Tensor& self, std::optional<ScalarType> dtype) { return product(self, {}, false, dtype); }

Tensor prod(const Tensor& self, Int dim, bool keepdim, std::optional<ScalarType> dtype) {
  return product(self, IntList{dim}, keepdim, dtype);
}

Tensor logsumexp(const Tensor& self, IntList dims, bool keepdim) {
  const ScalarType dtype = floatingTypeOf(self.dtype());
  const Tensor values = castTo(self, wideTypeOf(dtype));
  if (self.numel() == 0) return castTo(ops::log(ops::sum(values, dims, keepdim)), dtype);
  const Tensor largest = ops::amax(castTo(values, realTypeOf(values.dtype())), dims, true);
  const Tensor shift = ops::masked_fill(largest, ops::isinf(largest), 0);
  const Tensor total = ops::sum(ops::exp(ops::sub(values, shift)), dims, keepdim);
  return castTo(ops::add(ops::log(total), ops::reshape(shift, total.sizes())), dtype);
}

Tensor count_nonzero(const Tensor& self, IntList dims) { return ops::sum(castTo(self, ScalarType::Bool), dims); }

Tensor count_nonzero(const Tensor& self, std::optional<Int> dim) {
  return count_nonzero(self, asDims(dim).value_or(IntList()));
}

Tensor hash_tensor(const Tensor& self, IntList dims, bool keepdim, Int mode) {
  TW_CHECK(mode == 0, "the only mode is 0, but got {}", mode);
  TW_CHECK_AS(NotSupported, !isComplex(self.dtype()), "{} is not supported", self.dtype());
  checkReducible(self, dims);
  const Tensor words = castTo(self, isFloating(self.dtype()) ? ScalarType::Double : ScalarType::Long);
  using Word = std::uint64_t;
  return Rows(words.view(words.geometry(), ScalarType::UInt64), dims, ScalarType::UInt64)
      .reduce<Word>(keepdim, [](const Word* row, Index length) {
        return std::accumulate(row, row + length, Word{}, std::bit_xor<>());
      });
}

Tensor amax(const Tensor& self, IntList dims, bool keepdim) {
  return std::get<0>(extremes(self, dims, keepdim, true, false));
}

Tensor amin(const Tensor& self, IntList dims, bool keepdim) {
  return std::get<0>(extremes(self, dims, keepdim, false, false));
}

std::tuple<Tensor, Tensor> aminmax(const Tensor& self, std::optional<Int> dim, bool keepdim) {
  const IntList dims = asDims(dim).value_or(IntList());
  return {ops::amin(self, dims, keepdim), ops::amax(self, dims, keepdim)};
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
