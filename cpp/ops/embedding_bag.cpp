#include "ops/embedding_bag.h"

#include "core/tensor_arg.h"
#include "kernels/parallel.h"
#include "ops/creation.h"
#include "ops/support/copy.h"
#include "ops/support/taps.h"

namespace tw::impl {
namespace {

using BagResults = std::tuple<Tensor, Tensor, Tensor, Tensor>;

/// Numbered as ATen numbers them.
enum class BagMode : std::uint8_t { Sum, Mean, Max };

/// `output` and `winners` start as zeros, which is what an empty bag gives.
template <typename T>
void reduceBags(const TapTable& bags, const Tensor& table, BagMode mode, const Tensor& output, const Tensor& winners) {
  const Index width = toIndex(table.size(1));
  const T* const rows = table.data<T>();
  kernels::parallelFor(bags.outputs(), 4.0 * width * (1 + static_cast<double>(bags.tapCount()) / bags.outputs()),
                       [&](Index begin, Index end, int) {
                         for (Index bag = begin; bag < end; ++bag) {
                           T* const result = output.data<T>() + bag * width;
                           if (mode != BagMode::Max) {
                             blendRows(bags[bag], rows, width, result);
                             continue;
                           }
                           Int* const sources = winners.data<Int>() + bag * width;
                           for (const Tap& tap : bags[bag]) {
                             for (Index i = 0; i < width; ++i) {
                               const T value = rows[tap.source * width + i];
                               if (&tap == bags[bag].data() || value > result[i])
                                 std::tie(result[i], sources[i]) = std::pair(value, tap.source);
                             }
                           }
                         }
                       });
}

}  // namespace

BagResults internal_embedding_bag(const Tensor& weight, const Tensor& indices, const Tensor& offsets,
                                  bool /*scalesGradient*/, Int modeNumber, bool /*isSparse*/,
                                  const Tensor& sampleWeights, bool includesLastOffset, Int paddingIndex) {
  const TensorArg weightArg(weight, "weight", 1);
  const TensorArg indicesArg(indices, "indices", 2);
  const TensorArg offsetsArg(offsets, "offsets", 3);
  const TensorArg samplesArg(sampleWeights, "per_sample_weights", 7);
  checkDim(weightArg, 2);
  checkFloating(weightArg);
  checkDim(indicesArg, 1);
  checkDim(offsetsArg, 1);
  checkSameDtype(samplesArg, weightArg);
  if (sampleWeights.defined()) checkSize(samplesArg, indices.sizes());
  TW_CHECK(modeNumber >= 0 && modeNumber <= (sampleWeights.defined() ? 0 : 2),
           "expected 'mode' to be 0 (sum) or, without {}, 1 (mean) or 2 (max), but got {}", samplesArg, modeNumber);
  const auto mode = static_cast<BagMode>(modeNumber);
  const Int count = offsets.size(0) - (includesLastOffset ? 1 : 0);
  for (const TensorArg& arg : {indicesArg, offsetsArg}) checkDtype(arg, {ScalarType::Int, ScalarType::Long});
  const Tensor rows = contiguousAs(indices, ScalarType::Long);
  const Tensor starts = contiguousAs(offsets, ScalarType::Long);
  const Tensor factors = contiguousAs(sampleWeights, ScalarType::Double);
  const Tensor output = ops::zeros({count, weight.size(1)}, wideTypeOf(weight.dtype()));
  const Tensor bagOfIndex = ops::zeros(indices.sizes(), ScalarType::Long);
  const Tensor bagSizes = ops::zeros({mode == BagMode::Sum ? offsets.size(0) : count}, ScalarType::Long);
  const Tensor winners = mode == BagMode::Max ? ops::zeros(output.sizes(), ScalarType::Long) : bagSizes;

  TapTable bags;
  for (Index bag = 0; !output.isMeta() && bag < count; ++bag, bags.finishOutput()) {
    const Int begin = starts.data<Int>()[bag];
    const Int end = bag + 1 < offsets.size(0) ? starts.data<Int>()[bag + 1] : indices.size(0);
    TW_CHECK((bag > 0 || begin == 0) && begin <= end && end <= indices.size(0),
             "the offsets must rise from 0 to at most {}", indices.size(0));
    const Int* const all = rows.data<Int>();
    const Int size = end - begin - (paddingIndex < 0 ? 0 : std::count(all + begin, all + end, paddingIndex));
    if (mode != BagMode::Sum) bagSizes.data<Int>()[bag] = size;
    for (Int i = begin; i < end; ++i) {
      TW_CHECK_AS(Range, all[i] >= 0 && all[i] < weight.size(0), "the index {} is out of range for {} rows", all[i],
                  weight.size(0));
      bagOfIndex.data<Int>()[i] = bag;
      const double factor = factors.defined() ? factors.data<double>()[i] : 1;
      if (all[i] != paddingIndex) bags.add(all[i], mode == BagMode::Mean ? 1 / static_cast<double>(size) : factor);
    }
  }
  if (output.hasValues()) {
    const Tensor table = contiguousWide(weight);
    visitFloatingType(table.dtype(), [&]<typename T>() { reduceBags<T>(bags, table, mode, output, winners); });
  }

  // PyTorch's fastest loop for sums does not record each index's bag.
  const bool omitsBags = mode == BagMode::Sum && weight.dtype() != ScalarType::Double && weight.stride(1) == 1 &&
                         paddingIndex < 0 && (!sampleWeights.defined() || sampleWeights.stride(0) == 1);
  const ScalarType integer = promoteTypes(indices.dtype(), offsets.dtype());
  return {castTo(output, weight.dtype()), omitsBags ? Tensor::empty({0}, integer) : castTo(bagOfIndex, integer),
          castTo(bagSizes, integer), copyOf(winners, integer)};
}

BagResults embedding_bag(const Tensor& weight, const Tensor& indices, const Tensor& offsets, bool scalesGradient,
                         Int mode, bool isSparse, const Tensor& sampleWeights, bool includesLastOffset,
                         std::optional<Int> paddingIndex) {
  const Int rows = weight.size(0);
  TW_CHECK_AS(Range, !paddingIndex || (*paddingIndex >= -rows && *paddingIndex < rows),
              "the padding index {} is out of range for {} rows", *paddingIndex, rows);
  return ops::internal_embedding_bag(weight, indices, offsets, scalesGradient, mode, isSparse, sampleWeights,
                                     includesLastOffset, paddingIndex ? floorRemainder(*paddingIndex, rows) : -1);
}

}  // namespace tw::impl
