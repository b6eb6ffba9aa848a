#include <algorithm>
#include <array>

#include "kernels/fetch.h"
#include "kernels/gemm_tile.h"
#include "kernels/parallel.h"

namespace tw::kernels {
namespace {

// A block of rows stays in the level 2 cache while the panels pass by, a strip of which stays in level 1.
constexpr Index kBlockFloats = 56 * Index{1024};
constexpr Index kStripFloats = 4 * Index{1024};
constexpr Index kMinBlockRows = 54;
constexpr Index kMaxBlockRows = 42 * Index{kTileRows};
constexpr Index kFloatsBeyondCache = 256 * Index{1024};
constexpr Index kMostFetchedFloats = 64 * Index{1024};
constexpr Index kMostUnplanned = 128;

/// A single row has too few sums to hide the latency of an addition, so it takes this many panels at once.
constexpr int kPanelsForOneRow = 4;

template <bool WholePanels>
constexpr auto kTileKernels = []<int... I>(std::integer_sequence<int, I...>) {
  return std::array<TileKernel, kTileRows>{multiplyTile<I + 1, 1, WholePanels>...};
}(std::make_integer_sequence<int, kTileRows>{});

TileKernel chooseTileKernel(Index rows, Index columns) {
  if (rows == 1 && columns % (kPanelsForOneRow * kPanelWidth) == 0) return multiplyTile<1, kPanelsForOneRow, true>;
  return (columns % kPanelWidth == 0 ? kTileKernels<true> : kTileKernels<false>)[rows - 1];
}

struct Range {
  Index begin;
  Index end;

  Index size() const { return end - begin; }
};

void multiplyBlock(const RowSource& left, Panels right, const ProductOutput& output, Range rowRange,
                   Range columnRange) {
  const float* rows[kMaxBlockRows];
  left.locate(rowRange.begin, std::span(rows).first(rowRange.size()));
  const Index panelStride = right.depth * kPanelWidth;
  const Index tileWidth = kPanelWidth * (rowRange.size() == 1 ? kPanelsForOneRow : 1);
  const Index stripWidth = std::max<Index>(1, kStripFloats / right.depth / tileWidth) * tileWidth;
  // One tile leaves no time to read ahead. A loop that only reads then keeps more misses under way than the kernel.
  const bool waitsForWeights = output.rows <= kTileRows && output.columns > kFloatsBeyondCache / right.depth &&
                               stripWidth * right.depth <= kMostFetchedFloats;
  for (Index column = columnRange.begin; column < columnRange.end;) {
    Index columns = std::min(stripWidth, columnRange.end - column);
    // What does not fill a tile is a strip of its own.
    if (columns > kPanelWidth) columns -= columns % (columns >= tileWidth ? tileWidth : kPanelWidth);
    const Index offset = rowRange.begin * output.rowStride + column;
    const bool liesApart = right.partial && columns < kPanelWidth;
    const Strip strip{left, liesApart ? right.partial : right.data + column * right.depth, panelStride, columns,
                      output.rowStride};
    const Index columnsAfter = (output.columns - column - columns) / kPanelWidth * kPanelWidth;
    const Index upcoming = rowRange.size() > kTileRows ? std::min(columnsAfter, columns) * right.depth : 0;
    if (waitsForWeights && !liesApart) fetch(std::as_bytes(std::span(strip.panels, columns * right.depth)));
    StripMultiplier(std::span(rows).first(rowRange.size()), columns, divideUp(columns, kPanelWidth) * left.depth(),
                    std::span(strip.panels + (upcoming > 0 ? columns * right.depth : 0), upcoming))
        .multiply(strip, output.epilogue.startingAt(column, offset), output.data + offset);
    column += columns;
  }
  output.part(rowRange.begin, rowRange.size(), columnRange.begin, columnRange.size()).applyCurve();
}

/// The microkernel takes at least one step, so an empty sum is computed as 0 * 0.
void multiplyNothing(const ProductOutput& output) {
  static constexpr float kZeros[kPanelWidth] = {};
  for (Index column = 0; column < output.columns; column += kPanelWidth) {
    multiplyPacked({kZeros, 0, 1}, {kZeros, 1},
                   output.part(0, output.rows, column, std::min(kPanelWidth, output.columns - column)));
  }
}

}  // namespace

void RowSource::locate(Index firstRow, std::span<const float*> rows) const {
  Index row = firstRow;
  Index line = 0;
  Index image = 0;
  if (firstRow >= rowsPerLine) {
    row = firstRow % rowsPerLine;
    line = firstRow / rowsPerLine % linesPerImage;
    image = firstRow / rowsPerLine / linesPerImage;
  }
  for (const float*& start : rows) {
    start = data + image * imageStride + line * lineStride + row * rowStride;
    if (++row < rowsPerLine) continue;
    row = 0;
    if (++line < linesPerImage) continue;
    line = 0;
    ++image;
  }
}

StripMultiplier::StripMultiplier(std::span<const float* const> rows, Index columns, Index panelDepths,
                                 std::span<const float> upcoming)
    : rows_(rows),
      tiles_(divideUp(std::ssize(rows), kTileRows)),
      shortHeight_(std::ssize(rows) / tiles_),
      tallTiles_(std::ssize(rows) % tiles_),
      short_(chooseTileKernel(shortHeight_, columns)),
      tall_(tallTiles_ > 0 ? chooseTileKernel(shortHeight_ + 1, columns) : nullptr),
      readAhead_{reinterpret_cast<const char*>(upcoming.empty() ? rows[0] : upcoming.data()), 0} {
  if (upcoming.empty()) return;
  readAhead_.step = static_cast<Index>(upcoming.size_bytes()) / (tiles_ * divideUp(panelDepths, kStepsPerRound));
  startFetching(std::as_bytes(upcoming));
}

void multiplyPacked(const RowSource& left, Panels right, const ProductOutput& output) {
  if (output.rows == 0 || output.columns == 0) return;
  if (left.depth() == 0) return multiplyNothing(output);
  // Planning would take as long as so small a product.
  if (output.rows <= kTileRows && output.columns <= kMostUnplanned && left.depth() <= kMostUnplanned)
    return multiplyBlock(left, right, output, {0, output.rows}, {0, output.columns});
  const Index rowsThatFit = std::clamp(kBlockFloats / left.depth(), kMinBlockRows, kMaxBlockRows);
  const Index blockRows = roundUp(divideUp(output.rows, divideUp(output.rows, rowsThatFit)), kTileRows);
  const Index rowBlocks = divideUp(output.rows, blockRows);

  // Columns are split only as far as it takes to give every thread several blocks.
  const Index threads = availableThreads();
  const Index wantedBlocks = threads == 1 ? 1 : threads * 8;
  const Index blockColumns = roundUp(divideUp(output.columns, divideUp(wantedBlocks, rowBlocks)),
                                     (output.rows == 1 ? kPanelsForOneRow : 2) * kPanelWidth);
  const Index columnBlocks = divideUp(output.columns, blockColumns);

  // Reading a weight from memory costs about as much as four rows do.
  const double blockCost = static_cast<double>(std::min(blockRows, output.rows) + 4) * blockColumns * left.depth();
  parallelFor(rowBlocks * columnBlocks, blockCost, [&](Index begin, Index end, int) {
    for (Index block = begin; block < end;) {
      const Index row = block / columnBlocks * blockRows;
      const Index firstInRow = block % columnBlocks;
      const Index count = std::min(end - block, columnBlocks - firstInRow);
      multiplyBlock(left, right, output, {row, std::min(row + blockRows, output.rows)},
                    {firstInRow * blockColumns, std::min((firstInRow + count) * blockColumns, output.columns)});
      block += count;
    }
  });
}

}  // namespace tw::kernels
