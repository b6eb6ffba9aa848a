#include <algorithm>
#include <array>

#include "kernels/finish.h"
#include "kernels/gemm.h"
#include "kernels/parallel.h"

namespace tw::kernels {
namespace {

// The most rows whose sums stay in x86's sixteen registers. Without fused multiply-add, products need registers too.
#ifdef __wasm_relaxed_simd__
constexpr int kTileRows = 5;
#else
constexpr int kTileRows = 4;
#endif

// A block of rows stays in the level 2 cache while the panels pass by, a strip of which stays in level 1.
constexpr Index kBlockFloats = 48 * Index{1024};
constexpr Index kStripFloats = 4 * Index{1024};
constexpr Index kMinBlockRows = 60;
constexpr Index kMaxBlockRows = 200;

/// Some neighbouring panels, and the columns of the output that they give.
struct Strip {
  const RowSource& left;
  const float* panels;
  Index panelStride;
  Index columns;
  Index outputStride;
};

/// The microkernel: `Rows` rows by one panel at a time.
template <int Rows, bool WholePanels>
void multiplyTile(const Strip& strip, const float* const* rows, const Epilogue& epilogue, float* output) {
  const float* panel = strip.panels;
  for (Index column = 0; column < strip.columns; column += kPanelWidth, panel += strip.panelStride) {
    Floats first[Rows] = {};
    Floats second[Rows] = {};
    const float* weights = panel;
    for (const Index run : strip.left.runs) {
      const float* values[Rows];
      unroll<Rows>([&](int row) { values[row] = rows[row] + run; });
      // Unrolled, this loop has its loads hoisted and its sums spilled, and loses a third of its speed.
#pragma clang loop unroll(disable)
      for (const float* end = weights + strip.left.runLength * kPanelWidth; weights != end; weights += kPanelWidth) {
        const Floats firstWeights = load(weights);
        const Floats secondWeights = load(weights + kLanes);
        unroll<Rows>([&](int row) {
          const Floats value = splat(*values[row]++);
          first[row] = multiplyAdd(value, firstWeights, first[row]);
          second[row] = multiplyAdd(value, secondWeights, second[row]);
        });
      }
    }
    const Index stride = strip.outputStride;
    const auto finishHalf = [&](Floats(&sums)[Rows], Index at) __attribute__((always_inline)) {
      finish(sums, Rows, epilogue, at, WholePanels ? kLanes : strip.columns - at, output,
             [&](int row) { return row * stride + at; });
    };
    finishHalf(first, column);
    if (WholePanels || column + kLanes < strip.columns) finishHalf(second, column + kLanes);
  }
}

using TileKernel = void (*)(const Strip&, const float* const*, const Epilogue&, float*);

template <bool WholePanels>
constexpr auto kTileKernels = []<int... I>(std::integer_sequence<int, I...>) {
  return std::array<TileKernel, kTileRows>{multiplyTile<I + 1, WholePanels>...};
}(std::make_integer_sequence<int, kTileRows>{});

void locateRows(const RowSource& left, Index firstRow, Index count, const float** rows) {
  Index row = firstRow % left.rowsPerLine;
  Index line = firstRow / left.rowsPerLine % left.linesPerImage;
  Index image = firstRow / left.rowsPerLine / left.linesPerImage;
  for (Index i = 0; i < count; ++i) {
    rows[i] = left.data + image * left.imageStride + line * left.lineStride + row * left.rowStride;
    if (++row < left.rowsPerLine) continue;
    row = 0;
    if (++line < left.linesPerImage) continue;
    line = 0;
    ++image;
  }
}

/// Tiles of nearly equal height: a last tile of one row would run at a quarter of the speed.
void multiplyStrip(const Strip& strip, const float* const* rows, Index rowCount, const Epilogue& epilogue,
                   float* output) {
  const auto& tileKernels = strip.columns % kPanelWidth == 0 ? kTileKernels<true> : kTileKernels<false>;
  const Index tiles = divideUp(rowCount, kTileRows);
  const Index shortHeight = rowCount / tiles;
  const Index tallTiles = rowCount % tiles;
  for (Index tile = 0, row = 0; tile < tiles; ++tile) {
    const Index height = shortHeight + (tile < tallTiles ? 1 : 0);
    const Index offset = row * strip.outputStride;
    tileKernels[height - 1](strip, rows + row, epilogue.startingAt(0, offset), output + offset);
    row += height;
  }
}

struct Range {
  Index begin;
  Index end;

  Index size() const { return end - begin; }
};

void multiplyBlock(const RowSource& left, const float* panels, Index panelStride, const ProductOutput& output,
                   Range rowRange, Range columnRange) {
  const float* rows[kMaxBlockRows];
  locateRows(left, rowRange.begin, rowRange.size(), rows);
  const Index stripWidth = std::max<Index>(1, kStripFloats / std::max<Index>(1, panelStride)) * kPanelWidth;
  for (Index column = columnRange.begin; column < columnRange.end;) {
    Index columns = std::min(stripWidth, columnRange.end - column);
    if (columns > kPanelWidth) columns -= columns % kPanelWidth;  // A partial panel is a strip of its own.
    const Index offset = rowRange.begin * output.rowStride + column;
    const Strip strip{left, panels + column / kPanelWidth * panelStride, panelStride, columns, output.rowStride};
    multiplyStrip(strip, rows, rowRange.size(), output.epilogue.startingAt(column, offset), output.data + offset);
    column += columns;
  }
  if (output.epilogue.curve == Curve::Identity) return;
  for (Index row = rowRange.begin; row < rowRange.end; ++row) {
    float* values = output.data + row * output.rowStride + columnRange.begin;
    applyCurve(output.epilogue.curve, values, values, columnRange.size());
  }
}

}  // namespace

void multiplyPacked(const RowSource& left, const float* panels, Index panelDepth, const ProductOutput& output) {
  if (output.rows == 0 || output.columns == 0) return;
  const Index rowsThatFit = std::clamp(kBlockFloats / std::max<Index>(1, left.depth()), kMinBlockRows, kMaxBlockRows);
  const Index blockRows = divideUp(output.rows, divideUp(output.rows, rowsThatFit));
  const Index rowBlocks = divideUp(output.rows, blockRows);

  // Columns are split only as far as it takes to give every thread several blocks.
  const Index threads = availableThreads();
  const Index wantedBlocks = threads == 1 ? 1 : threads * 8;
  const Index blockColumns = roundUp(divideUp(output.columns, divideUp(wantedBlocks, rowBlocks)), 2 * kPanelWidth);
  const Index columnBlocks = divideUp(output.columns, blockColumns);

  const double blockCost = static_cast<double>(blockRows) * blockColumns * left.depth();
  parallelFor(rowBlocks * columnBlocks, blockCost, [&](Index begin, Index end, int) {
    for (Index block = begin; block < end; ++block) {
      const Index row = block / columnBlocks * blockRows;
      const Index column = block % columnBlocks * blockColumns;
      multiplyBlock(left, panels, panelDepth * kPanelWidth, output, {row, std::min(row + blockRows, output.rows)},
                    {column, std::min(column + blockColumns, output.columns)});
    }
  });
}

}  // namespace tw::kernels
