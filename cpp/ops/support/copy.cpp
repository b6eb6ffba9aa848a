#include "ops/support/copy.h"

#include <cmath>

#include "kernels/transpose.h"
#include "ops/conversion.h"
#include "ops/support/cast.h"
#include "ops/support/strided_loop.h"

namespace tw {
namespace {

/// When the two tensors are contiguous along different axes, copying in blocks keeps both in cache.
bool copyByTransposing(StridedLoop& loop) {
  constexpr Index kSize = sizeof(float);
  const auto axes = loop.axes();
  const auto across =
      std::ranges::find_if(axes, [](const StridedLoop::Axis& axis) { return axis.strides[1] == kSize; });
  if (axes[0].strides[0] != kSize || across == axes.begin() || across == axes.end()) return false;
  const StridedLoop::Axis columns = loop.takeAxis(across - axes.begin());
  const StridedLoop::Axis rows = loop.takeAxis(0);
  loop.run([&](std::byte* const* pointers, const Index* strides, Index count) {
    for (Index i = 0; i < count; ++i) {
      kernels::transposeInParallel(reinterpret_cast<const float*>(pointers[1] + i * strides[1]),
                                   rows.strides[1] / kSize, reinterpret_cast<float*>(pointers[0] + i * strides[0]),
                                   columns.strides[0] / kSize, toIndex(rows.size), toIndex(columns.size));
    }
  });
  return true;
}

}  // namespace

void checkDestination(const Tensor& destination, IntList sizes, ScalarType dtype) {
  TW_CHECK(destination.sizes() == sizes, "a result of shape {} cannot be written into {}", sizes, destination);
  TW_CHECK(canCast(dtype, destination.dtype()), "a {} result cannot be written into {}", dtype, destination);
  for (std::size_t dim = 0; dim < sizes.size() && !destination.isContiguous(); ++dim) {
    TW_CHECK(sizes[dim] <= 1 || destination.strides()[dim] != 0,
             "several elements of the tensor to be written share one memory location: clone it first");
  }
}

Tensor safeFrom(const Tensor& destination, const Tensor& source) {
  if (!destination.hasValues() || !source.hasValues()) return source;
  // Addresses, not storages: two storages may borrow the same memory.
  const auto endOf = [](const Tensor& tensor) {
    return tensor.storage()->data() + tensor.geometry().extent() * tensor.itemSize();
  };
  const bool isApart = endOf(source) <= destination.bytes() || endOf(destination) <= source.bytes();
  const bool isAligned = source.bytes() == destination.bytes() && source.itemSize() == destination.itemSize() &&
                         source.sizes() == destination.sizes() && source.strides() == destination.strides();
  return isApart || isAligned ? source : copyOf(source);
}

void copyInto(const Tensor& destination, const Tensor& source) {
  if (destination.isRecorded() || source.isRecorded()) {
    ops::copy_(destination, source);
    return;
  }
  if (!destination.hasValues()) {
    broadcastStrides(source.geometry(), destination.sizes());
    return;
  }
  const Tensor input = safeFrom(destination, source);
  const ScalarType from = input.dtype();
  const ScalarType to = destination.dtype();
  StridedLoop loop({&destination, &input});
  if (from == to && input.itemSize() == sizeof(float) && copyByTransposing(loop)) return;

  if (from == to || wideTypeOf(from) == from || wideTypeOf(to) == to) return castAlong(loop, findCast(from, to));
  const ScalarType wide = from == ScalarType::UInt64 && !isIntegral(to) ? ScalarType::Double : wideTypeOf(from);
  const CastFunction widen = findCast(from, wide);
  const CastFunction narrow = findCast(wide, to);
  const Index wideSize = toIndex(itemSizeOf(wide));
  loop.runInParallel(8, [&](std::byte* const* pointers, const Index* strides, Index count) {
    CastBuffer buffer;
    for (Index done = 0; done < count; done += kCastChunk) {
      const Index chunk = std::min(kCastChunk, count - done);
      widen(pointers[1] + done * strides[1], strides[1], buffer.bytes, wideSize, chunk);
      narrow(buffer.bytes, wideSize, pointers[0] + done * strides[0], strides[0], chunk);
    }
  });
}

void fill(const Tensor& destination, const Scalar& value) {
  checkFits(value, destination.dtype());
  // Converted once, not once for each run.
  if (destination.hasValues()) copyInto(destination, castTo(Tensor::wrap(value), destination.dtype()));
}

void checkFits(const Scalar& value, ScalarType dtype) {
  const auto number = value.to<Complex>();
  const bool fits = visitScalarType(realTypeOf(dtype), [&]<typename T>() {
    if constexpr (std::same_as<T, bool>) {
      return true;
    } else if constexpr (std::integral<T>) {
      // A negative integer wraps around in an unsigned type, as in PyTorch.
      constexpr auto kMost = static_cast<double>(std::numeric_limits<T>::max());
      const double least =
          std::is_signed_v<T> || !value.isIntegral() ? static_cast<double>(std::numeric_limits<T>::min()) : -kMost;
      return number.real() >= least && number.real() <= kMost && number.imag() == 0;
    } else {
      const bool overflows = std::isfinite(number.real()) && !std::isfinite(convert<double>(convert<T>(number.real())));
      return !overflows && (isComplex(dtype) || number.imag() == 0);
    }
  });
  TW_CHECK(fits, "{} cannot hold the value {}", dtype, number.real());
}

Tensor emptyLike(const Tensor& model, ScalarType dtype, MemoryFormat format) {
  const TensorGeometry& geometry = model.geometry();
  if (format != MemoryFormat::Preserve) return Tensor::empty(model.sizes(), dtype, format);
  return Tensor::empty({model.sizes(), geometry.isDense() ? Shape(model.strides())
                                                          : stridesInOrder(model.sizes(), geometry.memoryOrder())},
                       dtype);
}

Tensor copyOf(const Tensor& source, ScalarType dtype, MemoryFormat format) {
  if (source.isRecorded()) return ops::internal_to_copy(source, dtype, format);
  Tensor copy = emptyLike(source, dtype, format);
  copyInto(copy, source);
  return copy;
}

Tensor castTo(const Tensor& tensor, ScalarType dtype) {
  return !tensor.defined() || tensor.dtype() == dtype ? tensor : copyOf(tensor, dtype);
}

Tensor contiguousAs(const Tensor& tensor, ScalarType dtype, MemoryFormat format) {
  if (!tensor.defined() || (tensor.dtype() == dtype && tensor.isContiguous(format))) return tensor;
  return copyOf(tensor, dtype, format);
}

}  // namespace tw
