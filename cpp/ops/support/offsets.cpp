#include "ops/support/offsets.h"

#include "ops/support/cast.h"
#include "ops/support/pointwise.h"
#include "ops/support/strided_loop.h"
#include "ops/support/vector_loop.h"

namespace tw {
namespace {

/// A view with no elements cannot be read, but may still have to be named by a selection that is empty too.
Tensor baseView(const Tensor& self, IntList sizes, IntList strides) {
  TW_CHECK_AS(Range, self.numel() > 0 || elementCount(sizes) == 0, "cannot index into {}, which is empty", self);
  return self.view(sizes, strides);
}

/// Puts the dimensions of `offsets` at `position` among the dimensions of `self` that are not indexed.
Selection replaceDims(const Tensor& self, DimSet indexed, std::size_t position, const Tensor& offsets) {
  Shape sizes;
  Shape strides;
  for (std::size_t dim = 0; dim < self.sizes().size(); ++dim) {
    if (indexed[dim]) continue;
    sizes.push_back(self.sizes()[dim]);
    strides.push_back(self.strides()[dim]);
  }
  Shape offsetSizes(offsets.sizes());
  Shape offsetStrides(offsets.strides());
  offsetSizes.resize(offsetSizes.size() + sizes.size() - position, 1);
  offsetStrides.resize(offsetSizes.size(), 0);
  for (const Int size : offsets.sizes()) {
    sizes.insertAt(position, size);
    strides.insertAt(position++, 0);
  }
  return {self, baseView(self, sizes, strides), offsets.view(offsetSizes, offsetStrides)};
}

bool isMask(const Tensor& index) { return index.dtype() == ScalarType::Bool || index.dtype() == ScalarType::Byte; }

/// The flags of a tensor that are set, in logical order.
class SetFlags {
 public:
  explicit SetFlags(const Tensor& tensor) : mask_(contiguousAs(tensor, ScalarType::Bool)) {
    const std::byte* const flags = mask_.bytes();
    const Index size = toIndex(mask_.numel());
    Index count = 0;
    for (Index i = 0; i < size; ++i) count += static_cast<Index>(flags[i] != std::byte{0});
    count_ = count;
  }

  Int count() const { return count_; }

  /// Writes each flag's coordinates, weighted by `strides` and summed, to every `step`-th element from `to` on.
  void writeOffsets(IntList strides, Int* to, Index step) const {
    const IntList sizes = mask_.sizes();
    const Index length = sizes.empty() ? 1 : toIndex(sizes.back());
    const Int stride = sizes.empty() ? 0 : strides.back();
    const Index end = count_ * step;
    Shape position(sizes.empty() ? 0 : sizes.size() - 1);
    Int rowOffset = 0;
    Index at = 0;
    for (const std::byte* row = mask_.bytes(); at != end; row += length) {
      // Every offset is written, and only a set flag moves on: a branch on it could not be predicted.
      for (Index i = 0; i < length && at != end; ++i) {
        to[at] = rowOffset + i * stride;
        at += step * static_cast<Index>(row[i] != std::byte{0});
      }
      for (std::size_t dim = position.size(); dim-- > 0;) {
        rowOffset += strides[dim];
        if (++position[dim] < sizes[dim]) break;
        rowOffset -= std::exchange(position[dim], 0) * strides[dim];
      }
    }
  }

 private:
  Tensor mask_;
  Index count_;
};

/// For a mask that covers the dimensions of `self` from `dim` on.
Tensor offsetsOfMask(const Tensor& self, std::size_t dim, const Tensor& mask) {
  const std::size_t rank = mask.sizes().size();
  TW_CHECK_AS(Range, mask.sizes() == IntList(self.sizes().subspan(dim, rank)),
              "the mask {} does not match {} at dimension {}", mask, self, dim);
  const SetFlags flags(mask);
  Tensor offsets = Tensor::empty({flags.count()}, ScalarType::Long);
  if (offsets.hasValues()) flags.writeOffsets(self.strides().subspan(dim, rank), offsets.data<Int>(), 1);
  return offsets;
}

/// One run of a loop over plain elements, selected elements and their offsets: `visit(plain, selected)` for each.
template <typename T, typename Visit>
void forEachPair(std::byte* const* pointers, const Index* strides, Index count, Visit visit) {
  std::byte* plain = pointers[0];
  std::byte* base = pointers[1];
  const std::byte* offset = pointers[2];
  const Index steps[] = {strides[0], strides[1], strides[2]};
  for (; count > 0; --count, plain += steps[0], base += steps[1], offset += steps[2])
    visit(*reinterpret_cast<T*>(plain), reinterpret_cast<T*>(base)[toIndex(loadElement<Int>(offset))]);
}

/// Where a run starts whose elements all have one offset.
template <typename T>
std::byte* selectedRun(std::byte* const* pointers) {
  return pointers[1] + toIndex(loadElement<Int>(pointers[2]) * Int{sizeof(T)});
}

void replaceSelected(const StridedLoop& loop, ScalarType dtype) {
  const CastFunction move = findCast(dtype, dtype);
  visitItemSize(itemSizeOf(dtype), [&]<typename T>() {
    loop.run([&](std::byte* const* pointers, const Index* strides, Index count) {
      if (strides[2] == 0) return move(pointers[0], strides[0], selectedRun<T>(pointers), strides[1], count);
      forEachPair<T>(pointers, strides, count, [](const T& value, T& selected) { selected = value; });
    });
  });
}

template <typename T>
void combineRun(Combine combine, std::byte* const* pointers, const Index* strides, Index count) {
  if constexpr (std::same_as<T, float>) {
    if (combine == Combine::Sum && strides[0] == sizeof(T) && strides[1] == sizeof(T) && strides[2] == 0) {
      const auto* const values = reinterpret_cast<const T*>(pointers[0]);
      auto* const sums = reinterpret_cast<T*>(selectedRun<T>(pointers));
      return vectorLoop(count, [=](std::size_t i) { sums[i] += values[i]; });
    }
  }
  forEachPair<T>(pointers, strides, count, [combine](T value, T& selected) {
    if (combine == Combine::Sum) {
      selected += value;
    } else if (combine == Combine::Product) {
      selected *= value;
    } else if constexpr (!ComplexNumber<T>) {
      if (isNan(value) || (combine == Combine::Largest ? value > selected : value < selected)) selected = value;
    }
  });
}

}  // namespace

Tensor offsetsAlong(const Tensor& self, Int dim, const TensorArg& index, NegativeIndices negatives) {
  checkDtype(index, {ScalarType::Long, ScalarType::Int});
  const Int size = sizeOrOne(self, dim);
  const Int stride = self.dim() == 0 ? 0 : self.stride(dim);
  const Int least = negatives == NegativeIndices::CountFromEnd ? -size : 0;
  // An expanded index stays expanded, so that whole runs are moved at once.
  Shape distinct(index->sizes());
  for (std::size_t i = 0; i < distinct.size(); ++i) {
    if (index->strides()[i] == 0) distinct[i] = std::min<Int>(distinct[i], 1);
  }
  const Tensor offsets = pointwiseAs<kInteger>(
      {}, ScalarType::Long,
      [=](Int position) {
        TW_CHECK_AS(Range, position >= least && position < size, "index {} is out of range for dimension {} of size {}",
                    position, dim, size);
        return (position < 0 ? position + size : position) * stride;
      },
      index->view(distinct, index->strides()));
  return broadcastTo(offsets, index->sizes());
}

Selection selectAdvanced(const Tensor& self, TensorList indices) {
  Tensor offsets;
  DimSet indexed;
  std::size_t position = 0;
  std::size_t dim = 0;
  bool followsIndex = false;
  for (const Tensor& index : indices) {
    const std::size_t end = dim + (index.defined() && isMask(index) ? index.sizes().size() : 1);
    TW_CHECK_AS(Range, end <= self.sizes().size(), "there are too many indices for {}", self);
    if (index.defined()) {
      const Tensor part = isMask(index) ? offsetsOfMask(self, dim, index)
                                        : offsetsAlong(self, static_cast<Int>(dim), {index, "indices", 2},
                                                       NegativeIndices::CountFromEnd);
      // Neighbouring indices leave their result where they are, and others put it first.
      if (!followsIndex) position = offsets.defined() ? 0 : dim;
      offsets = offsets.defined() ? pointwise<kInteger>({}, std::plus<>(), offsets, part) : part;
    }
    followsIndex = index.defined();
    for (; dim < end; ++dim) indexed[dim] = followsIndex;
  }
  TW_CHECK_AS(Range, offsets.defined(), "at least one index must be a tensor");
  return replaceDims(self, indexed, position, offsets);
}

Selection selectSlices(const Tensor& self, Int dim, const TensorArg& index, NegativeIndices negatives) {
  dim = wrapDim(dim, self.dim());
  return replaceDims(self, DimSet().set(dim), dim, offsetsAlong(self, dim, index, negatives));
}

Selection selectElements(const Tensor& self, Int dim, const TensorArg& index) {
  dim = wrapDim(dim, self.dim());
  if (index->numel() == 0) return {self, self.view(index->sizes(), Shape(index->sizes().size())), Tensor::wrap(0)};
  TW_CHECK(std::max<Int>(index->dim(), 1) == std::max<Int>(self.dim(), 1),
           "expected {} to have as many dimensions as {}, but got {}", index, self, *index);
  Shape strides(index->sizes().size());
  for (Int other = 0; other < index->dim(); ++other) {
    if (other == dim) continue;
    TW_CHECK(index->size(other) <= self.size(other), "{}, {}, is larger than {} at dimension {}", index, *index, self,
             other);
    strides[other] = self.stride(other);
  }
  return {self, baseView(self, index->sizes(), strides), offsetsAlong(self, dim, index, NegativeIndices::Refused)};
}

Tensor readSelection(const Selection& selection) {
  const auto& [whole, base, offsets] = selection;
  Tensor result = Tensor::empty(base.sizes(), base.dtype());
  if (!result.hasValues()) return result;
  const CastFunction move = findCast(base.dtype(), base.dtype());
  const StridedLoop loop({&result, &base, &offsets});
  visitItemSize(base.itemSize(), [&]<typename T>() {
    loop.runInParallel(4, [&](std::byte* const* pointers, const Index* strides, Index count) {
      if (strides[2] == 0) return move(selectedRun<T>(pointers), strides[1], pointers[0], strides[0], count);
      forEachPair<T>(pointers, strides, count, [](T& copy, const T& selected) { copy = selected; });
    });
  });
  return result;
}

Combine combineNamed(std::string_view name) {
  if (name == "sum" || name == "mean") return Combine::Sum;
  if (name == "prod") return Combine::Product;
  if (name == "amax" || name == "max") return Combine::Largest;
  TW_CHECK(name == "amin" || name == "min",
           "the reduction must be 'sum', 'prod', 'mean', 'amax' or 'amin', but got '{}'", name);
  return Combine::Smallest;
}

void writeSelection(const Selection& selection, const Tensor& values, Combine combine) {
  const auto& [whole, base, offsets] = selection;
  const ScalarType dtype = whole.dtype();
  checkDestination(whole, whole.sizes(), dtype);
  TW_CHECK_AS(NotSupported, combine < Combine::Largest || (!isComplex(dtype) && dtype != ScalarType::UInt64),
              "comparing {} is not supported", dtype);
  const ScalarType working = combine == Combine::Replace ? dtype : wideTypeOf(dtype);
  Tensor input = safeFrom(whole, castTo(castTo(values, dtype), working));
  // Elements change places here, so even the very same view must be copied.
  if (input.sharesStorage(whole) || (input.hasValues() && whole.hasValues() && input.bytes() == whole.bytes()))
    input = copyOf(input);
  input = broadcastTo(input, base.sizes());
  if (!base.hasValues()) return;
  if (combine == Combine::Replace) return replaceSelected(StridedLoop({&input, &base, &offsets}, true), dtype);

  // A narrow tensor is combined in a wide copy with the same strides, where the offsets mean the same.
  const Tensor wide = working == dtype ? whole : Tensor::empty({whole.sizes(), whole.strides()}, working);
  if (working != dtype) copyInto(wide, whole);
  const Tensor wideBase = wide.view(base.sizes(), base.strides());
  const auto run = visitWideType(dtype, []<typename T>() { return &combineRun<T>; });
  StridedLoop({&input, &wideBase, &offsets}, true)
      .run([&](std::byte* const* pointers, const Index* strides, Index count) {
        run(combine, pointers, strides, count);
      });
  if (working != dtype) copyInto(whole, wide);
}

Tensor findNonzero(const Tensor& tensor) {
  const SetFlags flags(tensor);
  Tensor result = Tensor::empty({flags.count(), tensor.dim()}, ScalarType::Long);
  const Shape zeros(tensor.sizes().size());
  for (Int dim = 0; dim < tensor.dim() && result.hasValues(); ++dim)
    flags.writeOffsets(withSize(zeros, dim, 1), result.data<Int>() + dim, toIndex(tensor.dim()));
  return result;
}

}  // namespace tw
