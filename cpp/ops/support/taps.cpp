#include "ops/support/taps.h"

#include "kernels/parallel.h"
#include "ops/arithmetic.h"
#include "ops/backward_steps.h"
#include "ops/reduction.h"
#include "ops/support/copy.h"
#include "ops/support/sliding.h"

namespace tw {
namespace {

/// Both tensors are dense in one layout, with `width` elements from one position along `dim` to the next.
template <typename T>
void resampleAxis(const Tensor& input, const Tensor& output, Int dim, Index width, const TapTable& table) {
  const Index outputs = table.outputs();
  const Index blockSize = toIndex(input.size(dim)) * width;
  const T* const blocks = input.data<T>();
  T* const results = output.data<T>();
  const double cost = 4.0 * width * (1 + static_cast<double>(table.tapCount()) / outputs);
  kernels::parallelFor(toIndex(output.numel()) / width, cost, [&](Index begin, Index end, int) {
    const T* block = blocks + begin / outputs * blockSize;
    for (Index row = begin; row < end; block += blockSize) {
      const Index first = row % outputs;
      const Index last = std::min(outputs, first + end - row);
      if (std::same_as<T, float> && width == 1) {
        for (Index i = first; i < last; ++i) blendRows(table[i], block, 1, results + row++);
      } else {
        for (Index i = first; i < last; ++i) blendRows(table[i], block, width, results + row++ * width);
      }
    }
  });
}

/// The same through an operator, which has a derivative.
Tensor recordAxis(const Tensor& input, Int dim, const TapTable& table) {
  Shape targets;
  Shape sources;
  std::vector<double> weights;
  for (Index output = 0; output < table.outputs(); ++output) {
    for (const Tap& tap : table[output]) {
      targets.push_back(output);
      sources.push_back(tap.source);
      weights.push_back(tap.weight);
    }
  }
  return ops::resample_axis(input, dim, table.outputs(), targets, sources, weights);
}

}  // namespace

void TapTable::add(Int source, double weight) {
  if (tapCount() > starts_.back() && taps_.back().source == source) {
    taps_.back().weight += weight;
  } else {
    taps_.push_back({toIndex(source), weight});
  }
}

TapTable TapTable::transposed(Int sources) const {
  if (outputs() == 0) return {};
  TapTable result;
  result.taps_.resize(taps_.size());
  result.starts_.resize(sources + 1);
  // Each start is first the end of its taps, and moves back as they are filled in.
  for (const Tap& tap : taps_) ++result.starts_[tap.source];
  for (Index source = 0; source < sources; ++source) result.starts_[source + 1] += result.starts_[source];
  for (Index output = outputs(); output-- > 0;) {
    for (const Tap& tap : (*this)[output]) result.taps_[--result.starts_[tap.source]] = {output, tap.weight};
  }
  return result;
}

Tensor resample(const Tensor& input, IntList sizes, TapsOfAxis tapsOf) {
  const Int first = input.dim() - std::ssize(sizes);
  const MemoryFormat format = first == 2 ? input.geometry().suggestedFormat() : MemoryFormat::Contiguous;
  // Allocating it also refuses absurd sizes before any table is built.
  if (Tensor result = Tensor::empty(withLastSizes(input.sizes(), sizes), input.dtype(), format);
      !result.hasValues() || input.numel() == 0) {
    fill(result, 0);
    if (input.isRecorded()) return ops::add(result, ops::sum(input), 0);  // So that its result has a graph too.
    return result;
  }

  // Shrinking first and growing last keeps what lies between small, and gives the most work to the widest rows.
  Shape order;
  for (Int axis = std::ssize(sizes); axis-- > 0;)
    order.insertAt(sizes[axis] < input.size(first + axis) ? 0 : order.size(), axis);

  Tensor current = contiguousAs(input, wideTypeOf(input.dtype()), format);
  for (const Int axis : order) {
    const TapTable table = tapsOf(axis);
    if (table.outputs() == 0) continue;
    const Int dim = first + axis;
    if (current.isRecorded()) {
      current = contiguousAs(recordAxis(current, dim, table), current.dtype(), format);
      continue;
    }
    const Tensor next = Tensor::empty(withSize(current.sizes(), dim, sizes[axis]), current.dtype(), format);
    const Int width =
        sizeBetween(current.sizes(), dim + 1, current.dim()) * (format == MemoryFormat::Contiguous ? 1 : input.size(1));
    visitRealType(next.dtype(), [&]<typename T>() { resampleAxis<T>(current, next, dim, toIndex(width), table); });
    current = next;
  }
  return current.isSame(input) ? copyOf(input) : castTo(current, input.dtype());
}

Tensor resampleBackward(const Tensor& gradient, IntList inputSizes, TapsOfAxis tapsOf) {
  return resample(gradient, inputSizes, [&](Int axis) { return tapsOf(axis).transposed(inputSizes[axis]); });
}

}  // namespace tw
