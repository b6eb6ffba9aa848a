#include "kernels/attention.h"

#include <algorithm>

#include "kernels/gemm.h"
#include "kernels/parallel.h"
#include "kernels/rows.h"
#include "kernels/scratch.h"

namespace tw::kernels {

void attend(const Attention& attention) {
  const Attention& a = attention;
  constexpr Index kBlockRows = 30;
  const int threads = availableThreads();
  const Scratch<float> keyPanels(threads, {roundUp(a.keys, kPanelWidth), a.keySize});
  const Scratch<float> valuePanels(threads, {roundUp(a.valueSize, kPanelWidth), a.keys});
  const Scratch<float> scoreBlocks(threads, {kBlockRows, a.keys});

  const double headCost = static_cast<double>(a.queries) * a.keys * (a.keySize + a.valueSize);
  parallelFor(a.batch * a.heads, headCost, [&](Index begin, Index end, int thread) {
    float* const keys = keyPanels.part(thread);
    float* const values = valuePanels.part(thread);
    float* const scores = scoreBlocks.part(thread);
    for (Index task = begin; task < end; ++task) {
      const Index item = task / a.heads;
      const Index head = task % a.heads;
      if (task == begin || head % a.headsPerKeyHead == 0) {
        packPanels({a.key.at(item, head / a.headsPerKeyHead), 1, a.key.rowStride}, a.keySize, a.keys, keys);
        packPanels({a.value.at(item, head / a.headsPerKeyHead), a.value.rowStride, 1}, a.keys, a.valueSize, values);
      }
      for (Index first = 0; first < a.queries; first += kBlockRows) {
        const Index rows = std::min(kBlockRows, a.queries - first);
        const auto visibleFrom = [&](Index row) { return a.causal ? std::min(a.keys, first + row + 1) : a.keys; };
        const Index columns = visibleFrom(rows - 1);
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
