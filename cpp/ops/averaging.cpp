#include "ops/averaging.h"

#include "ops/arithmetic.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/support/copy.h"
#include "ops/support/pool_windows.h"
#include "ops/support/taps.h"

namespace tw::impl {
namespace {

/// A box's mean is the mean of the means along each axis, and is taken that way.
struct Average {
  PoolWindows windows;
  bool countsPadding = false;
  std::optional<Int> divisor;

  /// One axis's factor of what a window's sum is divided by.
  Int divisorAt(Int axis, Index place) const {
    if (divisor) return axis == 0 ? *divisor : 1;
    const Extent extent = windows.extent(axis, place);
    return countsPadding ? windows.paddedLength(axis, place) : extent.end - extent.begin;
  }

  TapTable taps(Int axis, bool divides = true) const {
    TapTable table;
    for (Index place = 0; place < windows.places()[axis]; ++place) {
      const Extent extent = windows.extent(axis, place);
      const double weight = divides ? 1 / static_cast<double>(divisorAt(axis, place)) : 1;
      for (Index source = extent.begin; source < extent.end; ++source) table.add(source, weight);
      table.finishOutput();
    }
    return table;
  }

  Tensor forward(const Tensor& self) const {
    TW_CHECK(divisor != 0, "the divisor must not be zero");
    const bool isInteger = self.dtype() == ScalarType::Long;
    if (!isInteger) checkFloating({self, "self", 1});
    const IntList places = windows.places();
    Tensor result = resample(self, places, [&](Int axis) { return taps(axis, !isInteger); });
    // Dividing integers by one factor after another rounds as dividing by their product does.
    for (Int axis = 0; isInteger && result.hasValues() && axis < std::ssize(places); ++axis) {
      const Tensor divisors = Tensor::empty(withSize(Shape(places.size(), 1), axis, places[axis]), ScalarType::Long);
      for (Index place = 0; place < places[axis]; ++place) divisors.data<Int>()[place] = divisorAt(axis, place);
      result = ops::div(result, divisors, std::string_view("trunc"));
    }
    return result;
  }

  Tensor backward(const Tensor& gradient, const Tensor& self) const {
    TW_CHECK(divisor != 0, "the divisor must not be zero");
    windows.checkGradient(gradient, self);
    return resampleBackward(gradient, self.sizes().last(windows.places().size()), [&](Int axis) { return taps(axis); });
  }
};

Tensor adaptiveAverage(Int dims, const Tensor& self, IntList size) {
  const Average average{{dims, self, size}};
  const bool isOfWholeRows = elementCount(size) == 1 && self.isContiguous();
  if (!isOfWholeRows) return average.forward(self);
  return ops::view(ops::mean(ops::flatten(self, -dims), IntList{-1}), withLastSizes(self.sizes(), size));
}

Tensor adaptiveAverageBackward(Int dims, const Tensor& gradient, const Tensor& self) {
  checkDimRange(TensorArg(gradient, "grad_output", 1), dims + 1, dims + 2);
  return Average{{dims, self, gradient.sizes().last(dims)}}.backward(gradient, self);
}

}  // namespace

Tensor avg_pool1d(const Tensor& self, IntList size, IntList stride, IntList padding, bool ceilMode,
                  bool countsPadding) {
  return Average{{1, self, size, stride, padding, {1}, ceilMode}, countsPadding}.forward(self);
}

Tensor avg_pool2d(const Tensor& self, IntList size, IntList stride, IntList padding, bool ceilMode, bool countsPadding,
                  std::optional<Int> divisor) {
  return Average{{2, self, size, stride, padding, {1}, ceilMode}, countsPadding, divisor}.forward(self);
}

Tensor avg_pool2d_backward(const Tensor& gradient, const Tensor& self, IntList size, IntList stride, IntList padding,
                           bool ceilMode, bool countsPadding, std::optional<Int> divisor) {
  return Average{{2, self, size, stride, padding, {1}, ceilMode}, countsPadding, divisor}.backward(gradient, self);
}

Tensor avg_pool3d(const Tensor& self, IntList size, IntList stride, IntList padding, bool ceilMode, bool countsPadding,
                  std::optional<Int> divisor) {
  return Average{{3, self, size, stride, padding, {1}, ceilMode}, countsPadding, divisor}.forward(self);
}

Tensor avg_pool3d_backward(const Tensor& gradient, const Tensor& self, IntList size, IntList stride, IntList padding,
                           bool ceilMode, bool countsPadding, std::optional<Int> divisor) {
  return Average{{3, self, size, stride, padding, {1}, ceilMode}, countsPadding, divisor}.backward(gradient, self);
}

Tensor adaptive_avg_pool1d(const Tensor& self, IntList size) { return adaptiveAverage(1, self, size); }

Tensor adaptive_avg_pool2d(const Tensor& self, IntList size) { return adaptiveAverage(2, self, size); }

Tensor adaptive_avg_pool3d(const Tensor& self, IntList size) { return adaptiveAverage(3, self, size); }

Tensor internal_adaptive_avg_pool2d_backward(const Tensor& gradient, const Tensor& self) {
  return adaptiveAverageBackward(2, gradient, self);
}

Tensor internal_adaptive_avg_pool3d_backward(const Tensor& gradient, const Tensor& self) {
  return adaptiveAverageBackward(3, gradient, self);
}

}  // namespace tw::impl
