#include "ops/support/lowering.h"

#include <numeric>

#include "kernels/convolution.h"
#include "kernels/function_ref.h"
#include "kernels/gemm.h"
#include "kernels/scratch.h"
#include "ops/arithmetic.h"
#include "ops/conversion.h"
#include "ops/convolution.h"
#include "ops/matmul.h"
#include "ops/padding.h"
#include "ops/rearranging.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"

namespace tw {
namespace {

/// (batch, channel, taps..., places...) as (group, the group's channels and taps, batch and places).
Tensor columnsOf(const Tensor& windows, Int groups) {
  const Int dims = windows.dim() / 2 - 1;
  const Int depth = sizeBetween(windows.sizes(), 1, 2 + dims) / groups;
  const Int places = windows.size(0) * sizeBetween(windows.sizes(), 2 + dims, windows.dim());
  return ops::reshape(ops::movedim(windows, 0, 1 + dims), {groups, depth, places});
}

Tensor alongChannels(const Tensor& bias, Int rank) { return ops::reshape(bias, withSize(Shape(rank - 1, 1), 0, -1)); }

/// One lattice of a transposed convolution's outputs, as it is narrowed down axis by axis.
struct Lattice {
  Tensor weight;  ///< As a plain convolution takes it, but not yet flipped along the axes that are left.
  Tensor output;
  Shape padding;
  Shape dilation;
  Shape skipped;  ///< How many of the plain convolution's outputs lie before the first that is wanted.
};

void forEachLattice(const ConvolutionCall& call, const Lattice& lattice, FunctionRef<void(const Lattice&)> body) {
  if (lattice.padding.size() == call.window.size()) return body(lattice);
  const auto [size, stride, padding, dilation] = call.window[lattice.padding.size()];
  const Int dim = 2 + std::ssize(lattice.padding);
  const Int period = stride / std::gcd(stride, dilation);
  const Int step = dilation / std::gcd(stride, dilation);
  for (Int firstTap = 0; firstTap < std::min(period, size); ++firstTap) {
    // Place `m` of the fully padded convolution lands on output `m * stride + offset`.
    const Int offset = firstTap * dilation - padding;
    const Int reach = (size - 1 - firstTap) / period * step;
    const Int places = call.input.size(dim) + reach;
    const Int begin = std::max<Int>(0, -floorDivide(offset, stride));
    const Int end = std::min(places, -floorDivide(offset - call.outputSizes[dim], stride));
    if (begin >= end) continue;
    const Int trimmed = std::min({begin, places - end, reach});
    Lattice next = lattice;
    next.weight = ops::slice(lattice.weight, dim, firstTap, size, period);
    next.output = ops::slice(lattice.output, dim, begin * stride + offset, (end - 1) * stride + offset + 1, stride);
    next.padding.push_back(reach - trimmed);
    next.dilation.push_back(step);
    next.skipped.push_back(begin - trimmed);
    forEachLattice(call, next, body);
  }
}

/// How many places go into one product for a weight's gradient, so that its operands stay in cache.
constexpr Int kPlacesAtOnce = 1024;

/// With a stride of 1 along the width, a tap reads each line of the image as one run. GEMM takes such runs where they
/// lie, so the windows are never copied.
Tensor weightGradientInPlace(const Tensor& gradient, const Tensor& input, IntList weightSizes,
                             const SlidingWindow& window) {
  const auto [y, x] = std::pair(window[0], window[1]);
  const Tensor images = tw::contiguous(withPadding(input, window));
  const Tensor places = contiguousAs(gradient, ScalarType::Float, MemoryFormat::ChannelsLast);
  const Index outputs = toIndex(weightSizes[0]);
  const Index height = toIndex(gradient.size(2));
  const Index width = toIndex(gradient.size(3));
  const Index lineStride = toIndex(images.size(3));
  const Index planeStride = toIndex(images.size(2)) * lineStride;
  std::vector<Index> lines;
  for (Index image = 0; image < images.size(0); ++image) {
    for (Index line = 0; line < height; ++line)
      lines.push_back(toIndex(image * images.size(1) * planeStride + line * y.stride * lineStride));
  }
  const Index step = std::max<Index>(1, kPlacesAtOnce / width);
  const kernels::Scratch<float> panels(1, {step, width, kernels::roundUp(outputs, kernels::kPanelWidth)});
  const Tensor total = Tensor::empty({elementCount(weightSizes.subspan(1)), outputs}, ScalarType::Float);
  auto* const sums = total.data<float>();
  for (Index first = 0; first < std::ssize(lines); first += step) {
    const auto runs = std::span(lines).subspan(first, std::min<Index>(step, std::ssize(lines) - first));
    const kernels::RowSource taps{
        images.data<float>(), toIndex(x.dilation), width, runs, toIndex(x.size), toIndex(y.dilation * lineStride),
        toIndex(y.size),      planeStride};
    kernels::packPanels({places.data<float>() + first * width * outputs, outputs, 1}, taps.depth(), outputs,
                        panels.part());
    kernels::multiplyPacked(taps, {panels.part(), taps.depth()},
                            {sums, outputs, toIndex(total.size(0)), outputs, {.residual = first > 0 ? sums : nullptr}});
  }
  return ops::view(tw::contiguous(ops::t(total)), weightSizes);
}

Tensor depthwiseWeightGradient(const Tensor& gradient, const Tensor& input, const SlidingWindow& window) {
  const Tensor images = contiguousAs(input, ScalarType::Float, MemoryFormat::ChannelsLast);
  const Tensor places = contiguousAs(gradient, ScalarType::Float, MemoryFormat::ChannelsLast);
  const Tensor taps = Tensor::empty({1, window[0].size, window[1].size, input.size(1)}, ScalarType::Float);
  const auto axis = [&](Int i) { return window[i].forKernel(input.size(2 + i), gradient.size(2 + i)); };
  kernels::depthwiseWeightGradient({toIndex(input.size(0)), toIndex(input.size(1)), axis(0), axis(1)},
                                   images.data<float>(), places.data<float>(), taps.data<float>());
  return ops::clone(ops::movedim(taps, 3, 0), MemoryFormat::Contiguous);
}

}  // namespace

Tensor convolveByProduct(const ConvolutionCall& call) {
  const auto& [input, weight, bias, window, groups, outputSizes] = call;
  const Tensor columns = columnsOf(windowsOf(withPadding(input, window), window, outputSizes.subspan(2)), groups);
  const Tensor product = ops::bmm(ops::reshape(weight, {groups, weight.size(0) / groups, columns.size(1)}), columns);
  Shape sizes(outputSizes);
  std::swap(sizes[0], sizes[1]);
  const Tensor output = ops::transpose(ops::view(product, sizes), 0, 1);
  return bias.defined() ? ops::add(output, alongChannels(bias, output.dim())) : output;
}

Tensor convolveVolumes(const ConvolutionCall& call) {
  const auto& [input, weight, bias, window, groups, outputSizes] = call;
  const SlidingAxis& depth = window[0];
  const Tensor padded =
      depth.padding > 0 ? ops::constant_pad_nd(input, {0, 0, 0, 0, depth.padding, depth.padding}) : input;
  // (batch, channel, place, y, x, tap), and then (batch, place, y, x, channel, tap).
  const Tensor windows = ops::slice(ops::unfold(padded, 2, depth.span(), depth.stride), 5, 0, {}, depth.dilation);
  const Tensor images = ops::flatten(ops::flatten(ops::movedim(windows, 1, 4), 4, 5), 0, 1);
  const SlidingWindow plane{window[1], window[2]};
  const Tensor output = ops::convolution(ops::movedim(images, 3, 1), ops::flatten(weight, 1, 2), bias,
                                         fieldOf(plane, &SlidingAxis::stride), fieldOf(plane, &SlidingAxis::padding),
                                         fieldOf(plane, &SlidingAxis::dilation), false, {0}, groups);
  return ops::transpose(ops::unflatten(output, 0, {outputSizes[0], outputSizes[2]}), 1, 2);
}

Tensor convolveTransposed(const ConvolutionCall& call) {
  const Int rank = call.input.dim();
  // Channels last, as the kernels take and give them, so that no lattice needs a transposition.
  const Tensor input = ops::movedim(channelsToEnd(call.input, rank - 2, call.input.dtype()), -1, 1);
  Shape sizes(call.outputSizes);
  sizes.push_back(sizes[1]);
  sizes.eraseAt(1);
  const Tensor whole = ops::movedim(Tensor::empty(sizes, input.dtype()), -1, 1);
  const Tensor byGroup = ops::unflatten(call.weight, 0, {call.groups, -1});
  Shape space(rank - 2);
  std::iota(space.begin(), space.end(), 2);  // NOLINT(modernize-use-ranges): libc++ 19 lacks it.

  Int reached = 0;
  const Lattice all{ops::flatten(ops::transpose(byGroup, 1, 2), 0, 1), whole};
  forEachLattice(call, all, [&](const Lattice& lattice) { reached += lattice.output.numel(); });
  if (reached < whole.numel()) copyInto(whole, call.bias.defined() ? alongChannels(call.bias, rank) : Tensor::wrap(0));

  Tensor result = whole;
  forEachLattice(call, all, [&](const Lattice& lattice) {
    Tensor values = ops::convolution(input, ops::flip(lattice.weight, space), call.bias, {1}, lattice.padding,
                                     lattice.dilation, false, {0}, call.groups);
    for (const Int dim : space) values = ops::narrow(values, dim, lattice.skipped[dim - 2], lattice.output.size(dim));
    if (values.numel() == whole.numel()) {
      result = values;
    } else {
      copyInto(lattice.output, values);
    }
  });
  return result;
}

Tensor weightGradient(const Tensor& gradient, const Tensor& input, IntList weightSizes, const SlidingWindow& window,
                      Int groups) {
  const bool suitsKernels = window.size() == 2 && input.dtype() == ScalarType::Float && !BackendGuard::isMeta() &&
                            !input.isRecorded() && !gradient.isRecorded();
  if (suitsKernels && groups == 1 && window[1].stride == 1 && gradient.size(3) >= 4)
    return weightGradientInPlace(gradient, input, weightSizes, window);
  if (suitsKernels && groups > 1 && groups == weightSizes[0] && weightSizes[1] == 1)
    return depthwiseWeightGradient(gradient, input, window);
  // A few images at a time, so that the copy of their windows stays small.
  const IntList places = gradient.sizes().subspan(2);
  const Int batch = input.size(0);
  const Int step = std::max<Int>(1, kPlacesAtOnce / elementCount(places));
  const Int outputs = weightSizes[0] / groups;
  Tensor total;
  for (Int first = 0; first < batch; first += step) {
    const Tensor images = withPadding(tw::contiguous(ops::slice(input, 0, first, first + step)), window);
    const Tensor columns = columnsOf(windowsOf(images, window, places), groups);
    const Tensor rows =
        ops::reshape(ops::transpose(ops::slice(gradient, 0, first, first + step), 0, 1), {groups, outputs, -1});
    // The right-hand side is packed, so it should be the smaller one, unless it is too narrow to fill a panel.
    const Tensor product = outputs < 4 ? ops::bmm(rows, ops::transpose(columns, 1, 2))
                                       : ops::transpose(ops::bmm(columns, ops::transpose(rows, 1, 2)), 1, 2);
    total = total.defined() ? ops::add(total, product) : product;
  }
  return ops::view(tw::contiguous(total), weightSizes);
}

}  // namespace tw
