#include <algorithm>
#include <span>
#include <vector>

#include "kernels/convolution.h"
#include "kernels/finish.h"
#include "kernels/parallel.h"
#include "kernels/scratch.h"

namespace tw::kernels {
namespace {

/// Neighbouring outputs are computed together, since they share weights and most of their inputs. Seven sums hide the
/// latency of an addition, and leave registers for seven taps.
constexpr int kPixels = 7;

/// Where the inputs under some outputs lie. A line is the taps that share inputs: a row of the window, or one tap.
struct Lines {
  const float* const* pixels;     ///< The padded input, as a pointer for each pixel, from the first output's first tap.
  std::span<const Index> starts;  ///< The position of each line in `pixels`.
  Index step;                     ///< The distance there between a line's inputs, unless it is 1.
};

/// For lines that are `Width` taps wide. Only `count` of the outputs exist.
template <int Width, int Stride>
void convolvePixels(const Lines& lines, const float* weights, Index channels, Index count, const Epilogue& epilogue,
                    float* output) {
  constexpr int kSpan = (kPixels - 1) * Stride + Width;
  const Index step = Width == 1 ? lines.step : 1;
  forEachVector(channels, [&](Index channel, Index lanes) {
    Floats sums[kPixels] = {};
    const float* tap = weights + channel;
#pragma clang loop unroll(disable)
    for (const Index start : lines.starts) {
      const float* const* const line = lines.pixels + start;
      Floats taps[Width];
      unroll<Width>([&](int i) {
        taps[i] = loadFirst(tap, lanes);
        tap += channels;
      });
      unroll<kSpan>([&](int at) {
        const Floats value = loadFirst(line[at * step] + channel, lanes);
        unroll<kPixels>([&](int pixel) {
          const int i = at - pixel * Stride;
          if (i >= 0 && i < Width) sums[pixel] = multiplyAdd(value, taps[i], sums[pixel]);
        });
      });
    }
    finish(sums, count, epilogue, channel, lanes, output, [&](int pixel) { return pixel * channels + channel; });
  });
}

/// Null unless there is a kernel that takes a whole row of the window as one line.
decltype(&convolvePixels<1, 1>) rowKernel(const WindowAxis& x) {
  if (x.dilation != 1 || x.stride > 2) return nullptr;
  const bool dense = x.stride == 1;
  if (x.size == 3) return dense ? convolvePixels<3, 1> : convolvePixels<3, 2>;
  if (x.size == 5) return dense ? convolvePixels<5, 1> : convolvePixels<5, 2>;
  return x.size == 7 && dense ? convolvePixels<7, 1> : nullptr;
}

}  // namespace

void convolveDepthwise(const Convolution& convolution) {
  const ImageWindow& window = convolution.window;
  const auto& [batch, channels, y, x] = window;
  const auto kernel = rowKernel(x) ? rowKernel(x) : convolvePixels<1, 1>;
  const Scratch<float> zeros(1, {channels});
  std::fill_n(zeros.part(), channels, 0.0F);
  const Index width = x.covered() + (kPixels - 1) * x.stride;
  const Scratch<const float*> tables(availableThreads(), {y.size, width});
  std::vector<Index> starts;
  for (Index tapRow = 0; tapRow < y.size; ++tapRow) {
    for (Index tap = 0; tap < (rowKernel(x) ? 1 : x.size); ++tap) starts.push_back(tapRow * width + tap * x.dilation);
  }

  const Index rowSize = x.output * channels;
  parallelFor(batch * y.output, 2.0 * rowSize * y.size * x.size, [&](Index begin, Index end, int thread) {
    for (Index row = begin; row < end; ++row) {
      const float** pixel = tables.part(thread);
      for (Index tapRow = 0; tapRow < y.size; ++tapRow) {
        const float* const inputs =
            window.pixel(convolution.input, row / y.output, y.source(row % y.output, tapRow), 0, nullptr);
        const Index before = inputs ? std::min(x.padding, width) : width;
        const Index inside = std::min(x.input, width - before);
        pixel = std::fill_n(pixel, before, zeros.part());
        for (Index i = 0; i < inside; ++i) *pixel++ = inputs + i * channels;
        pixel = std::fill_n(pixel, width - before - inside, zeros.part());
      }
      for (Index column = 0; column < x.output; column += kPixels) {
        const Index offset = row * rowSize + column * channels;
        kernel({tables.part(thread) + column * x.stride, starts, x.stride}, convolution.weights, channels,
               x.output - column, convolution.epilogue.startingAt(0, offset), convolution.output + offset);
      }
      float* values = convolution.output + row * rowSize;
      applyCurve(convolution.epilogue.curve, values, values, rowSize);
    }
  });
}

}  // namespace tw::kernels
