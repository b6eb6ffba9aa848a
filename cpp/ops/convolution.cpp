#include "ops/convolution.h"

#include "core/tensor_arg.h"
#include "kernels/convolution.h"
#include "ops/creation.h"
#include "ops/padding.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"
#include "ops/support/fusion.h"
#include "ops/support/lowering.h"
#include "ops/support/packing.h"

namespace tw::impl {
namespace {

/// A batch in one dimension as images of height 1.
Tensor asImages(const Tensor& tensor) {
  return tensor.defined() && tensor.dim() == 3 ? ops::unsqueeze(tensor, 2) : tensor;
}

Shape checkedOutputSizes(const Tensor& input, IntList weightSizes, const ConvolutionShape& shape) {
  const TensorArg arg(input, "input", 1);
  checkDim(arg, std::ssize(weightSizes));
  checkSize(arg, 1, checkedMultiply(shape.groupInputs, shape.groups));
  return shape.outputSizes(asImages(input).sizes());
}

Tensor convolvePacked(const Tensor& input, const Tensor& packed, const ConvolutionShape& shape, IntList outputSizes,
                      Fusion fusion) {
  const Tensor output = Tensor::empty(outputSizes, ScalarType::Float, MemoryFormat::ChannelsLast);
  if (output.hasValues()) {
    const Tensor images = contiguousAs(asImages(input), ScalarType::Float, MemoryFormat::ChannelsLast);
    if (fusion.residual.defined() && input.dim() == 3) fusion.residual = ops::unsqueeze(fusion.residual, -2);
    const auto axis = [&](Int i) -> kernels::WindowAxis {
      return {toIndex(images.size(2 + i)), toIndex(output.size(2 + i)), toIndex(shape.window[i]),
              toIndex(shape.stride[i]),    toIndex(shape.padding[i]),   toIndex(shape.dilation[i])};
    };
    const kernels::Convolution convolution{{toIndex(images.size(0)), toIndex(images.size(1)), axis(0), axis(1)},
                                           toIndex(shape.outputs),
                                           toIndex(shape.groups),
                                           images.data<float>(),
                                           packed.data<float>(),
                                           output.data<float>(),
                                           fusion.prepare(output, shape.outputs, MemoryFormat::ChannelsLast)};
    (shape.isDepthwise() ? kernels::convolveDepthwise : kernels::convolve)(convolution);
  }
  return input.dim() == 3 ? ops::squeeze(output, 2) : output;
}

Tensor convolveChecked(const ConvolutionCall& call) {
  const auto& [input, weight, bias, window, groups, outputSizes] = call;
  if (wideTypeOf(input.dtype()) != ScalarType::Float) return convolveByProduct(call);
  if (window.size() == 3) return convolveVolumes(call);
  const ConvolutionShape shape(weight.sizes(), fieldOf(window, &SlidingAxis::stride),
                               fieldOf(window, &SlidingAxis::padding), fieldOf(window, &SlidingAxis::dilation), groups);
  const Shape imageSizes = checkedOutputSizes(input, weight.sizes(), shape);
  return convolvePacked(input, shape.pack(weight), shape, imageSizes, {.bias = castTo(bias, ScalarType::Float)});
}

SlidingWindow checkedWindow(const Tensor& input, const Tensor& weight, IntList stride, IntList padding,
                            IntList dilation) {
  const TensorArg weightArg(weight, "weight", 2);
  const TensorArg inputArg(input, "input", 1);
  checkDimRange(weightArg, 3, 5);
  checkDim(inputArg, weight.dim());
  checkSameDtype(weightArg, inputArg);
  TW_CHECK_AS(NotSupported, input.dtype() != ScalarType::Bool, "bool is not supported");
  return slidingWindow(weight.dim() - 2, weight.sizes().subspan(2), stride, padding, dilation);
}

/// What a transposed convolution makes of a length, before its output padding.
Int spreadLength(const SlidingAxis& axis, Int length) {
  return checkedAdd(checkedMultiply(length - 1, axis.stride), axis.span() - 2 * axis.padding);
}

Shape outputSizesOf(const Tensor& input, const Tensor& weight, const SlidingWindow& window, bool transposed,
                    IntList outputPadding, Int groups) {
  TW_CHECK(groups > 0 && weight.size(0) >= groups && weight.size(0) % groups == 0,
           "a weight of shape {} does not divide into {} groups", weight.sizes(), groups);
  const Int grouped = checkedMultiply(weight.size(1), groups);
  checkSize(TensorArg(input, "input", 1), 1, transposed ? weight.size(0) : grouped);
  Shape sizes{input.size(0), transposed ? grouped : weight.size(0)};
  if (!transposed) {
    sizes.append(placesIn(input.sizes(), window));
    return sizes;
  }
  const Shape extras = perDimension(outputPadding, std::ssize(window), "output_padding");
  for (Int i = 0; i < std::ssize(window); ++i) {
    TW_CHECK(extras[i] >= 0 && extras[i] < std::max(window[i].stride, window[i].dilation),
             "the output padding {} must lie between 0 and the stride or the dilation", outputPadding);
    sizes.push_back(checkedAdd(spreadLength(window[i], input.size(2 + i)), extras[i]));
    TW_CHECK(input.size(2 + i) > 0 && sizes.back() >= 0, "{} is too small for the padding", input);
  }
  return sizes;
}

/// Takes an input with or without a batch dimension. Only a transposed convolution has an `outputPadding`.
Tensor convolveIn(Int dims, const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride,
                  IntList padding, IntList dilation, Int groups, std::optional<IntList> outputPadding = {}) {
  checkDimRange(TensorArg(input, "input", 1), dims + 1, dims + 2);
  checkDim(TensorArg(weight, "weight", 2), dims + 2);
  const bool isBatch = input.dim() == dims + 2;
  const Tensor output =
      ops::convolution(isBatch ? input : ops::unsqueeze(input, 0), weight, bias, stride, padding, dilation,
                       outputPadding.has_value(), outputPadding.value_or(IntList{0}), groups);
  return isBatch ? output : ops::squeeze(output, 0);
}

Tensor convolveIn(Int dims, const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride,
                  std::string_view padding, IntList dilation, Int groups) {
  if (padding == "valid") return convolveIn(dims, input, weight, bias, stride, IntList{0}, dilation, groups);
  TW_CHECK(padding == "same", "expected 'padding' to be 'valid' or 'same', but got '{}'", padding);
  TW_CHECK(std::ranges::count(stride, 1) == std::ssize(stride), "'same' padding needs a stride of 1, but got {}",
           stride);
  checkDim(TensorArg(weight, "weight", 2), dims + 2);
  const Shape dilations = perDimension(dilation, dims, "dilation");
  Shape halves;
  Shape extras;  // An odd total puts its last element after the input.
  for (Int dim = 0; dim < dims; ++dim) {
    const Int total = checkedMultiply(dilations[dim], weight.size(2 + dim) - 1);
    halves.push_back(total / 2);
    extras.insertAt(0, total % 2);
    extras.insertAt(0, 0);
  }
  const bool isEven = std::ranges::count(extras, 0) == std::ssize(extras);
  return convolveIn(dims, isEven ? input : ops::constant_pad_nd(input, extras), weight, bias, stride, halves, dilation,
                    groups);
}

}  // namespace

Tensor convolution(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride, IntList padding,
                   IntList dilation, bool transposed, IntList outputPadding, Int groups) {
  const SlidingWindow window = checkedWindow(input, weight, stride, padding, dilation);
  Shape sizes = outputSizesOf(input, weight, window, transposed, outputPadding, groups);
  checkSameDtype({bias, "bias", 3}, {input, "input", 1});
  if (bias.defined()) checkSize(TensorArg(bias, "bias", 3), {sizes[1]});
  if (input.size(1) == 0) sizes[1] = 0;  // As in PyTorch.
  const MemoryFormat format = std::max(input.geometry().suggestedFormat(), weight.geometry().suggestedFormat());
  if (elementCount(sizes) == 0 || BackendGuard::isMeta()) return Tensor::empty(sizes, input.dtype(), format);
  const ConvolutionCall call{input, weight, bias, window, groups, sizes};
  return contiguousAs(transposed ? convolveTransposed(call) : convolveChecked(call), input.dtype(), format);
}

Tensor internal_convolution(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride,
                            IntList padding, IntList dilation, bool transposed, IntList outputPadding, Int groups,
                            bool /*benchmark*/, bool /*deterministic*/, bool /*allowsTf32*/) {
  return ops::convolution(input, weight, bias, stride, padding, dilation, transposed, outputPadding, groups);
}

Tensor internal_convolution_mode(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride,
                                 std::string_view padding, IntList dilation, Int groups) {
  checkDimRange(TensorArg(weight, "weight", 2), 3, 5);
  return convolveIn(weight.dim() - 2, input, weight, bias, stride, padding, dilation, groups);
}

std::tuple<Tensor, Tensor, Tensor> convolution_backward(const Tensor& gradient, const Tensor& input,
                                                        const Tensor& weight, std::optional<IntList> /*biasSizes*/,
                                                        IntList stride, IntList padding, IntList dilation,
                                                        bool transposed, IntList outputPadding, Int groups,
                                                        ListRef<bool> wanted) {
  const SlidingWindow window = checkedWindow(input, weight, stride, padding, dilation);
  const TensorArg gradientArg(gradient, "grad_output", 1);
  checkSize(gradientArg, outputSizesOf(input, weight, window, transposed, outputPadding, groups));
  checkSameDtype(gradientArg, {input, "input", 2});
  checkFloating(gradientArg);
  TW_CHECK(wanted.size() == 3, "expected 'output_mask' to have 3 entries");
  const bool isEmpty = input.numel() == 0 || gradient.numel() == 0;
  Shape summed{0};
  Shape unreached;  // The end of the input that no window reaches, which the way back must put on again.
  for (Int dim = 2; dim < input.dim(); ++dim) {
    summed.push_back(dim);
    unreached.push_back(transposed ? 0 : input.size(dim) - spreadLength(window[dim - 2], gradient.size(dim)));
  }

  Tensor ofInput;
  if (wanted[0]) {
    ofInput = isEmpty
                  ? ops::zeros_like(input)
                  : ops::convolution(gradient, weight, {}, stride, padding, dilation, !transposed, unreached, groups);
    for (Int dim = 2; dim < input.dim(); ++dim) ofInput = ops::narrow(ofInput, dim, 0, input.size(dim));
  }
  Tensor ofWeight;
  if (wanted[1]) {
    // A transposed convolution is a plain one with its two ends swapped.
    const ScalarType wide = wideTypeOf(input.dtype());
    ofWeight = isEmpty ? ops::zeros_like(weight)
                       : weightGradient(castTo(transposed ? input : gradient, wide),
                                        castTo(transposed ? gradient : input, wide), weight.sizes(), window, groups);
  }
  return {ofInput, castTo(ofWeight, weight.dtype()), wanted[2] ? ops::sum(gradient, IntList(summed)) : Tensor()};
}

Tensor conv1d(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride, IntList padding,
              IntList dilation, Int groups) {
  return convolveIn(1, input, weight, bias, stride, padding, dilation, groups);
}

Tensor conv1d(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride, std::string_view padding,
              IntList dilation, Int groups) {
  return convolveIn(1, input, weight, bias, stride, padding, dilation, groups);
}

Tensor conv2d(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride, IntList padding,
              IntList dilation, Int groups) {
  return convolveIn(2, input, weight, bias, stride, padding, dilation, groups);
}

Tensor conv2d(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride, std::string_view padding,
              IntList dilation, Int groups) {
  return convolveIn(2, input, weight, bias, stride, padding, dilation, groups);
}

Tensor conv3d(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride, IntList padding,
              IntList dilation, Int groups) {
  return convolveIn(3, input, weight, bias, stride, padding, dilation, groups);
}

Tensor conv3d(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride, std::string_view padding,
              IntList dilation, Int groups) {
  return convolveIn(3, input, weight, bias, stride, padding, dilation, groups);
}

Tensor conv_transpose1d(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride, IntList padding,
                        IntList outputPadding, Int groups, IntList dilation) {
  return convolveIn(1, input, weight, bias, stride, padding, dilation, groups, outputPadding);
}

Tensor conv_transpose2d(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride, IntList padding,
                        IntList outputPadding, Int groups, IntList dilation) {
  return convolveIn(2, input, weight, bias, stride, padding, dilation, groups, outputPadding);
}

Tensor conv_transpose3d(const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride, IntList padding,
                        IntList outputPadding, Int groups, IntList dilation) {
  return convolveIn(3, input, weight, bias, stride, padding, dilation, groups, outputPadding);
}

Tensor packed_convolution(const Tensor& input, const Tensor& weight, IntList weightSizes, IntList stride,
                          IntList padding, IntList dilation, Int groups, const Tensor& scale, const Tensor& bias,
                          const Tensor& residual, double low, double high, Int curve) {
  const ConvolutionShape shape(weightSizes, stride, padding, dilation, groups);
  checkDtype({input, "input", 1}, {ScalarType::Float});
  checkSize(TensorArg(weight, "weight", 2), shape.packedSizes());
  const Shape sizes = checkedOutputSizes(input, weightSizes, shape);
  const Fusion fusion{scale, bias, residual, low, high, curve};
  const bool widens = fusion.widens(input.dim() == 3 ? Shape{sizes[0], sizes[1], sizes[3]} : sizes);
  const Tensor output =
      convolvePacked(input, tw::contiguous(weight), shape, sizes, widens ? Fusion{scale, bias} : fusion);
  return widens ? fusion.finish(output) : output;
}

}  // namespace tw::impl
