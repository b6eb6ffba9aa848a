#pragma once

// Products with weights of 16, 8 or 4 bits.

#include <array>

#include "kernels/gemm.h"

namespace tw::kernels {

/// Int7 meets inputs that are rounded to 8 bits. It is a byte that holds a code plus 64, since wasm's product of bytes
/// is the same on all processors only if one side lies from 0 to 127.
enum class WeightFormat : std::uint8_t { Float16, BFloat16, Int8, Int4, Int7 };

inline constexpr int kWeightFormatCount = 5;
inline constexpr Index kNarrowPanelWidth = 16;

inline constexpr int kInt7Offset = 64;

/// A right-hand side is a run of panels, each of 16 columns. A panel is a run of blocks along the depth: a scale for
/// each column if the format is an integer, then rounds. A round is a chunk for every four columns, and a chunk holds
/// four steps. A step is a few neighbours along the depth, column by column. Padding is zero.
struct NarrowLayout {
  /// Short enough that a sum of products with int16 fits 32 bits.
  static constexpr Index kMostBlockDepth = 256;

  constexpr explicit NarrowLayout(WeightFormat format)
      : isInteger(format >= WeightFormat::Int8),
        roundDepth(std::array{4, 4, 8, 8, 16}[static_cast<int>(format)]),
        blockDepth(format >= WeightFormat::Int4 ? 32 : kMostBlockDepth),
        chunkBytes(std::array{32, 32, 32, 16, 64}[static_cast<int>(format)]),
        roundBytes(4 * chunkBytes),
        scaleBytes(isInteger ? kNarrowPanelWidth * Index{sizeof(float)} : 0),
        blockBytes(scaleBytes + blockDepth / roundDepth * roundBytes) {}

  constexpr Index panelBytes(Index depth) const {
    return divideUp(depth, blockDepth) * scaleBytes + divideUp(depth, roundDepth) * roundBytes;
  }

  bool isInteger;
  Index roundDepth;
  Index blockDepth;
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
  /// If given, the weight in row k is code * scale * spreads[k] + centers[k].
  const float* centers = nullptr;
  const float* spreads = nullptr;
};

/// Rounds one column to the panels' integer format, with a scale for each block. `codes` has room for a whole number of
/// rounds.
void quantizeColumn(const NarrowPanels& panels, const float* values, std::int16_t* codes, float* scales);

/// output = epilogue(left * right), for contiguous rows and a depth above zero. For integer weights, each block of a
/// row is first rounded to int16, or for Int7 to int8.
void multiplyNarrow(const float* left, const NarrowPanels& right, const ProductOutput& output);

}  // namespace tw::kernels
