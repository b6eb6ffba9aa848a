#include "kernels/transpose.h"

#include <algorithm>

#include "kernels/parallel.h"
#include "kernels/simd.h"

namespace tw::kernels {

void transpose(const float* from, Index fromStride, float* to, Index toStride, Index rows, Index columns) {
  // Bands one cache line tall, so that each line of the result is written whole before it is evicted.
  constexpr Index kBandRows = 16;
  const Index wholeRows = rows - rows % kLanes;
  const Index wholeColumns = columns - columns % kLanes;
  for (Index band = 0; band < wholeRows; band += kBandRows) {
    const Index bandEnd = std::min(band + kBandRows, wholeRows);
    for (Index column = 0; column < wholeColumns; column += kLanes) {
      for (Index row = band; row < bandEnd; row += kLanes) {
        Floats block[kLanes];
        unroll<kLanes>([&](int i) { block[i] = load(from + (row + i) * fromStride + column); });
        transpose4x4(block[0], block[1], block[2], block[3]);
        unroll<kLanes>([&](int i) { store(to + (column + i) * toStride + row, block[i]); });
      }
    }
  }
  for (Index row = wholeColumns == columns ? wholeRows : 0; row < rows; ++row) {
    for (Index column = row < wholeRows ? wholeColumns : 0; column < columns; ++column) {
      std::memcpy(to + column * toStride + row, from + row * fromStride + column, sizeof(float));
    }
  }
}

void transposeInParallel(const float* from, Index fromStride, float* to, Index toStride, Index rows, Index columns) {
  // Squares of this side stay in the cache.
  constexpr Index kSide = 128;
  if (rows * columns <= kSide * kSide) return transpose(from, fromStride, to, toStride, rows, columns);
  const Index across = divideUp(columns, kSide);
  const double cost = 8.0 * static_cast<double>(std::min(rows, kSide) * std::min(columns, kSide));
  parallelFor(divideUp(rows, kSide) * across, cost, [=](Index begin, Index end, int) {
    for (Index square = begin; square < end; ++square) {
      const Index row = square / across * kSide;
      const Index column = square % across * kSide;
      transpose(from + row * fromStride + column, fromStride, to + column * toStride + row, toStride,
                std::min(kSide, rows - row), std::min(kSide, columns - column));
    }
  });
}

}  // namespace tw::kernels
