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
  constexpr int kNeighbours = Format == WeightFormat::Int7 ? 4 : 2;
  constexpr Index kStepStride = Format == WeightFormat::Int4 ? 0 : kNeighbours * kLanes;
  const Index depth = panels.depth;
  const Index inPanel = column % kNarrowPanelWidth;
  std::byte* at = panels.data + column / kNarrowPanelWidth * kLayout.panelBytes(depth);
  float* scale = nullptr;
  for (Index k = 0; k < depth; k += kLayout.roundDepth, at += kLayout.roundBytes) {
    if (kLayout.isInteger && k % kLayout.blockDepth == 0) {
      scale = reinterpret_cast<float*>(at) + inPanel;
      at += kLayout.scaleBytes;
    }
    Element* const first =
        reinterpret_cast<Element*>(at + inPanel / kLanes * kLayout.chunkBytes) + inPanel % kLanes * kNeighbours;
    unroll<kLayout.roundDepth>([&](int i) {
      if (k + i < depth) visit(k + i, first[i / kNeighbours * kStepStride + i % kNeighbours], scale);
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
      if (k % NarrowLayout(Int4).blockDepth == 0) *scale = scales[k / NarrowLayout(Int4).blockDepth];
    });
  } else if (format == Int7) {
    forEachWeight<Int7, std::int8_t>(*this, column, [=](Index k, std::int8_t& element, float* scale) {
      element = static_cast<std::int8_t>(codes[k] + kInt7Offset);
      if (k % NarrowLayout(Int7).blockDepth == 0) *scale = scales[k / NarrowLayout(Int7).blockDepth];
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
  } else if (format == Int7) {
    forEachWeight<Int7, std::int8_t>(*this, column, [=](Index k, std::int8_t element, const float* scale) {
      values[k] = static_cast<float>(element - kInt7Offset) * *scale;
    });
  } else {
    forEachWeight<Float16, std::uint16_t>(*this, column, [&](Index k, std::uint16_t element, float*) {
      values[k] = format == Float16 ? widenUpperHalves(Ints{element << 16})[0] : std::bit_cast<float>(element << 16);
    });
  }
  for (Index k = 0; centers && k < depth; ++k) values[k] = values[k] * spreads[k] + centers[k];
}

void quantizeColumn(const NarrowPanels& panels, const float* values, std::int16_t* codes, float* scales) {
  const Index blockDepth = NarrowLayout(panels.format).blockDepth;
  const bool isInt8 = panels.format == WeightFormat::Int8;
  const float beyond = panels.format == WeightFormat::Int4 ? 8 : kInt7Offset;
  for (Index k = 0; k < panels.depth; k += blockDepth, ++scales) {
    const Index count = std::min(blockDepth, panels.depth - k);
    float block[NarrowLayout::kMostBlockDepth];
    forEachVector(count, [&](Index i, Index lanes) {
      const auto part = [&](const float* all) { return loadFirst(all + k + i, lanes, 1); };
      store(block + i, panels.centers ? (part(values) - part(panels.centers)) / part(panels.spreads) : part(values));
    });
    const float largest = largestMagnitude(block, count);
    // With fewer bits, the scale takes the sign that maps the block's extreme to the lowest code, so that all are used.
    *scales = isInt8 ? largest / 127 : largest / (maxRow(block, count) == largest ? -beyond : beyond);
    forEachVector(count, [&](Index i, Index lanes) {
      const Ints rounded =
          roundToLowBits(atMost(loadFirst(block + i, lanes) * (1 / *scales), splat(isInt8 ? 127 : beyond - 1)));
      const Shorts low = lowHalves(rounded, rounded);
      std::memcpy(codes + k + i, &low, kLanes * sizeof *codes);
    });
  }
}

}  // namespace tw::kernels
