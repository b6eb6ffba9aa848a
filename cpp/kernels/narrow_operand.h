#pragma once

#include "kernels/gemm_narrow.h"
#include "kernels/scratch.h"

namespace tw::kernels {

/// Widening and multiplying take registers too, so a tile is shorter than in float32.
inline constexpr int kNarrowTileRows = 5;

/// The left-hand side of a narrow product as 32-bit words, one for each step of the microkernel: a float, two int16 or
/// four int8. The rows of a tile are interleaved round by round, and each block starts with their headers.
class NarrowOperand {
 public:
  NarrowOperand(const float* rows, Index count, const NarrowPanels& right);

  /// Integers have a scale. For Int7 there is also what the sums start from, which takes the weights' offset away.
  static constexpr Index headerWords(WeightFormat format) {
    return Index{NarrowLayout(format).isInteger} + Index{format == WeightFormat::Int7};
  }

  Index heightAt(Index row) const { return row < tiledRows_ ? kNarrowTileRows : 1; }
  float* tileAt(Index row) const { return words_.part() + row * rowWords_; }
  float productWithCenters(Index row) const { return products_.part()[row]; }

 private:
  void fill(Index row, const float* values, const NarrowPanels& right) const;

  Index rowWords_;
  Index tiledRows_;
  Scratch<float> words_;
  Scratch<float> products_;
};

}  // namespace tw::kernels
