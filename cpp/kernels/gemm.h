#pragma once

#include <limits>
#include <span>

#include "kernels/activation.h"

namespace tw::kernels {

struct MatrixView {
  const float* data;
  Index rowStride;
  Index columnStride;
};

/// A packed right-hand side is a run of panels, each of this many columns by all the rows, padded with zeros.
inline constexpr Index kPanelWidth = 8;

void packPanels(MatrixView matrix, Index depth, Index columns, float* panels);

/// The left-hand side, read where it lies. A row is one run of `runLength` floats at each offset in `runs`, so
/// that the window of a convolution is a row with no im2col copy. Rows are numbered across lines, then images.
struct RowSource {
  static constexpr Index kSingleRun[] = {0};
  static constexpr Index kUnbounded = std::numeric_limits<Index>::max();

  const float* data;
  Index rowStride;
  Index runLength;
  std::span<const Index> runs = kSingleRun;
  Index rowsPerLine = kUnbounded;
  Index lineStride = 0;
  Index linesPerImage = kUnbounded;
  Index imageStride = 0;

  Index depth() const { return runLength * std::ssize(runs); }
};

/// Where a product goes.
struct ProductOutput {
  float* data;
  Index rowStride;
  Index rows;
  Index columns;
  Epilogue epilogue = {};
};

/// output = epilogue(left * right), where `panels` hold `panelDepth` rows each and the first left.depth() are used.
void multiplyPacked(const RowSource& left, const float* panels, Index panelDepth, const ProductOutput& output);

/// The same for a right-hand side that is used once, and is packed piece by piece if at all.
void multiply(const float* left, Index leftRowStride, MatrixView right, Index depth, const ProductOutput& output);

}  // namespace tw::kernels
