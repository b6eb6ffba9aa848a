#include "kernels/pooling.h"

#include "kernels/parallel.h"
#include "kernels/scratch.h"
#include "kernels/vector_math.h"

namespace tw::kernels {

void maxPool(const ImageWindow& window, const float* input, float* output) {
  const auto& [batch, channels, y, x] = window;
  const Scratch<const float*> tables(availableThreads(), {y.size, x.size});
  parallelFor(batch * y.output, 4.0 * x.output * channels * y.size * x.size, [&](Index begin, Index end, int thread) {
    const float** const pixels = tables.part(thread);
    for (Index row = begin; row < end; ++row) {
      const Index image = row / y.output;
      const Index imageRow = row % y.output;
      for (Index column = 0; column < x.output; ++column) {
        const float** pixelsEnd = pixels;
        for (Index tapRow = 0; tapRow < y.size; ++tapRow) {
          for (Index tap = 0; tap < x.size; ++tap) {
            const float* pixel = window.pixel(input, image, y.source(imageRow, tapRow), x.source(column, tap), nullptr);
            if (pixel) *pixelsEnd++ = pixel;
          }
        }
        float* const result = output + (row * x.output + column) * channels;
        constexpr int kVectors = 4;
        Index channel = 0;
        const auto poolVectors = [&]<int Count>(Index lanes) __attribute__((always_inline)) {
          Floats largest[Count];
          unroll<Count>([&](int i) { largest[i] = splat(-kInfinity); });
          for (const float** pixel = pixels; pixel != pixelsEnd; ++pixel) {
            const float* values = *pixel + channel;
            unroll<Count>([&](int i) { largest[i] = maximum(largest[i], loadFirst(values + i * kLanes, lanes)); });
          }
          unroll<Count>([&](int i) { storeFirst(result + channel + i * kLanes, largest[i], lanes); });
          channel += Count * kLanes;
        };
        while (channel + kVectors * kLanes <= channels) poolVectors.operator()<kVectors>(kLanes);
        while (channel < channels) poolVectors.operator()<1>(channels - channel);
      }
    }
  });
}

}  // namespace tw::kernels
