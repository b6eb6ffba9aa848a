#include "ops/support/strided_loop.h"

#include <numeric>

#include "kernels/parallel.h"

namespace tw {

StridedLoop::StridedLoop(ListRef<const Tensor*> operands, bool inLogicalOrder, DimSet reversed)
    : operandCount_(operands.size()), count_(operands[0]->numel()) {
  const TensorGeometry& lead = operands[0]->geometry();
  SmallVector<Axis, 6> byDim(lead.sizes().size());
  for (std::size_t i = 0; i < operandCount_; ++i) {
    starts_.at(i) = operands[i]->bytes();
    const Shape strides = broadcastStrides(operands[i]->geometry(), lead.sizes());
    for (std::size_t dim = 0; dim < byDim.size(); ++dim)
      byDim[dim].strides[i] = toIndex(strides[dim] * operands[i]->itemSize());
  }

  const Shape order = inLogicalOrder || lead.isContiguous() ? Shape() : lead.memoryOrder();
  for (std::size_t position = byDim.size(); position-- > 0;) {
    const std::size_t dim = order.empty() ? position : order[position];
    Axis& axis = byDim[dim];
    axis.size = lead.sizes()[dim];
    if (axis.size == 1) continue;
    if (reversed[dim]) {
      Index& stride = axis.strides[operandCount_ - 1];
      starts_[operandCount_ - 1] += toIndex((axis.size - 1) * stride);
      stride = -stride;
    }
    bool continuesInner = !axes_.empty();
    for (std::size_t i = 0; continuesInner && i < operandCount_; ++i) {
      continuesInner = axis.strides[i] == axes_.back().strides[i] * axes_.back().size;
    }
    if (continuesInner) {
      axes_.back().size *= axis.size;
    } else {
      axes_.push_back(axis);
    }
  }
  if (axes_.empty()) axes_.push_back({1, {}});
}

StridedLoop::Axis StridedLoop::takeAxis(std::size_t position) {
  const Axis axis = axes_[position];
  axes_.eraseAt(position);
  if (axes_.empty()) axes_.push_back({1, {}});
  count_ /= axis.size;
  return axis;
}

StridedLoop::Axis StridedLoop::takeShortAxis() {
  return axes_.size() > 1 && axes_[0].size <= kLongestShortAxis ? takeAxis(0) : Axis{1, {}};
}

void StridedLoop::runInParallel(double elementCost, Body body) const {
  const Int piece = std::max<Int>(64, count_ >> 16);
  kernels::parallelFor(toIndex((count_ + piece - 1) / piece), elementCost * static_cast<double>(piece),
                       [&](Index begin, Index end, int) { run(begin * piece, std::min(end * piece, count_), body); });
}

void StridedLoop::run(Int begin, Int end, Body body) const {
  std::array<std::byte*, kMaxOperands> pointers = starts_;
  const auto move = [&](const Axis& axis, Int steps) {
    for (std::size_t i = 0; i < operandCount_; ++i) pointers[i] += toIndex(steps * axis.strides[i]);
  };
  Int position[kMaxDimensions];
  Int rest = begin;
  for (std::size_t dim = 0; dim < axes_.size(); ++dim) {
    position[dim] = rest == 0 ? 0 : rest % axes_[dim].size;
    if (rest != 0) rest /= axes_[dim].size;
    move(axes_[dim], position[dim]);
  }

  constexpr Int kLongestRun = Int{1} << 26;  // Its length in bytes fits an Index.
  const Axis& inner = axes_[0];
  for (Int remaining = end - begin;;) {
    // Short runs that follow each other need none of the bookkeeping below, but for the last.
    if (position[0] == 0 && inner.size <= kLongestShortAxis && axes_.size() > 1) {
      const Axis outer = axes_[1];
      const Int runs = std::min(outer.size - position[1] - 1, (remaining - 1) / inner.size);
      for (Int done = 0; done < runs; ++done) {
        body(pointers.data(), inner.strides, toIndex(inner.size));
#pragma clang loop unroll(full)
        for (std::size_t i = 0; i < kMaxOperands; ++i) pointers[i] += outer.strides[i];
      }
      position[1] += runs;
      remaining -= runs * inner.size;
    }
    const Int count = std::min({inner.size - position[0], remaining, kLongestRun});
    body(pointers.data(), inner.strides, toIndex(count));
    remaining -= count;
    if (remaining == 0) return;
    std::size_t dim = 0;
    Int steps = count;
    for (; position[dim] + steps == axes_[dim].size; ++dim, steps = 1) {
      if (position[dim] != 0) move(axes_[dim], -std::exchange(position[dim], 0));
    }
    position[dim] += steps;
    move(axes_[dim], steps);
  }
}

}  // namespace tw
