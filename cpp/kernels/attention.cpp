#include "kernels/attention.h"

#include <algorithm>
#include <numeric>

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

  // A few heads would not divide evenly among the threads, so each is then cut into parts.
  const Index heads = a.batch * a.heads;
  const Index parts = heads < 4 * threads && a.queries > kBlockRows ? threads / std::gcd<Index>(heads, threads) : 1;
  const double partCost = static_cast<double>(a.queries / parts + 8) * a.keys * (a.keySize + a.valueSize);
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
      const Index partRows = divideUp(a.queries, parts);
      const Index endRow = std::min(a.queries, (task % parts + 1) * partRows);
      for (Index first = task % parts * partRows; first < endRow; first += kBlockRows) {
        const Index rows = std::min(kBlockRows, endRow - first);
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
