#pragma once

// The GEMM microkernel.

#include "kernels/finish.h"
#include "kernels/gemm.h"

namespace tw::kernels {

/// The most rows whose sums stay in x86's sixteen registers, where a product that is not fused takes one more. Arm has
/// twice as many, but wasm cannot ask which it is on.
inline constexpr int kTileRows = kHasFusedMultiplyAdd ? 6 : 5;

/// How many steps along the depth the inner loop takes before it moves its pointers.
inline constexpr int kStepsPerRound = 4;

/// Some neighbouring panels, and the columns of the output that they give.
struct Strip {
  const RowSource& left;
  const float* panels;
  Index panelStride;
  Index columns;
  Index outputStride;
};

/// Each round reads one byte of the weights that come next. Spread over a whole strip, those reads are slow enough for
/// the processor's own prefetcher to run ahead of them.
struct ReadAhead {
  const volatile char* at;
  Index step;
};

/// Hides a value from the optimizer, which would otherwise merge the steps of a round into one block, hoist all their
/// loads, spill the sums, and turn constant offsets into additions.
template <typename T>
TW_INLINE void conceal(T& value) {
  asm("" : "+r"(value));
}

/// `Rows` rows by `Width` panels at a time.
template <int Rows, int Width, bool WholePanels>
void multiplyTile(const Strip& strip, const float* const* rows, const Epilogue& epilogue, float* output,
                  ReadAhead& readAhead) {
  constexpr int kVectors = Width * kPanelWidth / kLanes;
  const volatile char* ahead = readAhead.at;
  const float* panel = strip.panels;
  for (Index column = 0; column < strip.columns; column += Width * kPanelWidth, panel += Width * strip.panelStride) {
    Floats sums[kVectors][Rows] = {};
    const float* runWeights = panel;
    for (const Index run : strip.left.runs) {
      const float* values[Rows];
      const float* weights[Width];
      unroll<Rows>([&](int row) { values[row] = rows[row] + run; });
      unroll<Width>([&](int i) { weights[i] = runWeights + i * strip.panelStride; });
      runWeights += strip.left.runLength * kPanelWidth;
      Index left = strip.left.runLength;
      const auto step = [&](int k) __attribute__((always_inline)) {
        Floats factors[kVectors];
        unroll<kVectors>([&](int i) { factors[i] = load(weights[i / 2] + k * kPanelWidth + i % 2 * kLanes); });
        unroll<Rows>([&](int row) {
          const Floats value = splat(values[row][k]);
          unroll<kVectors>([&](int i) { sums[i][row] = multiplyAdd(value, factors[i], sums[i][row]); });
        });
        conceal(left);
        return left != k + 1;
      };
      const Index aheadStep = readAhead.step;
#pragma clang loop unroll(disable)
      while (step(0) && step(1) && step(2) && step(3)) {
        static_cast<void>(*ahead);
        ahead += aheadStep;
        left -= kStepsPerRound;
        unroll<Rows>([&](int row) { conceal(values[row] += kStepsPerRound); });
        unroll<Width>([&](int i) { conceal(weights[i] += kStepsPerRound * kPanelWidth); });
      }
    }
    const Index stride = strip.outputStride;
    unroll<kVectors>([&](int i) {
      const Index at = column + i * kLanes;
      if (!WholePanels && at >= strip.columns) return;
      finish(sums[i], Rows, epilogue, at, WholePanels ? kLanes : strip.columns - at, output,
             [&](int row) { return row * stride + at; });
    });
  }
  readAhead.at = ahead;
}

using TileKernel = decltype(&multiplyTile<1, 1, true>);

/// Multiplies strips by some rows, a tile at a time, and meanwhile fetches the weights that come next.
class StripMultiplier {
 public:
  /// The reads of `upcoming` are spread over panels whose depths add up to `panelDepths`.
  StripMultiplier(std::span<const float* const> rows, Index columns, Index panelDepths = 1,
                  std::span<const float> upcoming = {});

  /// Leaves out the epilogue's curve.
  void multiply(const Strip& strip, const Epilogue& epilogue, float* output) {
    for (Index tile = 0, row = 0; tile < tiles_; ++tile) {
      const bool isTall = tile < tallTiles_;
      const Index offset = row * strip.outputStride;
      (isTall ? tall_ : short_)(strip, &rows_[row], epilogue.startingAt(0, offset), output + offset, readAhead_);
      row += shortHeight_ + (isTall ? 1 : 0);
    }
  }

 private:
  std::span<const float* const> rows_;
  // Tiles of nearly equal height: a last tile of one row would run at a quarter of the speed.
  Index tiles_;
  Index shortHeight_;
  Index tallTiles_;
  TileKernel short_;
  TileKernel tall_;
  ReadAhead readAhead_;
};

}  // namespace tw::kernels
