#include "ops/pooling.h"

#include "core/tensor_arg.h"
#include "kernels/pooling.h"
#include "ops/reshaping.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

using kernels::WindowAxis;

void checkImages(const Tensor& self) {
  checkDimRange(TensorArg(self, "self", 1), 3, 4);
  TW_CHECK(elementCount(self.sizes().last(3)) > 0, "only the batch may be empty, but got {}", self);
}

std::array<WindowAxis, 2> slidingWindow(const Tensor& self, IntList size, IntList stride, IntList padding,
                                        IntList dilation, bool ceilMode) {
  checkImages(self);
  const Shape sizes = perDimension(size, 2, "kernel_size");
  const Shape strides = stride.empty() ? sizes : perDimension(stride, 2, "stride");
  const Shape paddings = perDimension(padding, 2, "padding");
  const Shape dilations = perDimension(dilation, 2, "dilation");
  std::array<WindowAxis, 2> axes{};
  for (Int i = 0; i < 2; ++i) {
    const auto [least, most] = std::minmax({sizes[i], strides[i], dilations[i]});
    TW_CHECK(least > 0 && most < Int{1} << 24, "the kernel size {}, stride {} or dilation {} is out of range", size,
             stride, dilation);
    TW_CHECK(paddings[i] >= 0 && paddings[i] <= sizes[i] / 2,
             "the padding {} must lie between 0 and half the kernel size {}", padding, size);
    const Int input = self.size(i - 2);
    const Int slack = input + 2 * paddings[i] - dilations[i] * (sizes[i] - 1) - 1;
    Int output = floorDivide(slack + (ceilMode ? strides[i] - 1 : 0), strides[i]) + 1;
    if (ceilMode && (output - 1) * strides[i] >= input + paddings[i]) --output;  // A window must start in the input.
    TW_CHECK(output > 0, "{} is too small for the kernel size {}", self, size);
    axes[i] = {toIndex(input),      toIndex(output),      toIndex(sizes[i]),
               toIndex(strides[i]), toIndex(paddings[i]), toIndex(dilations[i])};
  }
  return axes;
}

/// Runs `pool(input, output)` on channels-last batches in the wide type, and gives the result the input's form.
template <typename Pool>
Tensor poolImages(const Tensor& self, Int height, Int width, Pool pool) {
  const Tensor batch = self.dim() == 3 ? ops::unsqueeze(self, 0) : self;
  const Tensor input = contiguousAs(batch, wideTypeOf(self.dtype()), MemoryFormat::ChannelsLast);
  const Tensor output =
      Tensor::empty({batch.size(0), batch.size(1), height, width}, input.dtype(), MemoryFormat::ChannelsLast);
  if (output.hasValues()) pool(input, output);
  return contiguousAs(self.dim() == 3 ? ops::squeeze(output, 0) : output, self.dtype(),
                      self.geometry().suggestedFormat());
}

/// The inputs that one output averages along an axis, and what they count as in the divisor.
struct Span {
  Index begin;
  Index end;
  Index weight;
};

template <typename T>
void averageSpans(const Tensor& input, const Tensor& output, std::span<const Span> rows, std::span<const Span> columns,
                  std::optional<Int> divisor) {
  const Index channels = toIndex(input.size(1));
  const Index width = toIndex(input.size(3));
  T* sums = output.data<T>();
  for (Index image = 0; image < input.size(0); ++image) {
    const T* const pixels = input.data<T>() + image * toIndex(input.size(2)) * width * channels;
    for (const Span& row : rows) {
      for (const Span& column : columns) {
        std::fill_n(sums, channels, T());
        for (Index y = row.begin; y < row.end; ++y) {
          for (Index x = column.begin; x < column.end; ++x) {
            const T* const pixel = pixels + (y * width + x) * channels;
#pragma clang loop vectorize(assume_safety)
            for (Index channel = 0; channel < channels; ++channel) sums[channel] += pixel[channel];
          }
        }
        const auto count = static_cast<T>(divisor.value_or(Int{row.weight} * column.weight));
#pragma clang loop vectorize(enable)
        for (Index channel = 0; channel < channels; ++channel) sums[channel] /= count;
        sums += channels;
      }
    }
  }
}

/// `spanOf(axis, position)` gives each output's span.
template <typename SpanOf>
Tensor average(const Tensor& self, Int height, Int width, std::optional<Int> divisor, SpanOf spanOf) {
  return poolImages(self, height, width, [&](const Tensor& input, const Tensor& output) {
    std::vector<Span> spans[2];
    for (Int axis = 0; axis < 2; ++axis) {
      for (Index position = 0; position < output.size(2 + axis); ++position)
        spans[axis].push_back(spanOf(axis, position));
    }
    visitFloatingType(input.dtype(),
                      [&]<typename T>() { averageSpans<T>(input, output, spans[0], spans[1], divisor); });
  });
}

}  // namespace

Tensor max_pool2d(const Tensor& self, IntList size, IntList stride, IntList padding, IntList dilation, bool ceilMode) {
  const auto [y, x] = slidingWindow(self, size, stride, padding, dilation, ceilMode);
  TW_CHECK_AS(NotSupported, wideTypeOf(self.dtype()) == ScalarType::Float, "{} is not supported", self.dtype());
  return poolImages(self, y.output, x.output, [&](const Tensor& input, const Tensor& output) {
    kernels::maxPool({toIndex(input.size(0)), toIndex(input.size(1)), y, x}, input.data<float>(), output.data<float>());
  });
}

Tensor avg_pool2d(const Tensor& self, IntList size, IntList stride, IntList padding, bool ceilMode, bool countsPadding,
                  std::optional<Int> divisor) {
  TW_CHECK(divisor != 0, "the divisor must not be zero");
  const std::array<WindowAxis, 2> axes = slidingWindow(self, size, stride, padding, {1}, ceilMode);
  return average(self, axes[0].output, axes[1].output, divisor, [&](Int i, Index position) {
    const WindowAxis& axis = axes[i];
    const Index first = axis.source(position, 0);
    const Index last = std::min(first + axis.size, axis.input + axis.padding);
    const Index begin = std::max<Index>(first, 0);
    const Index end = std::min(last, axis.input);
    return Span{begin, end, countsPadding ? last - first : end - begin};
  });
}

Tensor adaptive_avg_pool2d(const Tensor& self, IntList size) {
  checkImages(self);
  TW_CHECK(size.size() == 2, "expected 'output_size' to have 2 entries, but got {}", size);
  return average(self, size[0], size[1], {}, [&](Int axis, Index position) {
    const Int input = self.size(axis - 2);
    const Index begin = toIndex(position * input / size[axis]);
    const Index end = toIndex(((position + 1) * input + size[axis] - 1) / size[axis]);
    return Span{begin, end, end - begin};
  });
}

}  // namespace tw::impl
