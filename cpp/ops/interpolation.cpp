#include "ops/interpolation.h"

#include <cmath>
#include <numbers>

#include "ops/arithmetic.h"
#include "ops/elementary.h"
#include "ops/support/copy.h"
#include "ops/support/sliding.h"
#include "ops/support/taps.h"

namespace tw::impl {
namespace {

using Scale = std::optional<double>;
using Scales = std::optional<ListRef<double>>;

/// The smooth ones are antialiased: they widen as the image shrinks. Area weighs inputs by how much of them an output
/// covers, and AreaOfTwo gives all that lies past the first input to the second.
enum class Filter : std::uint8_t {
  Nearest,
  NearestExact,
  Linear,
  Cubic,
  Area,
  AreaOfTwo,
  SmoothLinear,
  SmoothCubic,
  SmoothLanczos
};

/// On either side of the centre, in inputs.
constexpr Int radiusOf(Filter filter) {
  if (filter == Filter::SmoothLanczos) return 3;
  return filter == Filter::Cubic || filter == Filter::SmoothCubic ? 2 : 1;
}

template <typename T>
T weightAt(Filter filter, T distance) {
  if (radiusOf(filter) == 1) return std::max<T>(0, 1 - std::abs(distance));
  if (radiusOf(filter) == 2) return cubicWeight<T>(distance, filter == Filter::Cubic ? -0.75 : -0.5);
  const double angle = std::numbers::pi * distance;
  if (angle == 0) return 1;
  return std::abs(distance) < 3 ? 3 * std::sin(angle) * std::sin(angle / 3) / (angle * angle) : 0;
}

/// OpenCV's INTER_AREA, for one output. Its weights are float32 whatever the dtype.
void addCoveredInputs(TapTable& table, Filter filter, double step, Index output, Int inputs) {
  const double begin = step * output;
  const Int first = std::min(convert<Int>(begin), inputs - 1);
  if (filter == Filter::AreaOfTwo) {
    const double past = std::max(output + 1 - static_cast<double>(first + 1) * (1 / step), 0.0);
    const auto share = static_cast<float>(past - std::floor(past));
    table.add(first, 1 - share);
    table.add(std::min(first + 1, inputs - 1), share);
    return;
  }
  constexpr double kLeastCover = 1e-3;
  const double end = std::min(begin + step, static_cast<double>(inputs));
  for (Int source = first; static_cast<double>(source) < end; ++source) {
    const double cover = std::min(static_cast<double>(source + 1), end) - std::max(static_cast<double>(source), begin);
    if (cover > kLeastCover) table.add(source, static_cast<float>(cover / (end - begin)));
  }
}

struct Resize {
  Filter filter;
  IntList sizes;
  bool alignsCorners;
  SmallVector<Scale, 3> scales;

  double exactStep(Int axis, Int inputs) const {
    return 1 / (scales[axis] > 0 ? *scales[axis] : static_cast<double>(sizes[axis]) / static_cast<double>(inputs));
  }

  /// Positions are rounded to `T` where PyTorch rounds them, as that decides which input is the nearest.
  template <typename T>
  TapTable taps(Int axis, Int inputs) const {
    const Int outputs = sizes[axis];
    T step = scales[axis] > 0 ? static_cast<T>(1 / *scales[axis]) : static_cast<T>(inputs) / static_cast<T>(outputs);
    // PyTorch's loop for small images ignores the scale if the size stays or doubles.
    if (filter == Filter::Nearest && sizes.size() == 2 && sizes[0] + sizes[1] <= 128 &&
        (outputs == inputs || outputs == 2 * inputs))
      step = static_cast<T>(inputs) / static_cast<T>(outputs);
    if (alignsCorners) step = outputs > 1 ? static_cast<T>(inputs - 1) / static_cast<T>(outputs - 1) : 0;
    TapTable table;
    if (outputs == inputs && (step == 1 || filter == Filter::Linear || filter >= Filter::SmoothLinear)) return table;
    TW_CHECK(step < T(0x1p40), "the scale {} is too small", scales[axis].value_or(0));

    const auto inside = [&](Int source) { return std::clamp<Int>(source, 0, inputs - 1); };
    const Int radius = radiusOf(filter);
    for (Index output = 0; output < outputs; ++output, table.finishOutput()) {
      const T corner = step * static_cast<T>(output);
      const T centre = step * (static_cast<T>(output) + T(0.5));
      if (filter <= Filter::NearestExact) {
        table.add(inside(convert<Int>(filter == Filter::Nearest ? corner : centre)), 1);
      } else if (filter <= Filter::Cubic) {
        // One rounding, as PyTorch's fused multiply-add has.
        T position = alignsCorners ? corner : static_cast<T>(double{step} * (output + 0.5) - 0.5);
        if (filter == Filter::Linear) position = std::max<T>(position, 0);
        const Int below = std::min(convert<Int>(std::floor(position)), inputs - 1);
        const T fraction = std::clamp<T>(position - static_cast<T>(below), 0, 1);
        for (Int tap = 1 - radius; tap <= radius; ++tap)
          table.add(inside(below + tap), weightAt(filter, static_cast<T>(tap) - fraction));
      } else if (filter <= Filter::AreaOfTwo) {
        addCoveredInputs(table, filter, exactStep(axis, inputs), output, inputs);
      } else {
        const T stretch = std::max<T>(step, 1);
        const T reach = static_cast<T>(radius) * stretch;
        const Int begin = std::max<Int>(convert<Int>(centre - reach + 0.5), 0);
        const Int end = std::min(convert<Int>(centre + reach + 0.5), inputs);
        const auto weightOf = [&](Int source) {
          return weightAt(filter, (static_cast<T>(source) - centre + T(0.5)) * (1 / stretch));
        };
        T total = 0;
        for (Int source = begin; source < end; ++source) total += weightOf(source);
        for (Int source = begin; source < end; ++source) table.add(source, weightOf(source) / (total == 0 ? 1 : total));
      }
    }
    return table;
  }

  TapTable taps(ScalarType dtype, Int axis, Int inputs) const {
    return dtype == ScalarType::Double ? taps<double>(axis, inputs) : taps<float>(axis, inputs);
  }

  void check(IntList inputSizes) const {
    const std::size_t dims = scales.size();
    TW_CHECK(inputSizes.size() == dims + 2 && elementCount(inputSizes.subspan(1)) > 0,
             "expected an input of {} dimensions of which only the batch may be empty, but got shape {}", dims + 2,
             inputSizes);
    TW_CHECK(sizes.size() == dims && elementCount(sizes) > 0,
             "expected 'output_size' to be {} positive sizes, but got {}", dims, sizes);
  }

  Tensor forward(const Tensor& self) const;

  Tensor backward(const Tensor& gradient, IntList inputSizes) const {
    check(inputSizes);
    const TensorArg arg(gradient, "grad_output", 1);
    checkSize(arg, withLastSizes(inputSizes, sizes));
    checkFloating(arg);
    if (gradient.sizes() == inputSizes && filter == Filter::Cubic)
      return copyOf(gradient);  // As PyTorch, whatever the scale.
    return resampleBackward(gradient, inputSizes.subspan(2),
                            [&](Int axis) { return taps(gradient.dtype(), axis, inputSizes[2 + axis]); });
  }
};

/// Rounds the weights to the finest power of two at which the largest still fits in an int16.
TapTable inFixedPoint(const TapTable& table) {
  double largest = 0;
  for (Index output = 0; output < table.outputs(); ++output) {
    for (const Tap& tap : table[output]) largest = std::max(largest, tap.weight);
  }
  double unit = 1;
  while (unit < 0x1p22 && largest * unit * 2 + 0.5 < 0x1p15) unit *= 2;
  TapTable rounded;
  for (Index output = 0; output < table.outputs(); ++output, rounded.finishOutput()) {
    for (const Tap& tap : table[output]) rounded.add(tap.source, std::round(tap.weight * unit) / unit);
  }
  return rounded;
}

Tensor Resize::forward(const Tensor& self) const {
  check(self.sizes());
  if (filter == Filter::Area && sizes == self.sizes().last(2)) return copyOf(self);
  if (filter == Filter::Area && std::min(exactStep(0, self.size(2)), exactStep(1, self.size(3))) < 1)
    return Resize{Filter::AreaOfTwo, sizes, alignsCorners, scales}.forward(self);
  const bool isNearest = filter <= Filter::NearestExact;
  if (self.dtype() != ScalarType::Byte || (!isNearest && sizes.size() != 2)) checkFloating({self, "self", 1});
  if (self.dtype() != ScalarType::Byte || isNearest)
    return resample(self, sizes, [&](Int axis) { return taps(self.dtype(), axis, self.size(2 + axis)); });

  // Bytes come out as Pillow's do: fixed-point weights, the width first, and rounding after each axis.
  Tensor image = castTo(self, ScalarType::Double);
  for (const Int axis : {1, 0}) {
    if (sizes[axis] == self.size(2 + axis) && filter != Filter::AreaOfTwo && filter != Filter::Area) continue;
    image = resample(image, withSize(image.sizes().last(2), axis, sizes[axis]), [&](Int current) {
      return current == axis ? inFixedPoint(taps<double>(axis, self.size(2 + axis))) : TapTable();
    });
    image = ops::floor(ops::clamp(ops::add(image, 0.5), Scalar(0), Scalar(255)));
  }
  return castTo(image, ScalarType::Byte);
}

/// To `size`, or by `factors`.
Tensor resize(Filter filter, Int dims, const Tensor& input, std::optional<IntList> size, bool alignsCorners,
              Scales factors) {
  TW_CHECK(size.has_value() != factors.has_value(), "expected either 'output_size' or 'scale_factors'");
  SmallVector<Scale, 3> scales(dims);
  Shape sizes(size.value_or(IntList()));
  if (factors) {
    checkDim(TensorArg(input, "input", 1), dims + 2);
    TW_CHECK(std::ssize(*factors) == dims, "expected {} scale factors, but got {}", dims, factors->size());
    for (Int i = 0; i < dims; ++i) {
      scales[i] = (*factors)[i];
      sizes.push_back(convert<Int>(static_cast<double>(input.size(2 + i)) * (*factors)[i]));
    }
  }
  return Resize{filter, sizes, alignsCorners, scales}.forward(input);
}

}  // namespace

Tensor upsample_nearest1d(const Tensor& self, IntList size, Scale x) {
  return Resize{Filter::Nearest, size, false, {x}}.forward(self);
}

Tensor upsample_nearest1d(const Tensor& input, std::optional<IntList> size, Scales factors) {
  return resize(Filter::Nearest, 1, input, size, false, factors);
}

Tensor upsample_nearest2d(const Tensor& self, IntList size, Scale y, Scale x) {
  return Resize{Filter::Nearest, size, false, {y, x}}.forward(self);
}

Tensor upsample_nearest2d(const Tensor& input, std::optional<IntList> size, Scales factors) {
  return resize(Filter::Nearest, 2, input, size, false, factors);
}

Tensor upsample_nearest2d_backward(const Tensor& gradient, IntList size, IntList inputSize, Scale y, Scale x) {
  return Resize{Filter::Nearest, size, false, {y, x}}.backward(gradient, inputSize);
}

Tensor upsample_nearest3d(const Tensor& self, IntList size, Scale z, Scale y, Scale x) {
  return Resize{Filter::Nearest, size, false, {z, y, x}}.forward(self);
}

Tensor upsample_nearest3d(const Tensor& input, std::optional<IntList> size, Scales factors) {
  return resize(Filter::Nearest, 3, input, size, false, factors);
}

Tensor internal_upsample_nearest_exact1d(const Tensor& self, IntList size, Scale x) {
  return Resize{Filter::NearestExact, size, false, {x}}.forward(self);
}

Tensor internal_upsample_nearest_exact1d(const Tensor& input, std::optional<IntList> size, Scales factors) {
  return resize(Filter::NearestExact, 1, input, size, false, factors);
}

Tensor internal_upsample_nearest_exact2d(const Tensor& self, IntList size, Scale y, Scale x) {
  return Resize{Filter::NearestExact, size, false, {y, x}}.forward(self);
}

Tensor internal_upsample_nearest_exact2d(const Tensor& input, std::optional<IntList> size, Scales factors) {
  return resize(Filter::NearestExact, 2, input, size, false, factors);
}

Tensor internal_upsample_nearest_exact3d(const Tensor& self, IntList size, Scale z, Scale y, Scale x) {
  return Resize{Filter::NearestExact, size, false, {z, y, x}}.forward(self);
}

Tensor internal_upsample_nearest_exact3d(const Tensor& input, std::optional<IntList> size, Scales factors) {
  return resize(Filter::NearestExact, 3, input, size, false, factors);
}

Tensor upsample_linear1d(const Tensor& self, IntList size, bool alignsCorners, Scale x) {
  return Resize{Filter::Linear, size, alignsCorners, {x}}.forward(self);
}

Tensor upsample_linear1d(const Tensor& input, std::optional<IntList> size, bool alignsCorners, Scales factors) {
  return resize(Filter::Linear, 1, input, size, alignsCorners, factors);
}

Tensor upsample_bilinear2d(const Tensor& self, IntList size, bool alignsCorners, Scale y, Scale x) {
  return Resize{Filter::Linear, size, alignsCorners, {y, x}}.forward(self);
}

Tensor upsample_bilinear2d(const Tensor& input, std::optional<IntList> size, bool alignsCorners, Scales factors) {
  return resize(Filter::Linear, 2, input, size, alignsCorners, factors);
}

Tensor upsample_bilinear2d_backward(const Tensor& gradient, IntList size, IntList inputSize, bool alignsCorners,
                                    Scale y, Scale x) {
  return Resize{Filter::Linear, size, alignsCorners, {y, x}}.backward(gradient, inputSize);
}

Tensor upsample_trilinear3d(const Tensor& self, IntList size, bool alignsCorners, Scale z, Scale y, Scale x) {
  return Resize{Filter::Linear, size, alignsCorners, {z, y, x}}.forward(self);
}

Tensor upsample_trilinear3d(const Tensor& input, std::optional<IntList> size, bool alignsCorners, Scales factors) {
  return resize(Filter::Linear, 3, input, size, alignsCorners, factors);
}

Tensor upsample_bicubic2d(const Tensor& self, IntList size, bool alignsCorners, Scale y, Scale x) {
  return Resize{Filter::Cubic, size, alignsCorners, {y, x}}.forward(self);
}

Tensor upsample_bicubic2d(const Tensor& input, std::optional<IntList> size, bool alignsCorners, Scales factors) {
  return resize(Filter::Cubic, 2, input, size, alignsCorners, factors);
}

Tensor upsample_bicubic2d_backward(const Tensor& gradient, IntList size, IntList inputSize, bool alignsCorners, Scale y,
                                   Scale x) {
  return Resize{Filter::Cubic, size, alignsCorners, {y, x}}.backward(gradient, inputSize);
}

Tensor internal_upsample_bilinear2d_aa(const Tensor& self, IntList size, bool alignsCorners, Scale y, Scale x) {
  return Resize{Filter::SmoothLinear, size, alignsCorners, {y, x}}.forward(self);
}

Tensor internal_upsample_bilinear2d_aa(const Tensor& input, std::optional<IntList> size, bool alignsCorners,
                                       Scales factors) {
  return resize(Filter::SmoothLinear, 2, input, size, alignsCorners, factors);
}

Tensor internal_upsample_bicubic2d_aa(const Tensor& self, IntList size, bool alignsCorners, Scale y, Scale x) {
  return Resize{Filter::SmoothCubic, size, alignsCorners, {y, x}}.forward(self);
}

Tensor internal_upsample_bicubic2d_aa(const Tensor& input, std::optional<IntList> size, bool alignsCorners,
                                      Scales factors) {
  return resize(Filter::SmoothCubic, 2, input, size, alignsCorners, factors);
}

Tensor internal_upsample_lanczos2d_aa(const Tensor& self, IntList size, bool alignsCorners, Scale y, Scale x) {
  return Resize{Filter::SmoothLanczos, size, alignsCorners, {y, x}}.forward(self);
}

Tensor internal_upsample_lanczos2d_aa(const Tensor& input, std::optional<IntList> size, bool alignsCorners,
                                      Scales factors) {
  return resize(Filter::SmoothLanczos, 2, input, size, alignsCorners, factors);
}

Tensor internal_upsample_inter_area2d(const Tensor& self, IntList size, Scale y, Scale x) {
  return Resize{Filter::Area, size, false, {y, x}}.forward(self);
}

Tensor internal_upsample_inter_area2d(const Tensor& input, std::optional<IntList> size, Scales factors) {
  return resize(Filter::Area, 2, input, size, false, factors);
}

}  // namespace tw::impl
