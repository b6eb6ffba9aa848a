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

  /// Where some neighbouring rows start.
  void locate(Index firstRow, std::span<const float*> rows) const;
};

/// Where a product goes.
struct ProductOutput {
  float* data;
  Index rowStride;
  Index rows;
  Index columns;
  Epilogue epilogue = {};

  ProductOutput part(Index firstRow, Index rowCount, Index firstColumn, Index columnCount) const {
    const Index offset = firstRow * rowStride + firstColumn;
    return {data + offset, rowStride, rowCount, columnCount, epilogue.startingAt(firstColumn, offset)};
  }

  /// The last step of the epilogue, on what has been stored.
  void applyCurve() const {
    for (Index row = 0; epilogue.curve != Curve::Identity && row < rows; ++row)
      kernels::applyCurve(epilogue.curve, data + row * rowStride, data + row * rowStride, columns);
  }
};

/// A packed right-hand side.
struct Panels {
  const float* data;
  Index depth;                     ///< The rows in each panel, of which a product uses the first left.depth().
  const float* partial = nullptr;  ///< Where a last panel that is not full lies, if not after the others.
};

/// output = epilogue(left * right)
void multiplyPacked(const RowSource& left, Panels right, const ProductOutput& output);

/// The same for contiguous rows, leaving out their zeros if that pays. It may allocate.
void multiplyRows(const float* rows, Panels right, const ProductOutput& output);

/// The same, always leaving out the zeros on the left. It gives false, and leaves the output undefined, if a weight is
/// not finite.
bool multiplySkippingZeros(const RowSource& left, Panels right, const ProductOutput& output);

/// The time that would take, as a share of multiplyPacked's, for rows that are drawn from `values`. It is 1 or more for
/// sizes that it cannot take.
double costOfSkippingZeros(std::span<const float> values, Index runLength, Index depth, Index rows, Index columns);

/// A product with a right-hand side that is used once, and is packed piece by piece if at all.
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
