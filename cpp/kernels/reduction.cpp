#include "kernels/reduction.h"

#include <algorithm>

#include "kernels/elementary.h"
#include "kernels/parallel.h"
#include "kernels/rows.h"
#include "kernels/vector_math.h"

namespace tw::kernels {
namespace {

/// How many columns are reduced together: their accumulators stay in the level 1 cache.
constexpr Index kTileWidth = 512;

/// Neighbouring columns of a slab.
struct Tile {
  const float* values;
  Index length;
  Index stride;
  Index width;
  Index firstResult;

  bool isOneRun() const { return stride == 1; }
  const float* row(Index index) const { return values + index * stride; }
};

template <typename Body>
void forEachTile(const Slab& slab, Body body) {
  const Index tiles = divideUp(slab.inner, kTileWidth);
  const double cost = 2.0 * static_cast<double>(slab.length) * static_cast<double>(std::min(slab.inner, kTileWidth));
  parallelFor(slab.outer * tiles, cost, [&](Index begin, Index end, int) {
    for (Index item = begin; item < end; ++item) {
      const Index outer = tiles == 1 ? item : item / tiles;
      const Index column = (item - outer * tiles) * kTileWidth;
      body(Tile{slab.values + outer * slab.length * slab.inner + column, slab.length, slab.inner,
                std::min(kTileWidth, slab.inner - column), outer * slab.inner + column});
    }
  });
}

/// Folds the rows from `begin` up to `end` into `state`, which has room for whole vectors.
template <typename Step>
TW_INLINE void foldRows(const Tile& tile, Index begin, Index end, float* state, Step step) {
  for (Index index = begin; index < end; ++index) {
    const float* const row = tile.row(index);
    forEachVector(tile.width,
                  [&](Index i, Index lanes) { store(state + i, step(load(state + i), loadFirst(row + i, lanes))); });
  }
}

/// Adds in blocks, so that the rounding error does not grow with the length.
template <typename Step>
void sumColumns(const Tile& tile, float* results, Step step) {
  constexpr Index kBlock = 32;
  double totals[kTileWidth];
  float parts[kTileWidth];
  std::fill_n(totals, tile.width, 0.0);
  for (Index begin = 0; begin < tile.length; begin += kBlock) {
    std::fill_n(parts, roundUp(tile.width, kLanes), 0.0F);
    foldRows(tile, begin, std::min(begin + kBlock, tile.length), parts, step);
    for (Index i = 0; i < tile.width; ++i) totals[i] += parts[i];
  }
  std::copy_n(totals, tile.width, results);
}

template <typename Step>
void pickInColumns(const Tile& tile, float* results, Step step) {
  float best[kTileWidth];
  forEachVector(tile.width, [&](Index i, Index lanes) { store(best + i, loadFirst(tile.values + i, lanes)); });
  foldRows(tile, 1, tile.length, best, step);
  std::copy_n(best, tile.width, results);
}

void foldColumns(Fold fold, const Tile& tile, float* results) {
  switch (fold) {
    case Fold::Sum: return sumColumns(tile, results, [](Floats sum, Floats x) { return sum + x; });
    case Fold::SumOfSquares:
      return sumColumns(tile, results, [](Floats sum, Floats x) { return multiplyAdd(x, x, sum); });
    case Fold::Max: return pickInColumns(tile, results, [](Floats best, Floats x) { return maximum(best, x); });
    case Fold::Min: return pickInColumns(tile, results, [](Floats best, Floats x) { return -maximum(-best, -x); });
  }
}

float foldRun(Fold fold, const float* run, Index length) {
  if (fold == Fold::Max) return maxRow(run, length);
  if (fold == Fold::Min) return minRow(run, length);
  return static_cast<float>(fold == Fold::Sum ? sumRow(run, length) : sumSquaredDeviations(run, length, 0));
}

/// An extreme is NaN whenever an element is, so any NaN is the one sought.
TW_INLINE Ints matches(Floats x, Floats sought) {
  return (x == sought) | (x != x);  // NOLINT(misc-redundant-expression)
}

Index findInRun(const float* run, Index length, float sought) {
  Index i = 0;
  while (i + kLanes < length && !anyLane(matches(load(run + i), splat(sought)))) i += kLanes;
  while (i + 1 < length && matches(splat(run[i]), splat(sought))[0] == 0) ++i;
  return i;
}

void findInColumns(const Tile& tile, const float* sought, std::int64_t* positions) {
  Ints found[kTileWidth / kLanes];
  std::fill_n(found, divideUp(tile.width, kLanes), Ints{});
  // From the end, so that the first match is the last to be noted.
  for (Index index = tile.length - 1; index >= 0; --index) {
    const float* const row = tile.row(index);
    const Ints here = Ints{} + static_cast<std::int32_t>(index);
    forEachVector(tile.width, [&](Index i, Index lanes) {
      Ints& noted = found[static_cast<std::size_t>(i) / kLanes];
      noted = matches(loadFirst(row + i, lanes), loadFirst(sought + i, lanes)) ? here : noted;
    });
  }
  for (Index i = 0; i < tile.width; ++i) positions[i] = found[i / kLanes][i % kLanes];
}

void softmaxColumns(const Tile& tile, bool logarithm, float* results) {
  float largest[kTileWidth] = {};
  float totals[kTileWidth] = {};
  const auto forEachPart = [&](auto body) __attribute__((always_inline)) {
    for (Index index = 0; index < tile.length; ++index) {
      forEachVector(tile.width, [&](Index i, Index lanes) __attribute__((always_inline)) {
        const Floats below = loadFirst(tile.row(index) + i, lanes) - load(largest + i);
        float* const result = results + index * tile.stride + i;
        storeFirst(result, body(below, loadFirst(result, lanes), totals + i), lanes);
      });
    }
  };
  foldColumns(Fold::Max, tile, largest);
  forEachPart([](Floats below, Floats, float* total) {
    const Floats term = expOfNegative(below);
    store(total, load(total) + term);
    return term;
  });
  if (!logarithm) return forEachPart([](Floats, Floats term, const float* total) { return term / load(total); });
  logArray(totals, totals, tile.width);
  forEachPart([](Floats below, Floats, const float* total) { return below - load(total); });
}

/// Sums the offsets from each column's first element, and their squares. No element lies so far from the mean that
/// double precision would notice the cancellation.
void sumOffsets(const Tile& tile, double* __restrict sums, double* __restrict squares) {
  if (tile.isOneRun()) {
    const double origin = tile.values[0];
    double sum = 0;
    double sumOfSquares = 0;
#pragma clang loop vectorize(enable) interleave_count(4)
    for (Index i = 0; i < tile.length; ++i) {
      const double offset = tile.values[i] - origin;
      sum += offset;
      sumOfSquares += offset * offset;
    }
    *sums = sum;
    *squares = sumOfSquares;
    return;
  }
  double origins[kTileWidth];
  std::copy_n(tile.values, tile.width, origins);
  std::fill_n(sums, tile.width, 0.0);
  std::fill_n(squares, tile.width, 0.0);
  for (Index index = 0; index < tile.length; ++index) {
    const float* const row = tile.row(index);
    for (Index i = 0; i < tile.width; ++i) {
      const double offset = row[i] - origins[i];
      sums[i] += offset;
      squares[i] += offset * offset;
    }
  }
}

}  // namespace

void foldSlab(Fold fold, const Slab& slab, float* results) {
  forEachTile(slab, [&](const Tile& tile) {
    if (!tile.isOneRun()) return foldColumns(fold, tile, results + tile.firstResult);
    results[tile.firstResult] = foldRun(fold, tile.values, tile.length);
  });
}

void findInSlab(const Slab& slab, const float* sought, std::int64_t* positions) {
  forEachTile(slab, [&](const Tile& tile) {
    if (!tile.isOneRun()) return findInColumns(tile, sought + tile.firstResult, positions + tile.firstResult);
    positions[tile.firstResult] = findInRun(tile.values, tile.length, sought[tile.firstResult]);
  });
}

void softmaxSlab(const Slab& slab, bool logarithm, float* results) {
  forEachTile(slab, [&](const Tile& tile) { softmaxColumns(tile, logarithm, results + (tile.values - slab.values)); });
}

void slabMoments(const Slab& slab, double* means, double* squares) {
  forEachTile(slab, [&](const Tile& tile) {
    double* const sums = means + tile.firstResult;
    double* const spreads = squares + tile.firstResult;
    sumOffsets(tile, sums, spreads);
    for (Index i = 0; i < tile.width; ++i) {
      const double meanOffset = sums[i] / static_cast<double>(tile.length);
      spreads[i] = std::max(spreads[i] - sums[i] * meanOffset, 0.0);
      sums[i] = tile.values[i] + meanOffset;
    }
  });
}

}  // namespace tw::kernels
