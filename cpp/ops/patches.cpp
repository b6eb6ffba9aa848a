#include "ops/patches.h"

#include "ops/arithmetic.h"
#include "ops/creation.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"
#include "ops/support/sliding.h"

namespace tw::impl {

Tensor im2col(const Tensor& self, IntList size, IntList dilation, IntList padding, IntList stride) {
  checkPlanes({self, "self", 1}, 2);
  if (self.dim() == 3) return ops::squeeze(im2col(ops::unsqueeze(self, 0), size, dilation, padding, stride), 0);
  const SlidingWindow window = slidingWindow(2, size, stride, padding, dilation);
  const Tensor windows = windowsOf(withPadding(self, window), window, placesIn(self.sizes(), window));
  return ops::flatten(ops::flatten(copyOf(windows, self.dtype(), MemoryFormat::Contiguous), 4, 5), 1, 3);
}

Tensor col2im(const Tensor& self, IntList outputSize, IntList size, IntList dilation, IntList padding, IntList stride) {
  const TensorArg arg(self, "self", 1);
  checkPlanes(arg, 1);
  if (self.dim() == 2)
    return ops::squeeze(col2im(ops::unsqueeze(self, 0), outputSize, size, dilation, padding, stride), 0);
  const SlidingWindow window = slidingWindow(2, size, stride, padding, dilation);
  const auto [y, x] = std::pair(window[0], window[1]);
  const Shape sizes = perDimension(outputSize, 2, "output_size");
  const Shape places = placesIn(sizes, window);
  TW_CHECK(self.size(1) % (y.size * x.size) == 0, "{} rows do not divide into kernels of size {}", self.size(1), size);
  checkSize(arg, 2, elementCount(places));

  const Int channels = self.size(1) / (y.size * x.size);
  const Tensor padded =
      ops::zeros({self.size(0), channels, sizes[0] + 2 * y.padding, sizes[1] + 2 * x.padding}, self.dtype());
  Tensor targets = windowsOf(padded, window, places);
  Tensor values = ops::reshape(self, targets.sizes());
  // Windows overlap, so either one tap of all of them is added at a time, or all of one, whichever takes fewer steps.
  const Int dim = y.size * x.size <= self.size(2) ? 2 : 4;
  for (Int row = 0; padded.hasValues() && row < targets.size(dim); ++row) {
    for (Int column = 0; column < targets.size(dim + 1); ++column) {
      const auto part = [&](const Tensor& all) { return ops::select(ops::select(all, dim, row), dim, column); };
      ops::add_(part(targets), part(values));
    }
  }
  return tw::contiguous(ops::narrow(ops::narrow(padded, 2, y.padding, sizes[0]), 3, x.padding, sizes[1]));
}

}  // namespace tw::impl
