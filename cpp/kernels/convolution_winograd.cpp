// The weights are transformed as they are used, a few thousand at a time. Stored, they would be four times the size,
// and several threads would wait longer for them to arrive than it takes to make them.

#include <algorithm>
#include <atomic>
#include <cmath>

#include "kernels/blocks.h"
#include "kernels/convolution.h"
#include "kernels/fetch.h"
#include "kernels/gemm_tile.h"
#include "kernels/parallel.h"
#include "kernels/scratch.h"
#include "kernels/winograd_transforms.h"

namespace tw::kernels {
namespace {

using winograd::Vectors;

constexpr Index kTaps = 9;

/// So many tiles share each transformed weight.
constexpr Index kMostBlockTiles = 54;

/// So many output channels are finished together, which fills whole cache lines.
constexpr Index kGroupWidth = 4 * kPanelWidth;

/// One more cache line keeps planes from all falling into the same cache sets.
constexpr Index kPlanePadding = 16;

/// Applies a transform from `From` to `To` values along both axes of a square, of which `rows` result rows are wanted.
/// The loops stay rolled: one pass at a time fits the registers, and the square does not.
template <int From, int To, Vectors<To> (*Transform)(const Vectors<From>&), typename Read, typename WriteRow>
TW_INLINE void transformSquare(Index rows, Read read, WriteRow writeRow) {
  Vectors<From> halfway[To];
#pragma clang loop unroll(disable)
  for (int column = 0; column < From; ++column) {
    Vectors<From> values;
    unroll<From>([&](int row) { values[row] = read(row, column); });
    const Vectors<To> transformed = Transform(values);
    unroll<To>([&](int row) { halfway[row][column] = transformed[row]; });
  }
#pragma clang loop unroll(disable)
  for (int row = 0; row < rows; ++row) writeRow(row, Transform(halfway[row]));
}

/// Makes one row of planes from a panel, in which each tap has `count` weights.
template <typename Filter, int Row>
void transformWeights(const float* panel, Index count, float* __restrict planes) {
#pragma clang loop unroll(disable)
  for (Index i = 0; i < count; i += kLanes) {
    Vectors<3> row;
    unroll<3>([&](int x) {
      const auto tap = [&](int y) { return load(panel + (y * 3 + x) * count + i); };
      row[x] = Filter::weights({tap(0), tap(1), tap(2)})[Row];
    });
    const Vectors<Filter::kSide> values = Filter::weights(row);
    unroll<Filter::kSide>([&](int x) { store(planes + x * (count + kPlanePadding) + i, values[x]); });
  }
}

/// The first output of a tile.
struct Corner {
  Index image;
  Index row;
  Index column;
};

/// Some tiles, and their values at each position of the transformed square: a plane.
struct Planes {
  float* data;
  Index stride;
};

/// What depends on the filter.
struct Steps {
  int tile;
  int side;
  const float* scales;
  const decltype(&transformWeights<winograd::TwoOutputs, 0>)* weightRows;
  void (*input)(const Convolution&, Corner, const float* zeros, Planes);
  Floats (*output)(const Convolution&, Corner, Index firstChannel, Index endChannel, Planes);
};

template <typename Filter>
void transformInput(const Convolution& convolution, Corner corner, const float* zeros, Planes planes) {
  constexpr int kSide = Filter::kSide;
  const ImageWindow& window = convolution.window;
  const float* pixels[kSide][kSide];
#pragma clang loop unroll(disable)
  for (int i = 0; i < kSide * kSide; ++i) {
    pixels[i / kSide][i % kSide] = window.pixel(convolution.input, corner.image, window.y.source(corner.row, i / kSide),
                                                window.x.source(corner.column, i % kSide), zeros);
  }
  for (Index channel = 0, channels = window.channels; channel < channels; channel += kLanes) {
    transformSquare<kSide, kSide, Filter::input>(
        kSide, [&](int y, int x) { return load(pixels[y][x] + channel); },
        [&](int y, const Vectors<kSide>& values) {
          unroll<kSide>([&](int x) { store(planes.data + (y * kSide + x) * planes.stride + channel, values[x]); });
        });
  }
}

/// Gives a sum that is finite if all the outputs are.
template <typename Filter>
Floats transformOutput(const Convolution& convolution, Corner corner, Index firstChannel, Index endChannel,
                       Planes planes) {
  constexpr int kTile = Filter::kTile;
  const auto& [batch, inputs, y, x] = convolution.window;
  const Index channels = convolution.outputChannels;
  const Index rowStride = x.output * channels;
  const Index offset = (corner.image * y.output + corner.row) * rowStride + corner.column * channels;
  const Index rows = std::min<Index>(kTile, y.output - corner.row);
  const Index columns = std::min<Index>(kTile, x.output - corner.column);
  const Epilogue epilogue = convolution.epilogue.startingAt(0, offset);
  float* const output = convolution.output + offset;
  Floats total = {};
  for (Index channel = firstChannel; channel < endChannel; channel += kLanes, planes.data += kLanes) {
    transformSquare<Filter::kSide, kTile, Filter::output>(
        rows, [&](int row, int column) { return load(planes.data + (row * Filter::kSide + column) * planes.stride); },
        [&](int row, const Vectors<kTile>& values) {
          Floats sums[kTile];
          Floats rowTotal = -Floats{};
          unroll<kTile>([&](int i) { rowTotal += sums[i] = values[i] * splat<1.0 / Filter::kGain / Filter::kGain>(); });
          total += rowTotal;
          finish(sums, columns, epilogue, channel, kLanes, output,
                 [&](int i) { return row * rowStride + i * channels + channel; });
        });
  }
  return total;
}

template <typename Filter>
constexpr auto kWeightRows = []<int... Row>(std::integer_sequence<int, Row...>) {
  return std::array{transformWeights<Filter, Row>...};
}(std::make_integer_sequence<int, Filter::kSide>{});

template <typename Filter>
constexpr Steps kSteps{Filter::kTile,          Filter::kSide,          Filter::kScales, kWeightRows<Filter>.data(),
                       transformInput<Filter>, transformOutput<Filter>};

class Winograd {
 public:
  Winograd(const Convolution& convolution, const Steps& steps)
      : convolution_(convolution),
        steps_(steps),
        inputs_(convolution.window.channels),
        planes_(Index{steps.side} * steps.side),
        tilesAcross_(divideUp(convolution.window.x.output, steps.tile)),
        tilesDown_(divideUp(convolution.window.y.output, steps.tile)),
        groups_(divideUp(convolution.outputChannels, kGroupWidth)),
        blocks_(convolution.window.batch * tilesDown_ * tilesAcross_, kMostBlockTiles, groups_),
        zeros_(1, {inputs_}),
        inputPlanes_(blocks_.threads, {planes_, blocks_.size * inputs_ + kPlanePadding}),
        weightPlanes_(availableThreads(), {steps.side, inputs_ * kPanelWidth + kPlanePadding}),
        outputPlanes_(availableThreads(), {planes_, blocks_.size * kGroupWidth + kPlanePadding}) {
    std::fill_n(zeros_.part(), inputs_, 0.0F);
  }

  bool run() {
    blocks_.forEach([&](Index firstTile, Index count, int thread) { runBlock(firstTile, count, thread); });
    return isFinite_;
  }

 private:
  Corner locate(Index tile) const {
    return {tile / tilesAcross_ / tilesDown_, tile / tilesAcross_ % tilesDown_ * steps_.tile,
            tile % tilesAcross_ * steps_.tile};
  }

  void runBlock(Index firstTile, Index count, int blockThread) {
    const Planes from{inputPlanes_.part(blockThread), count * inputs_ + kPlanePadding};
    Corner corners[kMostBlockTiles];
    const float* rows[kMostBlockTiles];
    for (Index i = 0; i < count; ++i) {
      corners[i] = locate(firstTile + i);
      rows[i] = from.data + i * inputs_;
    }
    parallelFor(count, 12.0 * planes_ * inputs_, [&](Index begin, Index end, int) {
      for (Index i = begin; i < end; ++i)
        steps_.input(convolution_, corners[i], zeros_.part(), {from.data + i * inputs_, from.stride});
    });
    const double groupCost = static_cast<double>(planes_ * count * kGroupWidth) * inputs_;
    parallelFor(groups_, groupCost, [&](Index begin, Index end, int groupThread) {
      for (Index group = begin; group < end; ++group)
        runGroup(group, corners, std::span(rows).first(count), from.stride, std::max(blockThread, groupThread));
    });
  }

  /// Gives some tiles one group of their output channels.
  void runGroup(Index group, const Corner* corners, std::span<const float* const> rows, Index inputStride, int thread) {
    const Index first = group * kGroupWidth;
    const Index last = std::min(first + kGroupWidth, convolution_.outputChannels);
    const Planes to{outputPlanes_.part(thread), std::ssize(rows) * kGroupWidth + kPlanePadding};
    for (Index channel = first; channel < last; channel += kPanelWidth)
      multiplyPanel(channel, rows, inputStride, weightPlanes_.part(thread), {to.data + channel - first, to.stride});
    Floats total = {};
    for (Index i = 0; i < std::ssize(rows); ++i)
      total += steps_.output(convolution_, corners[i], first, last, {to.data + i * kGroupWidth, to.stride});
    if (!std::isfinite(sumLanes(total))) isFinite_ = false;
  }

  /// Multiplies each plane of some tiles, whose first is at `rows`, with that plane of one panel of weights.
  void multiplyPanel(Index channel, std::span<const float* const> rows, Index inputStride, float* weights,
                     Planes to) const {
    const Index tapSize = inputs_ * kPanelWidth;
    const float* const panel = convolution_.weights + channel * kTaps * inputs_;
    fetch(std::as_bytes(std::span(panel, kTaps * tapSize)));
    StripMultiplier multiplier(rows, kPanelWidth);
    Index run[] = {0};
    const RowSource left{.runLength = inputs_, .runs = run};
    for (Index y = 0; y < steps_.side; ++y) {
      steps_.weightRows[y](panel, tapSize, weights);
      for (Index x = 0; x < steps_.side; ++x, run[0] += inputStride, to.data += to.stride) {
        float scale[kPanelWidth];
        std::ranges::fill(scale, steps_.scales[y] * steps_.scales[x]);
        multiplier.multiply({left, weights + x * (tapSize + kPlanePadding), 0, kPanelWidth, kGroupWidth},
                            {.scale = scale}, to.data);
      }
    }
  }

  const Convolution& convolution_;
  const Steps& steps_;
  Index inputs_;
  Index planes_;
  Index tilesAcross_;
  Index tilesDown_;
  Index groups_;
  Blocks blocks_;
  Scratch<float> zeros_;
  Scratch<float> inputPlanes_;
  Scratch<float> weightPlanes_;
  Scratch<float> outputPlanes_;
  std::atomic<bool> isFinite_ = true;
};

/// The filter that is expected to be fastest, or null if none beats that share of the direct way's time.
const Steps* chooseFilter(const Convolution& convolution, double costToBeat) {
  const auto& [batch, inputs, y, x] = convolution.window;
  const Index outputs = convolution.outputChannels;
  if (convolution.groups != 1 || y.size != 3 || x.size != 3 || y.dilation != 1 || x.dilation != 1 ||
      y.stride != x.stride || x.stride > 2 || inputs == 0 || inputs % kLanes != 0 || outputs % kPanelWidth != 0)
    return nullptr;

  // In multiply-adds: transforming one weight, and one value of a tile.
  constexpr double kWeightCost = 4;
  constexpr double kValueCost = 14;
  const double pairs = static_cast<double>(inputs) * outputs;
  double least = costToBeat * static_cast<double>(batch) * y.output * x.output * kTaps * pairs;
  const Steps* best = nullptr;
  using namespace winograd;
  for (const Steps* const steps : {&kSteps<TwoOutputs>, &kSteps<FourOutputs>, &kSteps<FourStridedOutputs>}) {
    const Index tiles = batch * divideUp(y.output, steps->tile) * divideUp(x.output, steps->tile);
    const double cost = steps->side * steps->side *
                        (tiles * (pairs + kValueCost * static_cast<double>(inputs + outputs)) +
                         divideUp(tiles, kMostBlockTiles) * pairs * kWeightCost);
    if (steps->side != (steps->tile - 1) * x.stride + 3 || cost >= least) continue;
    least = cost;
    best = steps;
  }
  return best;
}

}  // namespace

bool convolveWinograd(const Convolution& convolution, double costToBeat) {
  const Steps* const steps = chooseFilter(convolution, costToBeat);
  if (!steps || !Winograd(convolution, *steps).run()) return false;
  if (convolution.epilogue.curve == Curve::Identity) return true;
  const auto& [batch, inputs, y, x] = convolution.window;
  parallelFor(batch * y.output * x.output * convolution.outputChannels, 16, [&](Index begin, Index end, int) {
    applyCurve(convolution.epilogue.curve, convolution.output + begin, convolution.output + begin, end - begin);
  });
  return true;
}

}  // namespace tw::kernels
