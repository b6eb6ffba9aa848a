#include "ops/sampling.h"

#include <cmath>

#include "kernels/parallel.h"
#include "ops/arithmetic.h"
#include "ops/creation.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"
#include "ops/support/sliding.h"
#include "ops/support/taps.h"

namespace tw::impl {
namespace {

// Numbered as ATen numbers them.
enum class Interpolation : std::uint8_t { Linear, Nearest, Cubic };
enum class Padding : std::uint8_t { Zeros, Border, Reflection };

/// The taps of one point: at most 4 along each of 3 axes.
struct PointTaps {
  Tap taps[64];
  std::size_t count = 0;

  void add(Index source, double weight) { taps[count++] = {source, weight}; }
  std::span<const Tap> all() const { return {taps, count}; }
};

struct Sampler {
  Interpolation interpolation;
  Padding padding;
  bool alignsCorners;
  bool isLinearVolume;  ///< PyTorch treats a coordinate of NaN differently there.

  /// Where a position reads from, which is outside the input only if that is padded with zeros.
  template <typename T>
  T padded(T position, T length) const {
    if (padding == Padding::Zeros) return position;
    if (padding == Padding::Reflection && (position < 0 || position > length - 1)) {
      const T edge = alignsCorners ? 0 : -0.5;
      const T period = 2 * (alignsCorners ? length - 1 : length);
      const T distance = std::abs(position - edge);
      const T phase = distance - std::trunc(distance / period) * period;
      position = std::min(phase, period - phase) + edge;
    }
    if (isLinearVolume && std::isnan(position)) return length - 1;
    return position > 0 ? std::min(position, length - 1) : 0;
  }

  /// Spreads each tap of `outer` along one more axis, around a coordinate from -1 to 1.
  template <typename T>
  void spread(const PointTaps& outer, T coordinate, Index inputs, PointTaps& result) const {
    const auto length = static_cast<T>(inputs);
    const T position = alignsCorners ? (coordinate + 1) * ((length - 1) / 2) : (coordinate + 1) * (length / 2) - T(0.5);
    result.count = 0;
    const auto add = [&](T source, T weight) {
      const bool isInside = source >= 0 && source < length;
      if (!isInside && (isLinearVolume || !std::isnan(weight))) return;
      const Index index = isInside ? std::min(static_cast<Index>(source), inputs - 1) : 0;
      for (const Tap& tap : outer.all()) result.add(tap.source * inputs + index, tap.weight * weight);
    };
    if (interpolation == Interpolation::Cubic) {
      const T below = std::floor(position);
      for (const T tap : {-1, 0, 1, 2}) add(padded(below + tap, length), cubicWeight<T>(position - below - tap, -0.75));
      return;
    }
    const T source = padded(position, length);
    if (interpolation == Interpolation::Nearest) return add(std::nearbyint(source), 1);
    const T below = std::floor(source);
    add(below, 1 - (source - below));
    add(below + 1, source - below);
  }

  /// The images and the output have their channels last.
  template <typename T>
  void sample(const Tensor& images, const Tensor& grid, const Tensor& output) const {
    const Index dims = toIndex(grid.size(-1));
    const Index channels = toIndex(images.size(-1));
    const Index imageSize = toIndex(images.numel() / images.size(0));
    const Index points = toIndex(grid.numel()) / dims;
    const Index pointsPerImage = points / toIndex(images.size(0));
    const Int* const lengths = images.sizes().data() + 1;
    const T* const pixels = images.data<T>();
    const T* const coordinates = grid.data<T>();
    T* const results = output.data<T>();
    kernels::parallelFor(points, 200 + 16.0 * channels, [&](Index begin, Index end, int) {
      PointTaps taps[2];
      for (Index point = begin; point < end; ++point) {
        taps[0].count = 0;
        taps[0].add(0, 1);
        for (Index axis = 0; axis < dims; ++axis) {  // A point is (x, y, z), the reverse of the axes.
          spread(taps[axis % 2], coordinates[(point + 1) * dims - 1 - axis], toIndex(lengths[axis]),
                 taps[1 - axis % 2]);
        }
        blendRows(taps[dims % 2].all(), pixels + point / pointsPerImage * imageSize, channels,
                  results + point * channels);
      }
    });
  }
};

Tensor sampleGrid(Int dims, const Tensor& input, const Tensor& grid, Int interpolation, Int padding,
                  bool alignsCorners) {
  const TensorArg inputArg(input, "input", 1);
  const TensorArg gridArg(grid, "grid", 2);
  checkDim(inputArg, dims + 2);
  checkDim(gridArg, dims + 2);
  checkSize(gridArg, 0, input.size(0));
  checkSize(gridArg, -1, dims);
  checkSameDtype(gridArg, inputArg);
  checkFloating(inputArg);
  TW_CHECK(elementCount(input.sizes().last(dims)) > 0, "there is nothing to sample in {}", input);
  TW_CHECK(interpolation >= 0 && interpolation <= 2 && padding >= 0 && padding <= 2,
           "interpolation mode {} with padding mode {} is unknown", interpolation, padding);
  const ScalarType wide = wideTypeOf(input.dtype());
  const Tensor output = Tensor::empty(withSize(grid.sizes(), -1, input.size(1)), wide);
  if (output.hasValues()) {
    const Sampler sampler{static_cast<Interpolation>(interpolation), static_cast<Padding>(padding), alignsCorners,
                          dims == 3 && interpolation != 2};
    const Tensor images = channelsToEnd(input, dims, wide);
    const Tensor points = contiguousWide(grid);
    visitFloatingType(wide, [&]<typename T>() { sampler.sample<T>(images, points, output); });
  }
  return channelsFromEnd(output, dims, input.dtype(), input);
}

}  // namespace

Tensor grid_sampler(const Tensor& input, const Tensor& grid, Int interpolation, Int padding, bool alignsCorners) {
  return (input.dim() == 5 ? ops::grid_sampler_3d : ops::grid_sampler_2d)(input, grid, interpolation, padding,
                                                                          alignsCorners);
}

Tensor grid_sampler_2d(const Tensor& input, const Tensor& grid, Int interpolation, Int padding, bool alignsCorners) {
  return sampleGrid(2, input, grid, interpolation, padding, alignsCorners);
}

Tensor grid_sampler_3d(const Tensor& input, const Tensor& grid, Int interpolation, Int padding, bool alignsCorners) {
  return sampleGrid(3, input, grid, interpolation, padding, alignsCorners);
}

Tensor affine_grid_generator(const Tensor& theta, IntList size, bool alignsCorners) {
  TW_CHECK(size.size() == 4 || size.size() == 5, "expected 'size' to have 4 or 5 entries, but got {}", size);
  const Int dims = std::ssize(size) - 2;
  const TensorArg arg(theta, "theta", 1);
  checkSize(arg, {size[0], dims, dims + 1});
  checkFloating(arg);
  const Tensor columns =
      ops::unflatten(castTo(theta, wideTypeOf(theta.dtype())), 0, withSize(Shape(dims + 1, 1), 0, size[0]));
  Tensor grid = ops::select(columns, -1, dims);
  for (Int axis = 0; axis < dims; ++axis) {
    const Int length = size[2 + axis];
    const Tensor doubled = ops::arange(1 - length, length, 2, columns.dtype());
    const Tensor coordinates = ops::div(doubled, std::max<Int>(1, alignsCorners ? length - 1 : length));
    grid = ops::add(grid, ops::mul(ops::view(coordinates, withSize(Shape(dims + 1, 1), axis, length)),
                                   ops::select(columns, -1, dims - 1 - axis)));
  }
  return contiguousAs(grid, theta.dtype());
}

}  // namespace tw::impl
