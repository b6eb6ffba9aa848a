#include "kernels/pooling.h"

#include <algorithm>
#include <span>

#include "kernels/parallel.h"
#include "kernels/scratch.h"
#include "kernels/vector_math.h"

namespace tw::kernels {
namespace {

/// The largest of the sources' elements at each of `count` positions, from `offset` on.
TW_INLINE void takeLargest(std::span<const float* const> sources, Index offset, Index count, float* results) {
  constexpr int kVectors = 4;
  Index at = 0;
  const auto takeVectors = [&]<int Count>(Index lanes) __attribute__((always_inline)) {
    Floats largest[Count];
    unroll<Count>([&](int i) { largest[i] = splat<-kInfinity>(); });
#pragma clang loop unroll(disable)
    for (const float* const source : sources) {
      const float* const values = source + offset + at;
      unroll<Count>([&](int i) { largest[i] = maximum(largest[i], loadFirst(values + i * kLanes, lanes)); });
    }
    unroll<Count>([&](int i) { storeFirst(results + at + i * kLanes, largest[i], lanes); });
    at += Count * kLanes;
  };
  while (at + kVectors * kLanes <= count) takeVectors.operator()<kVectors>(kLanes);
  while (at < count) takeVectors.operator()<1>(count - at);
}

}  // namespace

/// Down the window into one padded line, and then along that line. Whole lines fill the vectors even if there is only
/// one channel, and a window costs its two sides and not its area.
void maxPool(const ImageWindow& window, const float* input, float* output) {
  const auto& [batch, channels, y, x] = window;
  const Scratch<const float*> tables(availableThreads(), {std::max(y.size, x.size)});
  const Scratch<float> lines(availableThreads(), {x.covered(), channels});
  const Index lineSize = x.covered() * channels;
  const Index before = std::min(x.padding, x.covered()) * channels;
  const Index inside = std::min(x.input * channels, lineSize - before);
  // At a stride of 1, the windows of a whole row are one run.
  const Index runs = x.stride == 1 ? 1 : x.output;
  const Index runLength = x.output / runs * channels;
  parallelFor(batch * y.output, 4.0 * lineSize * (y.size + x.size), [&](Index begin, Index end, int thread) {
    const float** const sources = tables.part(thread);
    float* const line = lines.part(thread);
    std::fill_n(line, before, -kInfinity);
    std::fill(line + before + inside, line + lineSize, -kInfinity);
    for (Index row = begin; row < end; ++row) {
      std::size_t count = 0;
      for (Index tap = 0; tap < y.size; ++tap) {
        const float* const source = window.pixel(input, row / y.output, y.source(row % y.output, tap), 0, nullptr);
        if (source) sources[count++] = source;
      }
      takeLargest({sources, count}, 0, inside, line + before);
      for (Index tap = 0; tap < x.size; ++tap) sources[tap] = line + tap * x.dilation * channels;
      for (Index run = 0; run < runs; ++run) {
        takeLargest({sources, sources + x.size}, run * x.stride * channels, runLength,
                    output + (row * runs + run) * runLength);
      }
    }
  });
}

}  // namespace tw::kernels
