#include "ops/support/narrow_matrix.h"

#include <atomic>
#include <cmath>
#include <cstring>

#include "kernels/parallel.h"
#include "kernels/scratch.h"
#include "ops/creation.h"
#include "ops/joining.h"
#include "ops/moments.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"
#include "ops/support/packed_matrix.h"

namespace tw {
namespace {

using kernels::Index;
using kernels::NarrowLayout;
using kernels::WeightFormat;

Shape wordSizes(WeightFormat format, Int outputs, Int depth) {
  return {(outputs - 1) / kernels::kNarrowPanelWidth + 1,
          NarrowLayout(format).panelBytes(toIndex(depth)) / Int{sizeof(std::int32_t)}};
}

/// `encode(panels, row, elements, codes, scales)` gets each row of `source` as contiguous elements of `dtype`, on any
/// thread. Rows are converted a few at a time, so that no second copy of the matrix is made.
NarrowMatrix pack(
    const Tensor& source, ScalarType dtype, WeightFormat format,
    FunctionRef<void(const kernels::NarrowPanels&, Index, const std::byte*, std::int16_t*, float*)> encode,
    const Tensor& columns = {}) {
  constexpr Int kRowsAtOnce = 256;
  const Int outputs = source.size(0);
  const Index depth = toIndex(source.numel() / outputs);
  const NarrowMatrix matrix{ops::zeros(wordSizes(format, outputs, depth), ScalarType::Int), static_cast<Int>(format),
                            outputs, depth, columns};
  const kernels::NarrowPanels panels = matrix.checkedPanels();
  const NarrowLayout layout(format);
  const kernels::Scratch<std::int16_t> codes(kernels::availableThreads(), {kernels::roundUp(depth, layout.roundDepth)});
  const kernels::Scratch<float> scales(kernels::availableThreads(), {kernels::divideUp(depth, layout.blockDepth)});
  for (Int first = 0; first < outputs; first += kRowsAtOnce) {
    const Tensor rows = contiguousAs(ops::slice(source, 0, first, first + kRowsAtOnce), dtype);
    const std::byte* const bytes = rows.bytes();
    const Index rowBytes = toIndex(depth * rows.itemSize());
    kernels::parallelFor(toIndex(rows.size(0)), 32.0 * depth, [&](Index begin, Index end, int thread) {
      for (Index i = begin; i < end; ++i) {
        const Index row = static_cast<Index>(first) + i;
        encode(panels, row, bytes + i * rowBytes, codes.part(thread), scales.part(thread));
        panels.writeColumn(row, codes.part(thread), scales.part(thread));
      }
    });
  }
  return matrix;
}

/// The mean and the deviation of each column. One that is not finite gets 0 and 1.
Tensor momentsOfColumns(const Tensor& matrix) {
  constexpr float kLeastSpread = 1e-20F;
  const auto [deviation, mean] = ops::std_mean(castTo(matrix, ScalarType::Float), IntList{0}, Scalar(0));
  Tensor moments = ops::stack({mean, deviation});
  const Index depth = toIndex(matrix.size(1));
  for (float& center : std::span(moments.data<float>(), depth)) {
    float& spread = (&center)[depth];
    if (!std::isfinite(center)) center = 0;
    spread = std::isfinite(spread) ? std::max(spread, kLeastSpread) : 1;
  }
  return moments;
}

}  // namespace

std::optional<NarrowMatrix> NarrowMatrix::ofHalves(const Tensor& matrix) {
  const bool isFloat16 = matrix.dtype() == ScalarType::Half;
  const Index depth = toIndex(matrix.size(1));
  std::atomic<bool> isFinite = true;
  const NarrowMatrix packed =
      pack(matrix, matrix.dtype(), isFloat16 ? WeightFormat::Float16 : WeightFormat::BFloat16,
           [&](const auto&, Index, const std::byte* row, std::int16_t* codes, float*) {
             constexpr int kExponent = 0x7C00;
             std::memcpy(codes, row, depth * sizeof *codes);
             if (isFloat16 && std::any_of(codes, codes + depth, [](int bits) { return (~bits & kExponent) == 0; }))
               isFinite = false;
           });
  return isFinite ? std::optional(packed) : std::nullopt;
}

std::optional<NarrowMatrix> NarrowMatrix::ofCodes(const Tensor& codes, const Tensor& scales) {
  const Index groups = toIndex(codes.size(1));
  const Index group = toIndex(codes.size(2));
  const auto fits = [&](WeightFormat format) { return groups == 1 || group % NarrowLayout(format).blockDepth == 0; };
  const Tensor dense = contiguous(codes);
  const bool isSmall = std::all_of(dense.data<std::int8_t>(), dense.data<std::int8_t>() + dense.numel(),
                                   [](int code) { return code >= -8 && code < 8; });
  const WeightFormat format = isSmall ? WeightFormat::Int4 : WeightFormat::Int8;
  if (!fits(format)) return std::nullopt;
  const Tensor denseScales = contiguous(scales);
  const float* const factors = denseScales.data<float>();
  const Index blockDepth = NarrowLayout(format).blockDepth;
  return pack(dense, ScalarType::Char, format,
              [&](const auto&, Index row, const std::byte* bytes, std::int16_t* to, float* blocks) {
                std::copy_n(reinterpret_cast<const std::int8_t*>(bytes), groups * group, to);
                for (Index k = 0; k < groups * group; k += blockDepth) *blocks++ = factors[row * groups + k / group];
              });
}

NarrowMatrix NarrowMatrix::quantize(const Tensor& matrix, WeightFormat format) {
  const auto encode = [](const kernels::NarrowPanels& panels, Index, const std::byte* row, std::int16_t* codes,
                         float* scales) { quantizeColumn(panels, reinterpret_cast<const float*>(row), codes, scales); };
  // With fewer rows, the moments would take over a tenth as much room as int4 codes.
  constexpr Int kLeastStandardizedRows = 128;
  const bool standardizes = format != WeightFormat::Int8 && matrix.size(0) >= kLeastStandardizedRows;
  return pack(matrix, ScalarType::Float, format, encode, standardizes ? momentsOfColumns(matrix) : Tensor());
}

kernels::NarrowPanels NarrowMatrix::checkedPanels() const {
  // Beyond this, the size of a panel would overflow.
  constexpr Int kMostDepth = Int{1} << 25;
  const auto known = static_cast<WeightFormat>(format);
  TW_CHECK(format >= 0 && format < kernels::kWeightFormatCount && outputs > 0 && depth > 0 && depth <= kMostDepth &&
               words.isContiguous() && words.sizes() == IntList(wordSizes(known, outputs, depth)),
           "{} are not the panels of {} by {} weights in format {}", words, outputs, depth, format);
  TW_CHECK(!columns.defined() || (columns.isContiguous() && columns.sizes() == IntList{2, depth}),
           "{} are not the centers and spreads of {} columns", columns, depth);
  const float* const centers = columns.optionalData<float>();
  return {reinterpret_cast<std::byte*>(words.data<std::int32_t>()), known, toIndex(depth), centers,
          centers ? centers + depth : nullptr};
}

Tensor NarrowMatrix::lookUp(const Tensor& indices) const {
  const kernels::NarrowPanels panels = checkedPanels();
  return lookUpRows(indices, outputs, depth, [&](Index row, float* values) { panels.readColumn(row, values); });
}

Tensor NarrowMatrix::unpack() const { return lookUp(ops::arange(outputs)); }

}  // namespace tw
