#include "ops/support/sliding.h"

#include "ops/padding.h"
#include "ops/reshaping.h"
#include "ops/support/copy.h"

namespace tw {
namespace {

/// Keeps products of a window's numbers far from overflow.
constexpr Int kLargestValue = Int{1} << 24;

Shape checkedValues(IntList values, Int dims, std::string_view name, Int least) {
  for (const Int value : values) {
    TW_CHECK(value >= least && value <= kLargestValue, "expected '{}' to lie between {} and {}, but got {}", name,
             least, kLargestValue, values);
  }
  return perDimension(values, dims, name);
}

}  // namespace

Int SlidingAxis::placesIn(Int length, bool roundsUp) const {
  const Int padded = checkedAdd(length, 2 * padding);
  Int places = floorDivide(padded - span() + (roundsUp ? stride - 1 : 0), stride) + 1;
  if (roundsUp && (places - 1) * stride >= length + padding) --places;  // A window must start in the input.
  TW_CHECK(places > 0, "the kernel spans {}, but the padded input only {}", span(), padded);
  return places;
}

SlidingWindow slidingWindow(Int dims, IntList size, IntList stride, IntList padding, IntList dilation) {
  const Shape sizes = checkedValues(size, dims, "kernel_size", 1);
  const Shape strides = checkedValues(stride, dims, "stride", 1);
  const Shape paddings = checkedValues(padding, dims, "padding", 0);
  const Shape dilations = checkedValues(dilation, dims, "dilation", 1);
  SlidingWindow window;
  for (Int i = 0; i < dims; ++i) window.push_back({sizes[i], strides[i], paddings[i], dilations[i]});
  return window;
}

Shape fieldOf(const SlidingWindow& window, Int SlidingAxis::* field) {
  Shape values;
  for (const SlidingAxis& axis : window) values.push_back(axis.*field);
  return values;
}

Shape placesIn(IntList sizes, const SlidingWindow& window, bool roundsUp) {
  Shape places(sizes.last(window.size()));
  for (std::size_t i = 0; i < window.size(); ++i) places[i] = window[i].placesIn(places[i], roundsUp);
  return places;
}

Tensor withPadding(const Tensor& tensor, const SlidingWindow& window) {
  Shape amounts;
  for (std::size_t i = window.size(); i-- > 0;) amounts.append(Shape(2, window[i].padding));
  return std::ranges::max(amounts) == 0 ? tensor : ops::constant_pad_nd(tensor, amounts);
}

Tensor windowsOf(const Tensor& padded, const SlidingWindow& window, IntList places) {
  Shape sizes = withLastSizes(padded.sizes(), fieldOf(window, &SlidingAxis::size));
  sizes.append(places);
  Shape strides(padded.strides());
  for (std::size_t i = 0; i < window.size(); ++i) {
    strides.push_back(checkedMultiply(strides[2 + i], window[i].stride));
    strides[2 + i] = checkedMultiply(strides[2 + i], window[i].dilation);
  }
  return ops::as_strided(padded, sizes, strides);
}

Shape withLastSizes(IntList sizes, IntList last) {
  Shape result(sizes.first(sizes.size() - last.size()));
  result.append(last);
  return result;
}

void checkPlanes(const TensorArg& arg, Int dims) {
  checkDimRange(arg, dims + 1, dims + 2);
  TW_CHECK(elementCount(arg->sizes().last(dims + 1)) > 0, "only the batch of {} may be empty, but got {}", arg, *arg);
}

Tensor channelsToEnd(const Tensor& tensor, Int dims, ScalarType dtype) {
  return contiguousAs(ops::movedim(tensor, -dims - 1, -1), dtype);
}

Tensor channelsFromEnd(const Tensor& tensor, Int dims, ScalarType dtype, const Tensor& model) {
  return contiguousAs(ops::movedim(tensor, -1, -dims - 1), dtype, model.geometry().suggestedFormat());
}

}  // namespace tw
