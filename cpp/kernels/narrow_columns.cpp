// Converts single columns to and from narrow panels.

#include "kernels/gemm_narrow.h"
#include "kernels/narrow_simd.h"
#include "kernels/rows.h"

namespace tw::kernels {
namespace {

/// Calls `visit(k, element, scale)` for each weight of a column. `element` is its place in its chunk, in the unit
/// that the format is addressed in: in int4, the 16 bits that hold the same place of four pairs.
template <WeightFormat Format, typename Element, typename Visit>
TW_INLINE void forEachWeight(const NarrowPanels& panels, Index column, Visit visit) {
  constexpr NarrowLayout kLayout(Format);
  constexpr Index kPairStride = Format == WeightFormat::Int4 ? 0 : 2 * kLanes;
  const Index depth = panels.depth;
  const Index inPanel = column % kNarrowPanelWidth;
  std::byte* at = panels.data + column / kNarrowPanelWidth * kLayout.panelBytes(depth);
  float* scale = nullptr;
  for (Index k = 0; k < depth; k += kLayout.roundDepth, at += kLayout.roundBytes) {
    if (kLayout.isInteger && k % kLayout.blockDepth == 0) {
      scale = reinterpret_cast<float*>(at) + inPanel;
      at += kLayout.scaleBytes;
    }
    Element* const pair = reinterpret_cast<Element*>(at + inPanel / kLanes * kLayout.chunkBytes) + inPanel % kLanes * 2;
    unroll<kLayout.roundDepth>([&](int i) {
      if (k + i < depth) visit(k + i, pair[i / 2 * kPairStride + i % 2], scale);
    });
  }
}

constexpr int nibbleShift(Index k) { return static_cast<int>(k & 6) * 2; }

}  // namespace

void NarrowPanels::writeColumn(Index column, const std::int16_t* codes, const float* scales) const {
  using enum WeightFormat;
  if (format == Int8) {
    forEachWeight<Int8, std::int8_t>(*this, column, [=](Index k, std::int8_t& element, float* scale) {
      element = static_cast<std::int8_t>(codes[k]);
      if (k % NarrowLayout(Int8).blockDepth == 0) *scale = scales[k / NarrowLayout(Int8).blockDepth];
    });
  } else if (format == Int4) {
    forEachWeight<Int4, std::uint16_t>(*this, column, [=](Index k, std::uint16_t& element, float* scale) {
      element |= (codes[k] & 15) << nibbleShift(k);
      if (k % kInt4Group == 0) *scale = scales[k / kInt4Group];
    });
  } else {
    forEachWeight<Float16, std::int16_t>(*this, column,
                                         [=](Index k, std::int16_t& element, float*) { element = codes[k]; });
  }
}

void NarrowPanels::readColumn(Index column, float* values) const {
  using enum WeightFormat;
  if (format == Int8) {
    forEachWeight<Int8, std::int8_t>(*this, column, [=](Index k, std::int8_t element, const float* scale) {
      values[k] = static_cast<float>(element) * *scale;
    });
  } else if (format == Int4) {
    forEachWeight<Int4, std::uint16_t>(*this, column, [=](Index k, std::uint16_t element, const float* scale) {
      values[k] = static_cast<float>(element << (28 - nibbleShift(k)) >> 28) * *scale;
    });
  } else {
    forEachWeight<Float16, std::uint16_t>(*this, column, [&](Index k, std::uint16_t element, float*) {
      values[k] = format == Float16 ? widenUpperHalves(Ints{element << 16})[0] : std::bit_cast<float>(element << 16);
    });
  }
}

void quantizeColumn(WeightFormat format, const float* values, Index depth, std::int16_t* codes, float* scales) {
  const Index blockDepth = NarrowLayout(format).blockDepth;
  const bool isInt8 = format == WeightFormat::Int8;
  for (Index k = 0; k < depth; k += blockDepth, ++scales) {
    const Index count = std::min(blockDepth, depth - k);
    const float largest = largestMagnitude(values + k, count);
    // In int4 the scale takes the sign that maps the block's extreme to -8, so that all sixteen codes are used.
    *scales = isInt8 ? largest / 127 : largest / (maxRow(values + k, count) == largest ? -8.0F : 8.0F);
    roundToShorts(values + k, count, 1 / *scales, isInt8 ? 127 : 7, codes + k);
  }
}

}  // namespace tw::kernels
