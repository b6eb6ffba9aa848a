#pragma once

// Products with weights of 16, 8 or 4 bits, which are widened in registers.

#include "kernels/gemm.h"

namespace tw::kernels {

enum class WeightFormat : std::uint8_t { Float16, BFloat16, Int8, Int4 };

inline constexpr int kWeightFormatCount = 4;
inline constexpr Index kNarrowPanelWidth = 16;

/// How many weights along the depth share a scale in int4.
inline constexpr Index kInt4Group = 32;

/// A right-hand side is a run of panels, each of 16 columns. A panel is a run of blocks along the depth: a scale for
/// each column if the format is an integer, then rounds. A round is a chunk for every four columns, and a chunk holds
/// pairs of neighbours along the depth, column by column. Padding is zero.
struct NarrowLayout {
  constexpr explicit NarrowLayout(WeightFormat format)
      : isInteger(format == WeightFormat::Int8 || format == WeightFormat::Int4),
        roundDepth(isInteger ? 8 : 4),
        blockDepth(format == WeightFormat::Int4 ? kInt4Group : 256),
        chunkBytes(format == WeightFormat::Int4 ? 16 : 32),
        roundBytes(4 * chunkBytes),
        scaleBytes(isInteger ? kNarrowPanelWidth * Index{sizeof(float)} : 0),
        blockBytes(scaleBytes + blockDepth / roundDepth * roundBytes) {}

  constexpr Index panelBytes(Index depth) const {
    return divideUp(depth, blockDepth) * scaleBytes + divideUp(depth, roundDepth) * roundBytes;
  }

  bool isInteger;
  Index roundDepth;
  Index blockDepth;  ///< Short enough that a sum of products with int16 fits 32 bits.
  Index chunkBytes;
  Index roundBytes;
  Index scaleBytes;
  Index blockBytes;
};

struct NarrowPanels {
  /// Fills a column that is still zero. `codes` are integers, or the bits of 16-bit floats, which in float16 must be
  /// finite. `scales` has one for each block.
  void writeColumn(Index column, const std::int16_t* codes, const float* scales) const;

  void readColumn(Index column, float* values) const;

  std::byte* data;
  WeightFormat format;
  Index depth;
};

/// Rounds one column to an integer format, with a scale for each block. `codes` has room for a whole number of rounds.
void quantizeColumn(WeightFormat format, const float* values, Index depth, std::int16_t* codes, float* scales);

/// output = epilogue(left * right), for contiguous rows and a depth above zero. For integer weights, each block of a
/// row is first rounded to int16.
void multiplyNarrow(const float* left, const NarrowPanels& right, const ProductOutput& output);

}  // namespace tw::kernels
