#include <algorithm>
#include <optional>
#include <vector>

#include "kernels/convolution.h"
#include "kernels/gemm.h"
#include "kernels/parallel.h"
#include "kernels/scratch.h"

namespace tw::kernels {
namespace {

bool readsPadding(const WindowAxis& axis) { return axis.padding > 0 || axis.covered() > axis.input; }

/// Copies the part of the padded images that the windows cover.
void copyWithPadding(const ImageWindow& window, const float* input, float* padded) {
  const auto& [batch, channels, y, x] = window;
  const Index lineSize = x.covered() * channels;
  const Index before = std::min(x.padding * channels, lineSize);
  const Index inside = std::min(x.input * channels, lineSize - before);
  parallelFor(batch * y.covered(), 4.0 * lineSize, [&](Index begin, Index end, int) {
    for (Index line = begin; line < end; ++line) {
      float* to = padded + line * lineSize;
      const float* from = window.pixel(input, line / y.covered(), line % y.covered() - y.padding, 0, nullptr);
      float* rest = from ? std::copy_n(from, inside, std::fill_n(to, before, 0.0F)) : to;
      std::fill(rest, to + lineSize, 0.0F);
    }
  });
}

/// One GEMM for each group.
void convolveDirect(const Convolution& convolution, bool skipsZeros) {
  const auto& [batch, channels, y, x] = convolution.window;
  const float* input = convolution.input;
  Index height = y.input;
  Index width = x.input;
  // Real padding makes every window the same set of offsets, at the price of one copy of the input.
  std::optional<Scratch<float>> padded;
  if (readsPadding(y) || readsPadding(x)) {
    height = y.covered();
    width = x.covered();
    padded.emplace(1, std::initializer_list<Index>{batch, height, width, channels});
    copyWithPadding(convolution.window, input, padded->part());
    input = padded->part();
  }

  const Index groupChannels = channels / convolution.groups;
  const Index tapsPerRun = convolution.groups == 1 && x.dilation == 1 ? x.size : 1;
  std::vector<Index> runs;
  for (Index row = 0; row < y.size; ++row) {
    for (Index column = 0; column < x.size; column += tapsPerRun) {
      runs.push_back((row * y.dilation * width + column * x.dilation) * channels);
    }
  }

  const Index rows = batch * y.output * x.output;
  const Index columns = convolution.outputChannels / convolution.groups;
  const Index depth = y.size * x.size * groupChannels;
  const auto windowsOf = [&](Index group) -> RowSource {
    return {.data = input + group * groupChannels,
            .rowStride = x.stride * channels,
            .runLength = tapsPerRun * groupChannels,
            .runs = runs,
            .rowsPerLine = x.output,
            .lineStride = y.stride * width * channels,
            .linesPerImage = y.output,
            .imageStride = height * width * channels};
  };
  const ProductOutput output{convolution.output, convolution.outputChannels, rows, convolution.outputChannels,
                             convolution.epilogue};
  if (skipsZeros && multiplySkippingZeros(windowsOf(0), {convolution.weights, depth}, output)) return;
  parallelFor(convolution.groups, static_cast<double>(rows) * columns * depth, [&](Index begin, Index end, int) {
    for (Index group = begin; group < end; ++group) {
      multiplyPacked(windowsOf(group), {convolution.weights + group * roundUp(columns, kPanelWidth) * depth, depth},
                     output.part(0, rows, group * columns, columns));
    }
  });
}

}  // namespace

void convolve(const Convolution& convolution) {
  const auto& [batch, channels, y, x] = convolution.window;
  const double sparseCost =
      convolution.groups > 1
          ? 1
          : costOfSkippingZeros(std::span(convolution.input, batch * y.input * x.input * channels), channels,
                                y.size * x.size * channels, batch * y.output * x.output, convolution.outputChannels);
  if (!convolveWinograd(convolution, std::min(sparseCost, 1.0))) convolveDirect(convolution, sparseCost < 1);
}

}  // namespace tw::kernels
