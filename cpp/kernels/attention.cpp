#include "kernels/attention.h"

#include <algorithm>
#include <numeric>

#include "kernels/gemm.h"
#include "kernels/parallel.h"
#include "kernels/rows.h"
#include "kernels/scratch.h"

namespace tw::kernels {
namespace {

/// How many of the first `count` terms of a mask are left without the hidden ones at their end, but at least `least`.
Index withoutHiddenEnd(const float* terms, Index count, Index least) {
  while (count > least && terms[count - 1] == -std::numeric_limits<float>::infinity()) --count;
  return count;
}

/// The keys up to the last that any query sees. In a static cache, that is the part that has been filled.
Index keysInUse(const Attention& a) {
  if (!a.mask.data) return a.keys;
  Index count = std::min<Index>(a.keys, 1);
  for (Index item = 0; item < (a.mask.batchStride == 0 ? 1 : a.batch); ++item) {
    for (Index head = 0; head < (a.mask.headStride == 0 ? 1 : a.heads); ++head) {
      for (Index row = a.queries; row-- > 0;) count = withoutHiddenEnd(a.mask.at(item, head, row), a.keys, count);
    }
  }
  return count;
}

/// One query reads each key and value once, so packing them would not pay.
void attendOneQuery(const Attention& a) {
  const Scratch<float> scoreRows(availableThreads(), {a.keys});
  const double headCost = 6.0 * static_cast<double>(a.keys) * static_cast<double>(a.keySize + a.valueSize);
  parallelFor(a.batch * a.heads, headCost, [&](Index begin, Index end, int thread) {
    float* const scores = scoreRows.part(thread);
    for (Index task = begin; task < end; ++task) {
      const Index item = task / a.heads;
      const Index head = task % a.heads;
      const Index keyHead = head / a.headsPerKeyHead;
      multiply(a.query.at(item, head), 0, {a.key.at(item, keyHead), 1, a.key.rowStride}, a.keySize,
               {scores, 0, 1, a.keys});
      attentionWeights(scores, a.scale, a.mask.data ? a.mask.at(item, head) : nullptr, a.keys);
      multiply(scores, 0, {a.value.at(item, keyHead), a.value.rowStride, 1}, a.keys,
               {a.output.at(item, head), 0, 1, a.valueSize});
    }
  });
}

}  // namespace

void attend(const Attention& attention) {
  Attention a = attention;
  a.keys = keysInUse(a);
  if (a.queries == 1 && !a.causal) return attendOneQuery(a);
  constexpr Index kBlockRows = 30;
  const int threads = availableThreads();
  const Scratch<float> keyPanels(threads, {roundUp(a.keys, kPanelWidth), a.keySize});
  const Scratch<float> valuePanels(threads, {roundUp(a.valueSize, kPanelWidth), a.keys});
  const Scratch<float> scoreBlocks(threads, {kBlockRows, a.keys});

  // A few heads would not divide evenly among the threads, so each is then cut into parts.
  const Index heads = a.batch * a.heads;
  const Index parts = heads < 4 * threads && a.queries > kBlockRows ? threads / std::gcd<Index>(heads, threads) : 1;
  const Index partRows = divideUp(a.queries, parts);
  const double partCost = static_cast<double>(partRows + 8) * a.keys * (a.keySize + a.valueSize);
  parallelFor(heads * parts, partCost, [&](Index begin, Index end, int thread) {
    float* const keys = keyPanels.part(thread);
    float* const values = valuePanels.part(thread);
    float* const scores = scoreBlocks.part(thread);
    for (Index task = begin; task < end; ++task) {
      const Index item = task / parts / a.heads;
      const Index head = task / parts % a.heads;
      if (task == begin || task % (parts * a.headsPerKeyHead) == 0) {
        packPanels({a.key.at(item, head / a.headsPerKeyHead), 1, a.key.rowStride}, a.keySize, a.keys, keys);
        packPanels({a.value.at(item, head / a.headsPerKeyHead), a.value.rowStride, 1}, a.keys, a.valueSize, values);
      }
      const Index endRow = std::min(a.queries, (task % parts + 1) * partRows);
      for (Index first = task % parts * partRows; first < endRow; first += kBlockRows) {
        const Index rows = std::min(kBlockRows, endRow - first);
        Index columns = a.mask.data ? std::min<Index>(a.keys, 1) : a.keys;
        for (Index row = rows; a.mask.data && row-- > 0;) {
          columns = withoutHiddenEnd(a.mask.at(item, head, first + row), a.keys, columns);
        }
        if (a.causal) columns = std::min(columns, first + rows);
        const auto visibleFrom = [&](Index row) { return a.causal ? std::min(columns, first + row + 1) : columns; };
        multiplyPacked({a.query.at(item, head, first), a.query.rowStride, a.keySize}, {keys, a.keySize},
                       {scores, columns, rows, columns});
        for (Index row = 0; row < rows; ++row) {
          float* const weights = scores + row * columns;
          attentionWeights(weights, a.scale, a.mask.data ? a.mask.at(item, head, first + row) : nullptr,
                           visibleFrom(row));
          std::fill(weights + visibleFrom(row), weights + columns, 0.0F);
        }
        multiplyPacked({scores, columns, columns}, {values, a.keys},
                       {a.output.at(item, head, first), a.output.rowStride, rows, a.valueSize});
      }
    }
  });
}

}  // namespace tw::kernels
