#include "kernels/narrow_operand.h"

#include "kernels/gemm_tile.h"
#include "kernels/narrow_simd.h"
#include "kernels/parallel.h"

namespace tw::kernels {
namespace {

/// Where one row's words go: its first header word and its next round, in a tile of some height.
struct Place {
  float* header;
  float* round;
  Index height;

  template <typename Vector>
  void add(Vector words) {
    store(round, std::bit_cast<Floats>(words));
    round += height * kStepsPerRound;
  }
};

/// Gives what takes the block's largest magnitude to `Most`.
template <int Most>
TW_INLINE Floats writeScale(const float* block, Index count, const Place& place) {
  const float largest = largestMagnitude(block, count);
  *place.header = largest * (1.0F / Most);
  return splat<Most>() / largest;
}

// These take a whole number of rounds.

void encodeFloats(const float* block, Index count, Place place) {
  for (Index k = 0; k < count; k += kLanes) place.add(load(block + k));
}

void encodeShorts(const float* block, Index count, Place place) {
  const Floats factor = writeScale<32767>(block, count, place);
  const auto rounded = [&](Index k) { return roundToLowBits(load(block + k) * factor); };
  for (Index k = 0; k < count; k += 2 * kLanes) place.add(lowHalves(rounded(k), rounded(k + kLanes)));
}

void encodeBytes(const float* block, Index count, Place place) {
  const Floats factor = writeScale<127>(block, count, place);
  const auto rounded = [&](Index k) {
    return lowHalves(roundToLowBits(load(block + k) * factor), roundToLowBits(load(block + k + kLanes) * factor));
  };
  Ints excess = {};
  for (Index k = 0; k < count; k += 4 * kLanes) {
    const Bytes codes = lowHalves(rounded(k), rounded(k + 2 * kLanes));
    excess = addQuadProducts(excess, codes, std::bit_cast<Bytes>(storedBits<0x01010101U * kInt7Offset>));
    place.add(codes);
  }
  const std::int32_t start = -(excess[0] + excess[1] + excess[2] + excess[3]);
  std::memcpy(place.header + place.height, &start, sizeof start);
}

}  // namespace

NarrowOperand::NarrowOperand(const float* rows, Index count, const NarrowPanels& right)
    : rowWords_(divideUp(right.depth, NarrowLayout(right.format).roundDepth) * kStepsPerRound +
                divideUp(right.depth, NarrowLayout(right.format).blockDepth) * headerWords(right.format)),
      // A tile costs about as much as three single rows.
      tiledRows_((count + kNarrowTileRows - 3) / kNarrowTileRows * kNarrowTileRows),
      words_(1, {std::max(count, tiledRows_), rowWords_}),
      products_(1, {std::max(count, tiledRows_)}) {
  parallelFor(std::max(count, tiledRows_), 8.0 * static_cast<double>(right.depth), [&](Index begin, Index end, int) {
    for (Index row = begin; row < end; ++row) fill(row, rows + std::min(row, count - 1) * right.depth, right);
  });
}

void NarrowOperand::fill(Index row, const float* values, const NarrowPanels& right) const {
  const NarrowLayout layout(right.format);
  const Index height = heightAt(row);
  const Index inTile = row % height;
  const Index headerSize = height * headerWords(right.format);
  const Index blockSize = headerSize + layout.blockDepth / layout.roundDepth * kStepsPerRound * height;
  const auto encodeIntegers = right.format == WeightFormat::Int7 ? encodeBytes : encodeShorts;
  const auto encode = layout.isInteger ? encodeIntegers : encodeFloats;
  float* const tile = tileAt(row - inTile);
  Floats product = {};
  for (Index first = 0, at = 0; first < right.depth; first += layout.blockDepth, at += blockSize) {
    const Index count = std::min(layout.blockDepth, right.depth - first);
    const Index padded = (count + layout.roundDepth - 1) & -layout.roundDepth;
    float block[NarrowLayout::kMostBlockDepth];
    for (Index k = padded - kLanes; k >= count; k -= kLanes) store(block + k, Floats{});
    forEachVector(count, [&, centers = right.centers, spreads = right.spreads](Index k, Index lanes) {
      const auto part = [&](const float* all) { return loadFirst(all + first + k, lanes); };
      if (centers) product = multiplyAdd(part(values), part(centers), product);
      store(block + k, centers ? part(values) * part(spreads) : part(values));
    });
    encode(block, padded, {tile + at + inTile, tile + at + headerSize + inTile * kStepsPerRound, height});
  }
  products_.part()[row] = sumLanes(product);
}

}  // namespace tw::kernels
