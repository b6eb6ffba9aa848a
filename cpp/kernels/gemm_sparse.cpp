// After a ReLU, half or more of a product's left-hand side is zero. This kernel lists the other values, and takes one
// row at a time across several panels.

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>

#include "kernels/blocks.h"
#include "kernels/gemm_tile.h"
#include "kernels/parallel.h"
#include "kernels/scratch.h"

namespace tw::kernels {
namespace {

/// One row's sums for so many panels fill the registers.
constexpr int kMostPanels = 6;
/// With fewer, each addition waits for the one before.
constexpr int kLeastPanels = 4;
constexpr Index kSumsStride = kMostPanels * kPanelWidth;

/// So much of their depth stays in the level 1 cache while the rows pass by.
constexpr Index kChunkDepth = 128;

/// A block's lists stay in the level 2 cache.
constexpr Index kBlockValues = 200 * Index{1024};
constexpr Index kMinBlockRows = 50;
constexpr Index kMaxBlockRows = 200;

/// The values of some rows that are not zero, within one chunk of the depth.
struct List {
  float* values;
  std::uint8_t* places;  ///< Of each value, in the chunk.
  std::uint16_t* ends;   ///< Of each row, in the two others.
};

/// For each set of lanes, those lanes first: as bytes to pick from a vector, and as their numbers.
struct Compaction {
  std::uint8_t bytes[sizeof(Floats)];
  std::uint32_t lanes;
  std::uint32_t count;
};

constexpr auto kCompactions = [] {
  std::array<Compaction, 1 << kLanes> all{};
  for (unsigned set = 0; set < all.size(); ++set) {
    auto& [bytes, lanes, count] = all[set];
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      if ((set >> lane & 1) == 0) continue;
      for (unsigned i = 0; i < sizeof(float); ++i) bytes[count * sizeof(float) + i] = lane * sizeof(float) + i;
      lanes |= lane << 8 * count++;
    }
  }
  return all;
}();

void listChunk(const RowSource& left, std::span<const float* const> rows, Index first, Index last, List list) {
  constexpr std::uint32_t kEachByte = 0x01010101;
  const Index firstRun = first / left.runLength;
  Index count = 0;
  for (const float* const row : rows) {
    std::uint32_t base = 0;
    for (Index run = firstRun, k = first; k < last; ++run) {
      const float* from = row + left.runs[run] + (k - run * left.runLength);
      for (const Index end = std::min(last, (run + 1) * left.runLength); k < end; k += kLanes, from += kLanes) {
        const Floats values = load(from);
        const Compaction& compaction = kCompactions[laneBits(values != Floats{})];
        const std::uint32_t places = std::exchange(base, base + kLanes * kEachByte) + compaction.lanes;
        store(list.values + count, pickBytes(values, compaction.bytes));
        std::memcpy(list.places + count, &places, sizeof places);
        count += static_cast<Index>(compaction.count);
      }
    }
    *list.ends++ = static_cast<std::uint16_t>(count);
  }
}

/// Adds each row's product with a chunk of `Panels` panels to its sums, unless it is the first. Summing each chunk on
/// its own loses less precision.
template <int Panels>
void multiplyList(List list, Index rows, const float* weights, Index panelStride, bool isFirst, float* rowSums) {
  for (Index row = 0, at = 0; row < rows; ++row, rowSums += kSumsStride) {
    Floats sums[2 * Panels] = {};
    const Index end = list.ends[row];
    const auto step = [&]() __attribute__((always_inline)) {
      const Floats value = splat(list.values[at]);
      const float* factors = weights + list.places[at] * kPanelWidth;
      unroll<Panels>([&](int i) {
        conceal(factors);
        sums[2 * i] = multiplyAdd(value, load(factors), sums[2 * i]);
        sums[2 * i + 1] = multiplyAdd(value, load(factors + kLanes), sums[2 * i + 1]);
        factors += panelStride;
      });
      return ++at != end;
    };
#pragma clang loop unroll(disable)
    while (at != end) {
      if (!(step() && step() && step() && step())) break;  // NOLINT(misc-redundant-expression): each takes one value.
    }
    if (!isFirst) unroll<2 * Panels>([&](int i) { sums[i] += load(rowSums + i * kLanes); });
    unroll<2 * Panels>([&](int i) { store(rowSums + i * kLanes, sums[i]); });
  }
}

constexpr auto kListKernels = []<int... I>(std::integer_sequence<int, I...>) {
  return std::array{multiplyList<I + 1>...};
}(std::make_integer_sequence<int, kMostPanels>{});

constexpr int kRowsFinishedAtOnce = 8;

/// `rowSums` has room for a whole number of such groups.
void finishRows(const float* rowSums, const ProductOutput& output) {
  const auto [data, stride, rows, columns, epilogue] = output;
  for (Index first = 0; first < rows; first += kRowsFinishedAtOnce) {
    for (Index column = 0; column < columns; column += kLanes) {
      Floats sums[kRowsFinishedAtOnce];
      unroll<kRowsFinishedAtOnce>([&](int row) { sums[row] = load(rowSums + (first + row) * kSumsStride + column); });
      finish(sums, rows - first, epilogue, column, kLanes, data,
             [&](int row) { return (first + row) * stride + column; });
    }
  }
  output.applyCurve();
}

class SparseProduct {
 public:
  SparseProduct(const RowSource& left, Panels right, const ProductOutput& output)
      : left_(left),
        right_(right),
        output_(output),
        chunks_(divideUp(left.depth(), kChunkDepth)),
        chunkDepth_(roundUp(divideUp(left.depth(), chunks_), kLanes)),
        strips_(divideUp(output.columns, kSumsStride)),
        blocks_(output.rows, std::clamp(kBlockValues / left.depth(), kMinBlockRows, kMaxBlockRows), strips_),
        listSize_(blocks_.size * chunkDepth_ + kLanes),
        values_(blocks_.threads, {chunks_, listSize_}),
        places_(blocks_.threads, {chunks_, listSize_}),
        ends_(blocks_.threads, {chunks_, blocks_.size}),
        sums_(availableThreads(), {roundUp(blocks_.size, kRowsFinishedAtOnce), kSumsStride}) {}

  bool run() {
    blocks_.forEach([&](Index firstRow, Index count, int thread) { runBlock(firstRow, count, thread); });
    return isFinite_;
  }

 private:
  struct Area {
    Index firstRow;
    Index rows;
    Index firstPanel;
    Index panels;
  };

  List listOf(Index chunk, int thread) const {
    return {values_.part(thread) + chunk * listSize_, places_.part(thread) + chunk * listSize_,
            ends_.part(thread) + chunk * blocks_.size};
  }

  void runBlock(Index firstRow, Index count, int blockThread) {
    const float* rows[kMaxBlockRows];
    left_.locate(firstRow, std::span(rows).first(count));
    const Index depth = left_.depth();
    parallelFor(chunks_, 8.0 * static_cast<double>(count * chunkDepth_), [&](Index begin, Index end, int) {
      for (Index chunk = begin; chunk < end; ++chunk) {
        listChunk(left_, std::span(rows).first(count), chunk * chunkDepth_, std::min(depth, (chunk + 1) * chunkDepth_),
                  listOf(chunk, blockThread));
      }
    });
    // Narrower strips are slower, but better than a thread with none.
    const Index panels = output_.columns / kPanelWidth;
    const Index strips = std::max(strips_, std::min(roundUp(strips_, availableThreads()), panels / kLeastPanels));
    const auto startOf = [&](Index strip) { return static_cast<Index>(std::int64_t{panels} * strip / strips); };
    parallelFor(strips, static_cast<double>(count * kSumsStride) * depth, [&](Index begin, Index end, int thread) {
      for (Index strip = begin; strip < end; ++strip) {
        runStrip({firstRow, count, startOf(strip), startOf(strip + 1) - startOf(strip)}, blockThread,
                 sums_.part(std::max(blockThread, thread)));
      }
    });
  }

  void runStrip(Area area, int blockThread, float* sums) {
    const Index column = area.firstPanel * kPanelWidth;
    for (Index chunk = 0, k = 0; chunk < chunks_; ++chunk, k += chunkDepth_) {
      const float* const weights = right_.data + column * right_.depth + k * kPanelWidth;
      checkWeights(weights, area.panels, std::min(chunkDepth_, left_.depth() - k) * kPanelWidth);
      kListKernels[area.panels - 1](listOf(chunk, blockThread), area.rows, weights, right_.depth * kPanelWidth, k == 0,
                                    sums);
    }
    finishRows(sums, output_.part(area.firstRow, area.rows, column, area.panels * kPanelWidth));
  }

  /// Zero times a weight that is not finite is no zero. Reading them in order also brings them into the cache.
  void checkWeights(const float* weights, Index panels, Index count) {
    Floats low = {};
    Floats high = {};
    for (Index i = 0; i < count; i += kPanelWidth) {
      Floats sums[2] = {};
      for (Index panel = 0; panel < panels; ++panel)
        unroll<2>([&](int j) { sums[j] += load(weights + panel * right_.depth * kPanelWidth + i + j * kLanes); });
      low += sums[0];
      high += sums[1];
    }
    if (!std::isfinite(sumLanes(low + high))) isFinite_ = false;
  }

  const RowSource& left_;
  Panels right_;
  const ProductOutput& output_;
  Index chunks_;
  Index chunkDepth_;
  Index strips_;
  Blocks blocks_;
  Index listSize_;
  Scratch<float> values_;
  Scratch<std::uint8_t> places_;
  Scratch<std::uint16_t> ends_;
  Scratch<float> sums_;
  std::atomic<bool> isFinite_ = true;
};

}  // namespace

double costOfSkippingZeros(std::span<const float> values, Index runLength, Index depth, Index rows, Index columns) {
  constexpr double kNoUse = 1;
  constexpr Index kSamples = 128;
  const Index step = std::ssize(values) / kLanes / kSamples;
  if (step == 0 || runLength % kLanes != 0 || columns % kPanelWidth != 0 || columns < kLeastPanels * kPanelWidth)
    return kNoUse;
  // The offsets within the steps vary, so that the samples do not all fall on the same channels.
  Index others = 0;
  for (Index i = 0; i < kSamples; ++i)
    others += kCompactions[laneBits(load(&values[(i * step + i * 37 % step) * kLanes]) != Floats{})].count;
  const double share = static_cast<double>(others) / (kSamples * kLanes);
  // Fitted to measurements: the products, the lists, the sums between chunks, and the check of the weights.
  return 0.04 + 1.25 * share + 10.0 / columns + 8.0 / std::min(depth, kChunkDepth) + 1.5 / rows;
}

bool multiplySkippingZeros(const RowSource& left, Panels right, const ProductOutput& output) {
  return SparseProduct(left, right, output).run();
}

void multiplyRows(const float* rows, Panels right, const ProductOutput& output) {
  const Index depth = right.depth;
  const RowSource left{rows, depth, depth};
  if (output.rows <= kTileRows) return multiplyPacked(left, right, output);
  const double cost =
      costOfSkippingZeros(std::span(rows, output.rows * depth), depth, depth, output.rows, output.columns);
  if (cost >= 1 || !multiplySkippingZeros(left, right, output)) multiplyPacked(left, right, output);
}

}  // namespace tw::kernels
