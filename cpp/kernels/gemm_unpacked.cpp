#include <algorithm>
#include <optional>

#include "kernels/finish.h"
#include "kernels/gemm.h"
#include "kernels/parallel.h"
#include "kernels/scratch.h"
#include "kernels/transpose.h"

namespace tw::kernels {
namespace {

/// How much of the right-hand side is packed at once: it stays in the level 2 cache.
constexpr Index kPieceFloats = 64 * Index{1024};

/// Up to this many rows, packing would cost more than the product.
constexpr Index kMostUnpackedRows = 2;

/// In multiply-adds, for each element.
constexpr double kPackingCost = 8;

void packPanel(MatrixView matrix, Index depth, Index width, float* panel) {
  if (width == kPanelWidth && matrix.columnStride == 1) {
    for (Index row = 0; row < depth; ++row) {
      store(panel + row * kPanelWidth, load(matrix.data + row * matrix.rowStride));
      store(panel + row * kPanelWidth + kLanes, load(matrix.data + row * matrix.rowStride + kLanes));
    }
    return;
  }
  if (width < kPanelWidth) std::fill_n(panel, depth * kPanelWidth, 0.0F);
  if (matrix.rowStride == 1) return transpose(matrix.data, matrix.columnStride, panel, kPanelWidth, width, depth);
  for (Index row = 0; row < depth; ++row) {
    for (Index column = 0; column < width; ++column) {
      panel[row * kPanelWidth + column] = matrix.data[row * matrix.rowStride + column * matrix.columnStride];
    }
  }
}

/// Four dot products at a time, for a right-hand side whose columns are contiguous.
void dotColumns(const float* row, MatrixView right, Index depth, Index columns, float* sums) {
  for (Index column = 0; column < columns; column += kLanes) {
    const float* weights[kLanes];
    unroll<kLanes>([&](int i) { weights[i] = right.data + std::min(column + i, columns - 1) * right.columnStride; });
    Floats dots[kLanes] = {};
    forEachVector(depth, [&](Index k, Index lanes) {
      const Floats values = loadFirst(row + k, lanes);
      unroll<kLanes>([&](int i) { dots[i] = multiplyAdd(values, loadFirst(weights[i] + k, lanes), dots[i]); });
    });
    transpose4x4(dots[0], dots[1], dots[2], dots[3]);
    storeFirst(sums + column, (dots[0] + dots[1]) + (dots[2] + dots[3]), columns - column);
  }
}

template <int Count>
void addScaledRows(const float* factors, const float* rows, Index rowStride, Index columns, float* sums) {
  Floats splats[Count];
  unroll<Count>([&](int i) { splats[i] = splat(factors[i]); });
  forEachVector(columns, [&](Index column, Index lanes) {
    Floats sum = loadFirst(sums + column, lanes);
    unroll<Count>([&](int i) { sum = multiplyAdd(splats[i], loadFirst(rows + i * rowStride + column, lanes), sum); });
    storeFirst(sums + column, sum, lanes);
  });
}

/// A weighted sum of rows, for a right-hand side whose rows are contiguous.
void combineRows(const float* row, MatrixView right, Index depth, Index columns, float* sums) {
  constexpr int kRowsAtOnce = 4;
  std::fill_n(sums, columns, 0.0F);
  Index k = 0;
  for (; k + kRowsAtOnce <= depth; k += kRowsAtOnce) {
    addScaledRows<kRowsAtOnce>(row + k, right.data + k * right.rowStride, right.rowStride, columns, sums);
  }
  for (; k < depth; ++k) addScaledRows<1>(row + k, right.data + k * right.rowStride, 0, columns, sums);
}

void multiplyRow(const float* row, MatrixView right, Index depth, Index columns, const Epilogue& epilogue,
                 float* output) {
  (right.rowStride == 1 ? dotColumns : combineRows)(row, right, depth, columns, output);
  forEachVector(columns, [&](Index column, Index lanes) {
    Floats sums[] = {loadFirst(output + column, lanes)};
    finish(sums, 1, epilogue, column, lanes, output, [&](int) { return column; });
  });
  applyCurve(epilogue.curve, output, output, columns);
}

MatrixView columnsFrom(MatrixView matrix, Index column) {
  return {matrix.data + column * matrix.columnStride, matrix.rowStride, matrix.columnStride};
}

/// A product is cut into pieces of columns, which threads take.
struct Pieces {
  Pieces(MatrixView right, Index depth, const ProductOutput& output)
      : arePacked(output.rows > kMostUnpackedRows || (right.rowStride != 1 && right.columnStride != 1)) {
    constexpr Index kUnpackedWidth = 256;
    const Index columnsThatFit =
        arePacked ? std::max(4 * kPanelWidth, kPieceFloats / std::max<Index>(1, depth)) : kUnpackedWidth;
    width = roundUp(divideUp(output.columns, divideUp(output.columns, columnsThatFit)), kPanelWidth);
    count = divideUp(output.columns, width);
  }

  bool arePacked;
  Index width;
  Index count;
};

}  // namespace

void packPanels(MatrixView matrix, Index depth, Index columns, float* panels) {
  parallelFor(divideUp(columns, kPanelWidth), kPackingCost * kPanelWidth * depth, [&](Index begin, Index end, int) {
    for (Index column = begin * kPanelWidth; column < end * kPanelWidth; column += kPanelWidth) {
      packPanel(columnsFrom(matrix, column), depth, std::min(kPanelWidth, columns - column), panels + column * depth);
    }
  });
}

void packPanelsInPlace(float* matrix, Index channels, Index taps, Index columns) {
  const Index depth = channels * taps;
  const Index panelSize = kPanelWidth * depth;
  const Scratch<float> copies(availableThreads(), {panelSize});
  parallelFor(columns / kPanelWidth, kPackingCost * panelSize, [&](Index begin, Index end, int thread) {
    for (float* panel = matrix + begin * panelSize; panel < matrix + end * panelSize; panel += panelSize) {
      packPanel({panel, 1, depth}, depth, kPanelWidth, copies.part(thread));
      for (Index tap = 0; tap < taps; ++tap) {
        packPanel({copies.part(thread) + tap * kPanelWidth, taps * kPanelWidth, 1}, channels, kPanelWidth,
                  panel + tap * channels * kPanelWidth);
      }
    }
  });
}

void multiply(const float* left, Index leftRowStride, MatrixView right, Index depth, const ProductOutput& output) {
  multiplyBatch({1, 0, 0}, left, leftRowStride, right, depth, output);
}

void multiplyBatch(ProductBatch batch, const float* left, Index leftRowStride, MatrixView right, Index depth,
                   const ProductOutput& output) {
  if (output.rows == 0 || output.columns == 0) return;
  const Pieces pieces(right, depth, output);
  std::optional<Scratch<float>> panels;
  if (pieces.arePacked) panels.emplace(availableThreads(), std::initializer_list<Index>{pieces.width, depth});

  const auto multiplyPieces = [&](Index begin, Index end, int thread) {
    for (Index piece = begin; piece < end; ++piece) {
      const Index item = piece / pieces.count;
      const Index column = piece % pieces.count * pieces.width;
      const Index columns = std::min(pieces.width, output.columns - column);
      const ProductOutput target = output.part(item * output.rows, output.rows, column, columns);
      const float* const rows = left + item * batch.leftStride;
      MatrixView part = columnsFrom(right, column);
      part.data += item * batch.rightStride;
      if (panels) {
        packPanels(part, depth, columns, panels->part(thread));
        multiplyPacked({rows, leftRowStride, depth}, {panels->part(thread), depth}, target);
        continue;
      }
      for (Index row = 0; row < output.rows; ++row) {
        const ProductOutput line = target.part(row, 1, 0, columns);
        multiplyRow(rows + row * leftRowStride, part, depth, columns, line.epilogue, line.data);
      }
    }
  };
  // A few large pieces would not divide evenly, so then the threads share each one.
  const Index count = batch.count * pieces.count;
  const int threads = availableThreads();
  if (panels && count < 4 * threads && count % threads != 0) return multiplyPieces(0, count, 0);
  parallelFor(count, (static_cast<double>(output.rows) + 4) * pieces.width * depth, multiplyPieces);
}

}  // namespace tw::kernels
