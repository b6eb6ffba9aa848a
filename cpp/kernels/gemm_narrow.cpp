#include "kernels/gemm_narrow.h"

#include "kernels/gemm_tile.h"
#include "kernels/narrow_operand.h"
#include "kernels/narrow_simd.h"
#include "kernels/parallel.h"

namespace tw::kernels {
namespace {

constexpr int kPanelVectors = kNarrowPanelWidth / kLanes;

constexpr int kTileVectors = 2;

/// So many rows stay in the level 2 cache while the panels pass by.
constexpr Index kBlockRows = 26 * Index{kNarrowTileRows};

/// What one step multiplies the words of the rows by, for four columns.
template <WeightFormat Format>
TW_INLINE auto widen(const std::byte* chunk, int step) {
  if constexpr (Format == WeightFormat::Int8) {
    using Eight = std::int8_t __attribute__((vector_size(8)));
    return __builtin_convertvector(loadAs<Eight>(chunk + step * sizeof(Eight)), Shorts);
  } else if constexpr (Format == WeightFormat::Int7) {
    return loadAs<Bytes>(chunk + step * sizeof(Bytes));
  } else if constexpr (Format == WeightFormat::Int4) {
    return loadAs<Shorts>(chunk) << (12 - 4 * step) >> 12;
  } else {
    const Ints pairs = loadAs<Ints>(chunk + step / 2 * sizeof(Ints));
    if constexpr (Format == WeightFormat::Float16) return widenUpperHalves(step % 2 == 0 ? pairs << 16 : pairs);
    return std::bit_cast<Floats>(step % 2 == 0 ? pairs << 16 : pairs & storedBits<0xFFFF0000>);
  }
}

TW_INLINE void accumulate(Floats& sum, Floats word, Floats weights) { sum = multiplyAdd(word, weights, sum); }

TW_INLINE void accumulate(Ints& sum, Floats word, Shorts weights) {
  sum += multiplyPairs(std::bit_cast<Shorts>(word), weights);
}

TW_INLINE void accumulate(Ints& sum, Floats word, Bytes weights) {
  sum = addQuadProducts(sum, std::bit_cast<Bytes>(word), weights);
}

using Totals = Floats[kNarrowTileRows];

/// Adds to `totals` the products of `Rows` rows with `Vectors` times four columns of a panel, from `firstVector` on.
template <WeightFormat Format, int Rows, int Vectors>
void multiplyNarrowTile(const float* words, const std::byte* panel, Index depth, Index firstVector, Totals* totals) {
  constexpr NarrowLayout kLayout(Format);
  for (; depth > 0; depth -= kLayout.blockDepth, panel += kLayout.blockBytes) {
    const float* const rowScales = words;
    words += Rows * NarrowOperand::headerWords(Format);
    const std::byte* chunks = panel + kLayout.scaleBytes + firstVector * kLayout.chunkBytes;
    std::conditional_t<kLayout.isInteger, Ints, Floats> sums[Vectors][Rows] = {};
    if constexpr (Format == WeightFormat::Int7) {
      unroll<Rows * Vectors>(
          [&](int i) { sums[i / Rows][i % Rows] = std::bit_cast<Ints>(splat(rowScales[Rows + i % Rows])); });
    }
    conceal(words);
    Index rounds = divideUp(std::min(depth, kLayout.blockDepth), kLayout.roundDepth);
    // As in the float32 microkernel, a branch after each step keeps the loads from being hoisted.
    const auto step = [&](int k) __attribute__((always_inline)) {
      decltype(widen<Format>(chunks, k)) weights[Vectors];
      unroll<Vectors>([&](int i) { weights[i] = widen<Format>(chunks + i * kLayout.chunkBytes, k); });
      unroll<Rows>([&](int row) {
        const Floats word = splat(words[row * kStepsPerRound + k]);
        unroll<Vectors>([&](int i) { accumulate(sums[i][row], word, weights[i]); });
      });
      if (Rows == 1) return true;
      conceal(chunks);
      conceal(rounds);
      return rounds != 0;
    };
#pragma clang loop unroll(disable)
    while (step(0) && step(1) && step(2)) {
      step(3);
      conceal(words += Rows * kStepsPerRound);
      conceal(chunks += kLayout.roundBytes);
      if (--rounds == 0) break;
    }
    Floats scales[Vectors];
    unroll<Vectors>([&](int i) { scales[i] = loadAs<Floats>(panel + (firstVector + i) * sizeof(Floats)); });
    unroll<Rows>([&](int row) {
      const Floats rowScale = splat(rowScales[row]);
      unroll<Vectors>([&](int i) {
        if constexpr (kLayout.isInteger) {
          totals[i][row] =
              multiplyAdd(__builtin_convertvector(sums[i][row], Floats), scales[i] * rowScale, totals[i][row]);
        } else {
          totals[i][row] += sums[i][row];
        }
      });
    });
  }
}

using NarrowTileKernel = void (*)(const float*, const std::byte*, Index, Index, Totals*);

struct TileKernels {
  NarrowTileKernel single;
  NarrowTileKernel tall;
};

using enum WeightFormat;

constexpr TileKernels kKernels[kWeightFormatCount] = {
    {multiplyNarrowTile<Float16, 1, kPanelVectors>, multiplyNarrowTile<Float16, kNarrowTileRows, kTileVectors>},
    {multiplyNarrowTile<BFloat16, 1, kPanelVectors>, multiplyNarrowTile<BFloat16, kNarrowTileRows, kTileVectors>},
    {multiplyNarrowTile<Int8, 1, kPanelVectors>, multiplyNarrowTile<Int8, kNarrowTileRows, kTileVectors>},
    {multiplyNarrowTile<Int4, 1, kPanelVectors>, multiplyNarrowTile<Int4, kNarrowTileRows, kTileVectors>},
    {multiplyNarrowTile<Int7, 1, kPanelVectors>, multiplyNarrowTile<Int7, kNarrowTileRows, kTileVectors>},
};

void multiplyPanel(const NarrowOperand& left, const NarrowPanels& right, Index column, Index firstRow, Index endRow,
                   const ProductOutput& output) {
  const TileKernels& kernels = kKernels[static_cast<int>(right.format)];
  const std::byte* panel = right.data + column / kNarrowPanelWidth * NarrowLayout(right.format).panelBytes(right.depth);
  for (Index row = firstRow; row < endRow; row += left.heightAt(row)) {
    const bool isSingle = left.heightAt(row) == 1;
    Totals totals[kPanelVectors];
    unroll<kNarrowTileRows>([&](int j) {
      const Floats centered = splat(left.productWithCenters(isSingle ? row : row + j));
      unroll<kPanelVectors>([&](int i) { totals[i][j] = centered; });
    });
    for (Index i = 0; i < kPanelVectors; i += isSingle ? kPanelVectors : kTileVectors) {
      (isSingle ? kernels.single : kernels.tall)(left.tileAt(row), panel, right.depth, i, totals + i);
    }
#pragma clang loop unroll(disable)
    for (Index i = 0, at = column; i < kPanelVectors && at < output.columns; ++i, at += kLanes) {
      finish(totals[i], std::min(left.heightAt(row), endRow - row), output.epilogue, at, output.columns - at,
             output.data, [&](int inTile) { return (row + inTile) * output.rowStride + at; });
    }
  }
}

}  // namespace

void multiplyNarrow(const float* left, const NarrowPanels& right, const ProductOutput& output) {
  const NarrowOperand operand(left, output.rows, right);
  const Index panels = divideUp(output.columns, kNarrowPanelWidth);
  const double panelCost = static_cast<double>(std::min(output.rows, kBlockRows) + 3) * kNarrowPanelWidth * right.depth;
  parallelFor(divideUp(output.rows, kBlockRows) * panels, panelCost, [&](Index begin, Index end, int) {
    while (begin < end) {
      const Index firstRow = begin / panels * kBlockRows;
      const Index endRow = std::min(output.rows, firstRow + kBlockRows);
      const Index count = std::min(end - begin, panels - begin % panels);
      const Index firstColumn = begin % panels * kNarrowPanelWidth;
      const Index endColumn = std::min(output.columns, firstColumn + count * kNarrowPanelWidth);
      for (Index column = firstColumn; column < endColumn; column += kNarrowPanelWidth) {
        multiplyPanel(operand, right, column, firstRow, endRow, output);
      }
      output.part(firstRow, endRow - firstRow, firstColumn, endColumn - firstColumn).applyCurve();
      begin += count;
    }
  });
}

}  // namespace tw::kernels
