#include "ops/support/pool_windows.h"

namespace tw {

PoolWindows::PoolWindows(Int dims, const Tensor& self, IntList size, IntList stride, IntList padding, IntList dilation,
                         bool ceilMode)
    : window_(slidingWindow(dims, size, stride.empty() ? size : stride, padding, dilation)) {
  checkPlanes({self, "self", 1}, dims);
  for (const SlidingAxis& axis : window_) {
    TW_CHECK(axis.padding <= axis.size / 2, "the padding {} must lie between 0 and half the kernel size {}", padding,
             size);
  }
  lengths_ = self.sizes().last(dims);
  places_ = placesIn(lengths_, window_, ceilMode);
}

PoolWindows::PoolWindows(Int dims, const Tensor& self, IntList outputSize) : places_(outputSize) {
  checkDimRange(TensorArg(self, "self", 1), dims + 1, dims + 2);
  checkFloating({self, "self", 1});
  lengths_ = self.sizes().last(dims);
  TW_CHECK(elementCount(lengths_) > 0, "only the batch and the channels may be empty, but got {}", self);
  TW_CHECK(std::ssize(outputSize) == dims, "expected 'output_size' to have {} entries, but got {}", dims, outputSize);
}

Extent PoolWindows::extent(Int axis, Index place) const {
  const Int length = lengths_[axis];
  if (window_.empty()) {
    const Int places = places_[axis];
    return {toIndex(place * length / places), toIndex(((place + 1) * length + places - 1) / places)};
  }
  const SlidingAxis& window = window_[axis];
  const Int first = place * window.stride - window.padding;
  return {toIndex(first < 0 ? floorRemainder(first, window.dilation) : first),
          toIndex(std::min(first + window.span(), length)), toIndex(std::min(window.dilation, length))};
}

Int PoolWindows::paddedLength(Int axis, Index place) const {
  const SlidingAxis& window = window_[axis];
  return std::min(window.size, lengths_[axis] + 2 * window.padding - place * window.stride);
}

kernels::WindowAxis PoolWindows::kernelAxis(Int axis) const {
  return window_[axis].forKernel(lengths_[axis], places_[axis]);
}

void PoolWindows::checkGradient(const Tensor& gradient, const Tensor& self) const {
  const TensorArg arg(gradient, "grad_output", 1);
  checkSize(arg, withLastSizes(self.sizes(), places_));
  checkSameDtype(arg, {self, "self", 2});
  checkFloating(arg);
}

}  // namespace tw
