#include "ops/vision.h"

#include <cmath>

#include "kernels/parallel.h"
#include "kernels/scratch.h"
#include "ops/indexing.h"
#include "ops/reshaping.h"
#include "ops/sorting.h"
#include "ops/support/copy.h"
#include "ops/support/sliding.h"
#include "ops/support/taps.h"
#include "ops/support/vector_loop.h"

namespace tw::impl {
namespace {

/// `boxes` is (4, count), best first. Gives the positions of those that no better one, itself kept, overlaps too much.
template <typename T>
std::vector<Int> suppress(const Tensor& boxes, double threshold) {
  const Index count = toIndex(boxes.size(1));
  const T* const left = boxes.data<T>();
  const T* const top = left + count;
  const T* const right = top + count;
  const T* const bottom = right + count;
  // The largest `T` that does not pass the threshold, so that comparing in `T` decides as comparing in double does.
  auto limit = static_cast<T>(threshold);
  if (limit > threshold) limit = std::nextafter(limit, -std::numeric_limits<T>::infinity());
  std::vector<std::int32_t> flags(count);
  std::int32_t* const isSuppressed = flags.data();
  std::vector<Int> kept;
  for (Index i = 0; i < count; ++i) {
    if (isSuppressed[i]) continue;
    kept.push_back(i);
    const T x1 = left[i], y1 = top[i], x2 = right[i], y2 = bottom[i];  // NOLINT(readability-isolate-declaration)
    const T area = (x2 - x1) * (y2 - y1);
    vectorLoop(count - i - 1, [&](std::size_t later) {
      const std::size_t j = i + 1 + later;
      const T width = std::max<T>(0, std::min(x2, T{right[j]}) - std::max(x1, T{left[j]}));
      const T height = std::max<T>(0, std::min(y2, T{bottom[j]}) - std::max(y1, T{top[j]}));
      const T shared = width * height;
      isSuppressed[j] |= shared / (area + (right[j] - left[j]) * (bottom[j] - top[j]) - shared) > limit;
    });
  }
  return kept;
}

struct RegionAxis {
  Int inputs;
  Int bins;
  TapTable table;  ///< The bins of one region after another.
  Index mostTaps = 0;

  /// A bin is the mean of evenly spaced samples, each interpolated between two inputs.
  template <typename T>
  void addRegion(T start, T end, Int samplingRatio, bool isAligned) {
    constexpr T kMostSamples = 0x1p20;
    const T binSize = (isAligned ? end - start : std::max<T>(end - start, 1)) / static_cast<T>(bins);
    const T samples = samplingRatio > 0 ? static_cast<T>(samplingRatio) : std::ceil(binSize);
    TW_CHECK(std::isfinite(binSize) && samples <= kMostSamples, "a region from {} to {} needs too many samples", start,
             end);
    for (Index bin = 0; bin < bins; ++bin) {
      const Index before = table.tapCount();
      // Samples only move on, so the upper tap of one waits to merge with those of the next.
      Tap upper{0, 0};
      for (Index sample = 0; static_cast<T>(sample) < samples; ++sample) {
        const T position =
            start + static_cast<T>(bin) * binSize + (static_cast<T>(sample) + T(0.5)) * binSize / samples;
        if (position < -1 || position > static_cast<T>(inputs)) continue;
        const T inside = std::clamp<T>(position, 0, static_cast<T>(inputs - 1));
        const Int below = std::min(static_cast<Int>(inside), inputs - 1);
        const double fraction = below + 1 < inputs ? inside - static_cast<T>(below) : 0;
        if (upper.source != below + 1) {
          if (upper.weight != 0) table.add(upper.source, upper.weight);
          upper = {toIndex(below + 1), 0};
        }
        table.add(below, (1 - fraction) / samples);
        upper.weight += fraction / samples;
      }
      if (upper.weight != 0) table.add(upper.source, upper.weight);
      table.finishOutput();
      mostTaps = std::max(mostTaps, table.tapCount() - before);
    }
  }
};

/// The images and the output have their channels last.
template <typename T>
void alignRegions(const Tensor& images, const Tensor& regions, const Tensor& output, T scale, Int samplingRatio,
                  bool isAligned) {
  RegionAxis y{images.size(1), output.size(1)};
  RegionAxis x{images.size(2), output.size(2)};
  const T* const boxes = regions.data<T>();
  for (const T* box = boxes; box != boxes + regions.numel(); box += 5) {
    const Int image = convert<Int>(box[0]);
    TW_CHECK_AS(Range, image >= 0 && image < images.size(0), "a region lies in image {} of {}", box[0], images.size(0));
    const auto scaled = [&](T coordinate) { return coordinate * scale - (isAligned ? T(0.5) : 0); };
    x.addRegion(scaled(box[1]), scaled(box[3]), samplingRatio, isAligned);
    y.addRegion(scaled(box[2]), scaled(box[4]), samplingRatio, isAligned);
  }

  const Index channels = toIndex(images.size(3));
  const Index columns = toIndex(x.bins);
  const kernels::Scratch<Tap> scratch(kernels::availableThreads(), {y.mostTaps, x.mostTaps});
  kernels::parallelFor(y.table.outputs(), 32.0 * columns * channels, [&](Index begin, Index end, int thread) {
    Tap* const taps = scratch.part(thread);
    for (Index row = begin; row < end; ++row) {
      const Index region = row / toIndex(y.bins);
      const T* const pixels =
          images.data<T>() + static_cast<Index>(boxes[region * 5]) * toIndex(y.inputs * x.inputs) * channels;
      for (Index column = 0; column < columns; ++column) {
        Tap* next = taps;
        for (const Tap& down : y.table[row]) {
          for (const Tap& across : x.table[region * columns + column])
            *next++ = {down.source * toIndex(x.inputs) + across.source, down.weight * across.weight};
        }
        blendRows({taps, next}, pixels, channels, output.data<T>() + (row * columns + column) * channels);
      }
    }
  });
}

}  // namespace

Tensor nms(const Tensor& boxes, const Tensor& scores, double threshold) {
  const TensorArg boxesArg(boxes, "dets", 1);
  const TensorArg scoresArg(scores, "scores", 2);
  checkDim(boxesArg, 2);
  checkSize(boxesArg, 1, 4);
  checkSize(scoresArg, {boxes.size(0)});
  checkSameDtype(scoresArg, boxesArg);
  TW_CHECK_AS(NotSupported, !boxes.isMeta() && !scores.isMeta(),
              "the result's size depends on values, which a meta tensor lacks");
  const Tensor order = std::get<1>(ops::sort(scores, std::optional(true), 0, true));
  const Tensor sorted = contiguousWide(ops::t(ops::index_select(boxes, 0, order)));
  const std::vector<Int> kept =
      visitFloatingType(boxes.dtype(), [&]<typename T>() { return suppress<T>(sorted, threshold); });
  const Tensor positions = Tensor::empty({std::ssize(kept)}, ScalarType::Long);
  std::ranges::copy(kept, positions.data<Int>());
  return ops::index_select(order, 0, positions);
}

Tensor roi_align(const Tensor& input, const Tensor& regions, double scale, Int height, Int width, Int samplingRatio,
                 bool isAligned) {
  const TensorArg inputArg(input, "input", 1);
  const TensorArg regionsArg(regions, "rois", 2);
  checkDim(inputArg, 4);
  checkFloating(inputArg);
  checkDim(regionsArg, 2);
  checkSize(regionsArg, 1, 5);
  checkSameDtype(regionsArg, inputArg);
  const ScalarType wide = wideTypeOf(input.dtype());
  const Tensor output = Tensor::empty({regions.size(0), height, width, input.size(1)}, wide);
  if (output.hasValues()) {
    checkPlanes(inputArg, 2);
    const Tensor images = channelsToEnd(input, 2, wide);
    const Tensor boxes = contiguousWide(regions);
    visitFloatingType(wide, [&]<typename T>() {
      alignRegions(images, boxes, output, static_cast<T>(scale), samplingRatio, isAligned);
    });
  }
  return channelsFromEnd(output, 2, input.dtype(), input);
}

}  // namespace tw::impl
