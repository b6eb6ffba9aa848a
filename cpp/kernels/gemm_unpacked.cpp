#include <algorithm>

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

}  // namespace

void packPanels(MatrixView matrix, Index depth, Index columns, float* panels) {
  for (Index column = 0; column < columns; column += kPanelWidth) {
    packPanel(columnsFrom(matrix, column), depth, std::min(kPanelWidth, columns - column), panels + column * depth);
  }
}

void multiply(const float* left, Index leftRowStride, MatrixView right, Index depth, const ProductOutput& output) {
  if (output.rows == 0 || output.columns == 0) return;
  if (output.rows <= kMostUnpackedRows && (right.rowStride == 1 || right.columnStride == 1)) {
    constexpr Index kWidth = 256;
    const double cost = 4.0 * kWidth * depth;  // Bound by memory, not by arithmetic.
    return parallelFor(divideUp(output.columns, kWidth), cost, [&](Index begin, Index end, int) {
      const Index column = begin * kWidth;
      for (Index row = 0; row < output.rows; ++row) {
        const Index offset = row * output.rowStride + column;
        multiplyRow(left + row * leftRowStride, columnsFrom(right, column), depth,
                    std::min(end * kWidth, output.columns) - column, output.epilogue.startingAt(column, offset),
                    output.data + offset);
      }
    });
  }

  const Index columnsThatFit = std::max(4 * kPanelWidth, kPieceFloats / std::max<Index>(1, depth));
  const Index width = roundUp(divideUp(output.columns, divideUp(output.columns, columnsThatFit)), kPanelWidth);
  const Scratch<float> panels(availableThreads(), {width, depth});
  const double cost = static_cast<double>(output.rows) * width * depth;
  parallelFor(divideUp(output.columns, width), cost, [&](Index begin, Index end, int thread) {
    for (Index column = begin * width; column < end * width; column += width) {
      const Index columns = std::min(width, output.columns - column);
      packPanels(columnsFrom(right, column), depth, columns, panels.part(thread));
      multiplyPacked(
          {left, leftRowStride, depth}, panels.part(thread), depth,
          {output.data + column, output.rowStride, output.rows, columns, output.epilogue.startingAt(column, column)});
    }
  });
}

}  // namespace tw::kernels
