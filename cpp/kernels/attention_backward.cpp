#include <algorithm>

#include "kernels/attention.h"
#include "kernels/gemm.h"
#include "kernels/gradients.h"
#include "kernels/parallel.h"
#include "kernels/rows.h"
#include "kernels/scratch.h"
#include "kernels/transpose.h"

namespace tw::kernels {

void attendBackward(const Attention& attention, const AttentionGradients& gradients) {
  const Attention& a = attention;
  const AttentionGradients& g = gradients;
  // The rows are the depth of the products for the keys and the values, so a block is taller than going forward.
  const Index blockRows = std::min<Index>(a.queries, 120);
  const int threads = availableThreads();
  const Index widest = roundUp(std::max(a.keySize, a.valueSize), kPanelWidth);
  const Scratch<float> panels(threads, {3, roundUp(a.keys, kPanelWidth), widest});
  const Scratch<float> rowPanels(threads, {blockRows, widest});
  const Scratch<float> blocks(threads, {3, blockRows, a.keys});

  const double headCost = static_cast<double>(a.queries + 8) * a.keys * (3 * a.keySize + 2 * a.valueSize);
  parallelFor(a.batch * a.heads, headCost, [&](Index begin, Index end, int thread) {
    float* const keyColumns = panels.part(thread);
    float* const valueColumns = keyColumns + roundUp(a.keys, kPanelWidth) * widest;
    float* const keyRows = valueColumns + roundUp(a.keys, kPanelWidth) * widest;
    float* const weights = blocks.part(thread);
    float* const ofScores = weights + blockRows * a.keys;
    float* const turned = ofScores + blockRows * a.keys;
    for (Index task = begin; task < end; ++task) {
      const Index item = task / a.heads;
      const Index head = task % a.heads;
      packPanels({a.key.at(item, head), 1, a.key.rowStride}, a.keySize, a.keys, keyColumns);
      packPanels({a.value.at(item, head), 1, a.value.rowStride}, a.valueSize, a.keys, valueColumns);
      packPanels({a.key.at(item, head), a.key.rowStride, 1}, a.keys, a.keySize, keyRows);
      for (Index first = 0; first < a.queries; first += blockRows) {
        const Index rows = std::min(blockRows, a.queries - first);
        const auto visibleFrom = [&](Index row) { return a.causal ? std::min(a.keys, first + row + 1) : a.keys; };
        const Index columns = visibleFrom(rows - 1);
        multiplyPacked({a.query.at(item, head, first), a.query.rowStride, a.keySize}, {keyColumns, a.keySize},
                       {weights, columns, rows, columns});
        multiplyPacked({g.ofOutput.at(item, head, first), g.ofOutput.rowStride, a.valueSize},
                       {valueColumns, a.valueSize}, {ofScores, columns, rows, columns});
        for (Index row = 0; row < rows; ++row) {
          float* const shares = weights + row * columns;
          float* const slopes = ofScores + row * columns;
          attentionWeights(shares, a.scale, a.mask.data ? a.mask.at(item, head, first + row) : nullptr,
                           visibleFrom(row));
          std::fill(shares + visibleFrom(row), shares + columns, 0.0F);
          softmaxGradient(slopes, shares, slopes, columns);
          normalizeRow(slopes, 0, a.scale, nullptr, nullptr, slopes, columns);
        }
        multiplyPacked({ofScores, columns, columns}, {keyRows, a.keys},
                       {g.ofQuery.at(item, head, first), g.ofQuery.rowStride, rows, a.keySize});

        // sums += transpose(block) * factors
        const auto accumulate = [&](const float* block, HeadArray<const float> factors, HeadArray<float> sums,
                                    Index size) {
          transpose(block, columns, turned, rows, rows, columns);
          packPanels({factors.at(item, head, first), factors.rowStride, 1}, rows, size, rowPanels.part(thread));
          float* const total = sums.at(item, head);
          multiplyPacked({turned, rows, rows}, {rowPanels.part(thread), rows},
                         {total, sums.rowStride, columns, size, {.residual = first > 0 ? total : nullptr}});
        };
        accumulate(weights, g.ofOutput, g.ofValue, a.valueSize);
        accumulate(ofScores, a.query, g.ofKey, a.keySize);
      }
    }
  });
}

}  // namespace tw::kernels
