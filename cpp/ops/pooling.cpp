#include "ops/pooling.h"

#include <cstring>

#include "kernels/parallel.h"
#include "kernels/pooling.h"
#include "ops/creation.h"
#include "ops/reshaping.h"
#include "ops/scattering.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"
#include "ops/support/pool_windows.h"

namespace tw::impl {
namespace {

using ValuesAndIndices = std::tuple<Tensor, Tensor>;

/// The extents of one output along three axes. Fewer dimensions get leading ones of length 1.
using Box = std::array<Extent, 3>;

using FourFloats = float __attribute__((vector_size(16)));
using FourPositions = std::int32_t __attribute__((vector_size(16)));

/// For every channel of channels-last `pixels`. NaN wins, and of equal values the first.
template <typename T>
void findLargest(const T* pixels, const Index* lengths, Index channels, const Box& box, T* values,
                 std::int32_t* positions) {
  const auto [depth, rows, columns] = box;
  const auto positionOf = [&](Index z, Index y, Index x) {
    return static_cast<std::int32_t>((z * lengths[1] + y) * lengths[2] + x);
  };
  const T lowest = std::floating_point<T> ? -std::numeric_limits<T>::infinity() : std::numeric_limits<T>::lowest();
  Index channel = 0;
  const auto findInLanes = [&]<typename Values, typename Positions>(Index lanes) __attribute__((always_inline)) {
    for (; channel + lanes <= channels; channel += lanes) {
      Values largest = Values{} + lowest;
      Positions winners = Positions{} + positionOf(depth.begin, rows.begin, columns.begin);
      for (Index z = depth.begin; z < depth.end; z += depth.step) {
        for (Index y = rows.begin; y < rows.end; y += rows.step) {
          for (Index x = columns.begin; x < columns.end; x += columns.step) {
            Values value;
            std::memcpy(&value, pixels + positionOf(z, y, x) * channels + channel, sizeof value);
            const auto wins = (value > largest) | (value != value);  // NOLINT(misc-redundant-expression)
            largest = wins ? value : largest;
            winners = wins ? Positions{} + positionOf(z, y, x) : winners;
          }
        }
      }
      std::memcpy(values + channel, &largest, sizeof largest);
      std::memcpy(positions + channel, &winners, sizeof winners);
    }
  };
  if constexpr (std::same_as<T, float>) findInLanes.template operator()<FourFloats, FourPositions>(4);
  findInLanes.template operator()<T, std::int32_t>(1);
}

/// Gives the extent of an output along a spatial axis. It neither throws nor allocates.
using ExtentOf = FunctionRef<Extent(Index image, Int axis, Index place)>;

ValuesAndIndices poolLargest(const Tensor& self, IntList places, ExtentOf extentOf) {
  TW_CHECK_AS(NotSupported, self.dtype() != ScalarType::Bool && self.dtype() != ScalarType::UInt64,
              "{} is not supported", self.dtype());
  const Int dims = std::ssize(places);
  const Tensor input = channelsToEnd(self, dims, wideTypeOf(self.dtype()));
  const Index channels = toIndex(input.size(-1));
  Shape sizes(places);
  sizes.push_back(channels);
  const Tensor values = Tensor::empty(withLastSizes(input.sizes(), sizes), input.dtype());
  const Tensor positions = Tensor::empty(values.sizes(), ScalarType::Int);  // As narrow as a float, for the vectors.
  if (values.hasValues()) {
    Index lengths[] = {1, 1, 1};
    std::ranges::copy(self.sizes().last(dims), lengths + 3 - dims);
    const Index imageSize = lengths[0] * lengths[1] * lengths[2] * channels;
    const Index width = toIndex(places.back());
    kernels::parallelFor(
        toIndex(values.numel()) / channels / width, 32.0 * width * channels, [&](Index begin, Index end, int) {
          for (Index row = begin; row < end; ++row) {
            const Index image = row / toIndex(sizeBetween(places, 0, dims - 1));
            Box box{};
            for (Index axis = toIndex(dims) - 2, rest = row; axis >= 0; rest /= toIndex(places[axis--]))
              box[3 - dims + axis] = extentOf(image, axis, rest % toIndex(places[axis]));
            visitRealType(input.dtype(), [&]<typename T>() {
              for (Index column = 0; column < width; ++column) {
                box[2] = extentOf(image, dims - 1, column);
                const Index at = (row * width + column) * channels;
                findLargest(input.data<T>() + image * imageSize, lengths, channels, box, values.data<T>() + at,
                            positions.data<std::int32_t>() + at);
              }
            });
          }
        });
  }
  return {channelsFromEnd(values, dims, self.dtype(), self),
          castTo(channelsFromEnd(positions, dims, ScalarType::Int, self), ScalarType::Long)};
}

ValuesAndIndices maxPoolWithIndices(const Tensor& self, const PoolWindows& windows) {
  TW_CHECK_AS(NotSupported, !isComplex(self.dtype()), "{} is not supported", self.dtype());
  return poolLargest(self, windows.places(), [&](Index, Int axis, Index place) { return windows.extent(axis, place); });
}

/// The vector kernel takes one or two dimensions, and finds no indices.
Tensor maxPool(const Tensor& self, const PoolWindows& windows) {
  const Int dims = std::ssize(windows.places());
  if (dims == 3 || wideTypeOf(self.dtype()) != ScalarType::Float) return std::get<0>(maxPoolWithIndices(self, windows));
  const Tensor input = channelsToEnd(self, dims, ScalarType::Float);
  Shape sizes(windows.places());
  sizes.push_back(input.size(-1));
  const Tensor output = Tensor::empty(withLastSizes(input.sizes(), sizes), ScalarType::Float);
  if (output.hasValues()) {
    const kernels::WindowAxis y = dims == 2 ? windows.kernelAxis(0) : kernels::WindowAxis{1, 1, 1, 1, 0, 1};
    const Index batch = input.dim() == dims + 2 ? toIndex(input.size(0)) : 1;
    kernels::maxPool({batch, toIndex(input.size(-1)), y, windows.kernelAxis(dims - 1)}, input.data<float>(),
                     output.data<float>());
  }
  return channelsFromEnd(output, dims, self.dtype(), self);
}

/// `samples` holds, for each plane, a number from 0 to 1 for each axis, which shifts where its windows start.
ValuesAndIndices fractionalMaxPool(Int dims, const Tensor& self, IntList size, IntList outputSize,
                                   const Tensor& samples) {
  const TensorArg selfArg(self, "self", 1);
  const TensorArg samplesArg(samples, "random_samples", 4);
  checkPlanes(selfArg, dims);
  checkFloating(selfArg);
  checkSameDtype(samplesArg, selfArg);
  const Shape sizes = perDimension(size, dims, "kernel_size");
  const Shape places = perDimension(outputSize, dims, "output_size");
  const IntList lengths = self.sizes().last(dims);
  for (Int i = 0; i < dims; ++i) {
    TW_CHECK(sizes[i] > 0 && places[i] > 0 && places[i] - 1 <= lengths[i] - sizes[i],
             "{} windows of size {} do not fit in {}", outputSize, size, self);
  }
  const Int batch = self.dim() == dims + 2 ? self.size(0) : 1;
  const Int channels = self.size(-dims - 1);
  checkDim(samplesArg, 3);
  const Tensor shifts = contiguousAs(ops::slice(samples, 0, 0, batch), ScalarType::Double);
  checkSize(TensorArg(shifts, "random_samples", 4), {batch, channels, dims});

  Shape planes{batch * channels, 1};
  planes.append(lengths);
  const auto [values, indices] =
      poolLargest(ops::reshape(self, planes), places, [&](Index plane, Int axis, Index place) {
        const Int last = lengths[axis] - sizes[axis];
        // In two dimensions, PyTorch takes the width's sample first.
        const double sample = shifts.data<double>()[plane * dims + (dims == 2 ? 1 - axis : axis)];
        const auto startOf = [&]<typename T>() {
          const T step = static_cast<T>(last) / static_cast<T>(places[axis] - 1);
          const auto shift = static_cast<T>(sample);
          return convert<Int>((static_cast<T>(place) + shift) * step) - convert<Int>(shift * step);
        };
        const Int start =
            place + 1 == places[axis] ? last : std::clamp<Int>(visitFloatingType(self.dtype(), startOf), 0, last);
        return Extent{toIndex(start), toIndex(start + sizes[axis])};
      });
  const Shape result = withLastSizes(self.sizes(), places);
  return {ops::reshape(values, result), ops::reshape(indices, result)};
}

/// Zeros whose last dimensions are `sizes`, with `values` put at or added to their `indices` within each plane.
Tensor scatterInPlanes(const Tensor& values, const Tensor& indices, IntList sizes, bool adds) {
  const Int dims = std::ssize(sizes);
  const TensorArg indicesArg(indices, "indices", 2);
  checkPlanes({values, "self", 1}, dims);
  checkDtype(indicesArg, {ScalarType::Long});
  checkSize(indicesArg, values.sizes());
  const Tensor zeros = ops::zeros(withLastSizes(values.sizes(), sizes), values.dtype());
  const Tensor planes = ops::flatten(zeros, -dims);
  const Tensor positions = ops::flatten(indices, -dims);
  const Tensor sources = ops::flatten(values, -dims);
  return ops::view(
      adds ? ops::scatter_add(planes, -1, positions, sources) : ops::scatter(planes, -1, positions, sources),
      zeros.sizes());
}

Tensor maxPoolBackward(const Tensor& gradient, const Tensor& self, const PoolWindows& windows, const Tensor& indices) {
  windows.checkGradient(gradient, self);
  return scatterInPlanes(gradient, indices, self.sizes().last(windows.places().size()), true);
}

}  // namespace

Tensor max_pool1d(const Tensor& self, IntList size, IntList stride, IntList padding, IntList dilation, bool ceilMode) {
  if (self.isRecorded())
    return std::get<0>(ops::max_pool1d_with_indices(self, size, stride, padding, dilation, ceilMode));
  return maxPool(self, {1, self, size, stride, padding, dilation, ceilMode});
}

ValuesAndIndices max_pool1d_with_indices(const Tensor& self, IntList size, IntList stride, IntList padding,
                                         IntList dilation, bool ceilMode) {
  return maxPoolWithIndices(self, {1, self, size, stride, padding, dilation, ceilMode});
}

Tensor max_pool2d(const Tensor& self, IntList size, IntList stride, IntList padding, IntList dilation, bool ceilMode) {
  if (self.isRecorded())
    return std::get<0>(ops::max_pool2d_with_indices(self, size, stride, padding, dilation, ceilMode));
  return maxPool(self, {2, self, size, stride, padding, dilation, ceilMode});
}

ValuesAndIndices max_pool2d_with_indices(const Tensor& self, IntList size, IntList stride, IntList padding,
                                         IntList dilation, bool ceilMode) {
  return maxPoolWithIndices(self, {2, self, size, stride, padding, dilation, ceilMode});
}

Tensor max_pool2d_with_indices_backward(const Tensor& gradient, const Tensor& self, IntList size, IntList stride,
                                        IntList padding, IntList dilation, bool ceilMode, const Tensor& indices) {
  return maxPoolBackward(gradient, self, {2, self, size, stride, padding, dilation, ceilMode}, indices);
}

Tensor max_pool3d(const Tensor& self, IntList size, IntList stride, IntList padding, IntList dilation, bool ceilMode) {
  if (self.isRecorded())
    return std::get<0>(ops::max_pool3d_with_indices(self, size, stride, padding, dilation, ceilMode));
  return maxPool(self, {3, self, size, stride, padding, dilation, ceilMode});
}

ValuesAndIndices max_pool3d_with_indices(const Tensor& self, IntList size, IntList stride, IntList padding,
                                         IntList dilation, bool ceilMode) {
  return maxPoolWithIndices(self, {3, self, size, stride, padding, dilation, ceilMode});
}

Tensor max_pool3d_with_indices_backward(const Tensor& gradient, const Tensor& self, IntList size, IntList stride,
                                        IntList padding, IntList dilation, bool ceilMode, const Tensor& indices) {
  return maxPoolBackward(gradient, self, {3, self, size, stride, padding, dilation, ceilMode}, indices);
}

ValuesAndIndices adaptive_max_pool1d(const Tensor& self, IntList size) {
  return maxPoolWithIndices(self, {1, self, size});
}

ValuesAndIndices adaptive_max_pool2d(const Tensor& self, IntList size) {
  return maxPoolWithIndices(self, {2, self, size});
}

ValuesAndIndices adaptive_max_pool3d(const Tensor& self, IntList size) {
  return maxPoolWithIndices(self, {3, self, size});
}

ValuesAndIndices fractional_max_pool2d(const Tensor& self, IntList size, IntList outputSize, const Tensor& samples) {
  return fractionalMaxPool(2, self, size, outputSize, samples);
}

ValuesAndIndices fractional_max_pool3d(const Tensor& self, IntList size, IntList outputSize, const Tensor& samples) {
  return fractionalMaxPool(3, self, size, outputSize, samples);
}

Tensor max_unpool2d(const Tensor& self, const Tensor& indices, IntList outputSize) {
  TW_CHECK(outputSize.size() == 2, "expected 'output_size' to have 2 entries, but got {}", outputSize);
  return scatterInPlanes(self, indices, outputSize, false);
}

Tensor max_unpool3d(const Tensor& self, const Tensor& indices, IntList outputSize, IntList stride, IntList padding) {
  TW_CHECK(outputSize.size() == 3, "expected 'output_size' to have 3 entries, but got {}", outputSize);
  slidingWindow(3, {1}, stride, padding, {1});
  return scatterInPlanes(self, indices, outputSize, false);
}

}  // namespace tw::impl
