#include <algorithm>

#include "kernels/convolution.h"
#include "kernels/finish.h"
#include "kernels/parallel.h"
#include "kernels/scratch.h"

namespace tw::kernels {
namespace {

/// Neighbouring outputs are computed together, since they share weights and most of their inputs.
constexpr int kPixels = 4;

/// Sums `lines` filters that are each `Width` taps wide. `pixels` holds, line by line, the inputs under the outputs.
template <int Width, int Stride>
void convolvePixels(const float* const* pixels, Index lines, const float* weights, Index channels, Index count,
                    const Epilogue& epilogue, float* output) {
  constexpr int kSpan = (kPixels - 1) * Stride + Width;
  forEachVector(channels, [&](Index channel, Index lanes) {
    Floats sums[kPixels] = {};
    const float* tap = weights + channel;
#pragma clang loop unroll(disable)
    for (const float* const* line = pixels; line != pixels + lines * kSpan; line += kSpan) {
      Floats taps[Width];
      unroll<Width>([&](int i) {
        taps[i] = loadFirst(tap, lanes);
        tap += channels;
      });
      Floats values[kSpan];
      unroll<kSpan>([&](int i) { values[i] = loadFirst(line[i] + channel, lanes); });
      unroll<kPixels>([&](int pixel) {
        unroll<Width>([&](int i) { sums[pixel] = multiplyAdd(values[pixel * Stride + i], taps[i], sums[pixel]); });
      });
    }
    finish(sums, count, epilogue, channel, lanes, output, [&](int pixel) { return pixel * channels + channel; });
  });
}

/// A kernel, and how it wants a window cut into lines.
struct Plan {
  decltype(&convolvePixels<1, 1>) kernel;
  Index linesPerRow;  ///< Lines for each row of the window.
  Index span;         ///< Inputs in a line.
  Index step;         ///< The distance between them.
};

Plan choosePlan(const WindowAxis& x) {
  if (x.dilation == 1 && x.stride <= 2) {
    const bool dense = x.stride == 1;
    const Index span = (kPixels - 1) * x.stride + x.size;
    if (x.size == 3) return {dense ? convolvePixels<3, 1> : convolvePixels<3, 2>, 1, span, 1};
    if (x.size == 5) return {dense ? convolvePixels<5, 1> : convolvePixels<5, 2>, 1, span, 1};
    if (x.size == 7) return {dense ? convolvePixels<7, 1> : convolvePixels<7, 2>, 1, span, 1};
  }
  return {convolvePixels<1, 1>, x.size, kPixels, x.stride};
}

}  // namespace

void convolveDepthwise(const Convolution& convolution) {
  const ImageWindow& window = convolution.window;
  const auto& [batch, channels, y, x] = window;
  const Plan plan = choosePlan(x);
  const Scratch<float> zeros(1, {channels});
  std::fill_n(zeros.part(), channels, 0.0F);
  const Scratch<const float*> tables(availableThreads(), {y.size, plan.linesPerRow, plan.span});

  const Index rowSize = x.output * channels;
  parallelFor(batch * y.output, 3.0 * rowSize * y.size * x.size, [&](Index begin, Index end, int thread) {
    for (Index row = begin; row < end; ++row) {
      const Index image = row / y.output;
      const Index imageRow = row % y.output;
      for (Index column = 0; column < x.output; column += kPixels) {
        const float** pixel = tables.part(thread);
        for (Index tapRow = 0; tapRow < y.size; ++tapRow) {
          const float* inputRow = window.pixel(convolution.input, image, y.source(imageRow, tapRow), 0, nullptr);
          for (Index line = 0; line < plan.linesPerRow; ++line) {
            for (Index i = 0, source = x.source(column, line); i < plan.span; ++i, source += plan.step) {
              *pixel++ = inputRow && x.contains(source) ? inputRow + source * channels : zeros.part();
            }
          }
        }
        const Index offset = row * rowSize + column * channels;
        plan.kernel(tables.part(thread), y.size * plan.linesPerRow, convolution.weights, channels, x.output - column,
                    convolution.epilogue.startingAt(0, offset), convolution.output + offset);
      }
      float* values = convolution.output + row * rowSize;
      applyCurve(convolution.epilogue.curve, values, values, rowSize);
    }
  });
}

}  // namespace tw::kernels
