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

/// The same for contiguous columns, a whole number of panels of them, in their own memory. A column that runs over
/// (channel, tap) becomes one over (tap, channel).
void packPanelsInPlace(float* matrix, Index channels, Index taps, Index columns);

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

/// A packed right-hand side.
struct Panels {
  const float* data;
  Index depth;                     ///< The rows in each panel, of which a product uses the first left.depth().
  const float* partial = nullptr;  ///< Where a last panel that is not full lies, if not after the others.
};

/// output = epilogue(left * right)
void multiplyPacked(const RowSource& left, Panels right, const ProductOutput& output);

/// The same for a right-hand side that is used once, and is packed piece by piece if at all.
void multiply(const float* left, Index leftRowStride, MatrixView right, Index depth, const ProductOutput& output);

struct ProductBatch {
  Index count;
  Index leftStride;
  Index rightStride;
};

/// Several such products, whose outputs follow each other.
void multiplyBatch(ProductBatch batch, const float* left, Index leftRowStride, MatrixView right, Index depth,
                   const ProductOutput& output);

}  // namespace tw::kernels
