#include "ops/segments.h"

#include "core/tensor_arg.h"
#include "ops/creation.h"
#include "ops/joining.h"
#include "ops/scan.h"
#include "ops/support/offsets.h"
#include "ops/support/scalar_math.h"

namespace tw::impl {
namespace {

struct Reduction {
  Combine kind;
  double identity;
  double (*combine)(double total, double x);
};

constexpr Reduction kReductions[] = {
    {Combine::Sum, 0, [](double total, double x) { return total + x; }},
    {Combine::Product, 1, [](double total, double x) { return total * x; }},
    {Combine::Largest, -kInfinity, [](double total, double x) { return isNan(x) ? x : std::max(total, x); }},
    {Combine::Smallest, kInfinity, [](double total, double x) { return isNan(x) ? x : std::min(total, x); }},
};

/// Where each segment starts, and where the last ends.
Tensor boundsOf(const Tensor& lengths, const Tensor& offsets) {
  TW_CHECK(lengths.defined() || offsets.defined(), "either 'lengths' or 'offsets' must be given");
  checkDtype(offsets.defined() ? TensorArg(offsets, "offsets", 5) : TensorArg(lengths, "lengths", 3),
             {ScalarType::Int, ScalarType::Long});
  if (offsets.defined()) return contiguousWide(offsets);
  return contiguousWide(
      ops::cumsum(ops::cat({ops::zeros(withSize(lengths.sizes(), -1, 1), lengths.dtype()), lengths}, -1), -1));
}

}  // namespace

Tensor segment_reduce(const Tensor& data, std::string_view reduce, const Tensor& lengths, const Tensor& indices,
                      const Tensor& offsets, Int axis, bool unsafe, const std::optional<Scalar>& initial) {
  checkFloating({data, "data", 1});
  TW_CHECK(!indices.defined(), "segments cannot be given by 'indices'");
  const Reduction& reduction = *std::ranges::find(kReductions, combineNamed(reduce), &Reduction::kind);
  const Int length = data.size(axis);
  axis = wrapDim(axis, data.dim());
  const Tensor bounds = boundsOf(lengths, offsets);
  TW_CHECK(bounds.dim() == axis + 1 && bounds.size(-1) > 0 &&
               std::ranges::equal(bounds.sizes().first(axis), data.sizes().first(axis)),
           "segments with the bounds {} do not fit dimension {} of {}", bounds, axis, data);
  const Int segments = bounds.size(-1) - 1;
  const Tensor values = contiguousAs(data, ScalarType::Double);
  const Tensor result = Tensor::empty(withSize(data.sizes(), axis, segments), ScalarType::Double);
  if (!result.hasValues()) return castTo(result, data.dtype());

  tw::fill(result, initial.value_or(reduction.identity));
  const Int inner = sizeBetween(data.sizes(), axis + 1, data.dim());
  for (Int item = 0; item < result.numel() / inner; ++item) {
    const Int outer = item / segments;
    const Int begin = bounds.data<Int>()[item + outer];
    const Int end = bounds.data<Int>()[item + outer + 1];
    TW_CHECK(begin >= 0 && begin <= end && end <= length, "a segment runs from {} to {}, in a dimension of size {}",
             begin, end, length);
    TW_CHECK(unsafe || offsets.defined() || (item + 1) % segments != 0 || end == length,
             "the lengths add up to {}, not {}", end, length);
    const std::span totals(result.data<double>() + item * inner, toIndex(inner));
    const double* next = values.data<double>() + (outer * length + begin) * inner;
    for (Int i = begin; i < end; ++i) {
      for (double& total : totals) total = reduction.combine(total, *next++);
    }
    if (reduce != "mean" || (begin == end && initial)) continue;
    for (double& total : totals) total /= static_cast<double>(end - begin);
  }
  return castTo(result, data.dtype());
}

}  // namespace tw::impl
