#include "ops/convolution.h"

#include "core/tensor_arg.h"
#include "kernels/convolution.h"
#include "ops/joining.h"
#include "ops/reshaping.h"
#include "ops/support/copy.h"
#include "ops/support/fusion.h"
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

Tensor convolvePacked(const Tensor& input, const Tensor& packed, const ConvolutionShape& shape,
                      ConvolutionAlgorithm algorithm, IntList outputSizes, Fusion fusion) {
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
    switch (algorithm) {
      case ConvolutionAlgorithm::Direct: kernels::convolveDirect(convolution); break;
      case ConvolutionAlgorithm::Depthwise: kernels::convolveDepthwise(convolution); break;
      default: kernels::convolveWinograd(convolution, winogradTile(algorithm));
    }
  }
  return input.dim() == 3 ? ops::squeeze(output, 2) : output;
}

/// Takes an input with or without a batch dimension.
Tensor convolveIn(Int dims, const Tensor& input, const Tensor& weight, const Tensor& bias, IntList stride,
                  IntList padding, IntList dilation, Int groups) {
  checkDimRange(TensorArg(input, "input", 1), dims + 1, dims + 2);
  checkDim(TensorArg(weight, "weight", 2), dims + 2);
  const bool isBatch = input.dim() == dims + 2;
  const Tensor output = ops::convolution(isBatch ? input : ops::unsqueeze(input, 0), weight, bias, stride, padding,
                                         dilation, false, {0}, groups);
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
                   IntList dilation, bool transposed, IntList /*outputPadding*/, Int groups) {
  const TensorArg inputArg(input, "input", 1);
  checkSameDtype({weight, "weight", 2}, inputArg);
  checkSameDtype({bias, "bias", 3}, inputArg);
  TW_CHECK_AS(NotSupported, !transposed, "a transposed convolution is not supported");
  TW_CHECK_AS(NotSupported, wideTypeOf(input.dtype()) == ScalarType::Float, "{} is not supported", input.dtype());
  const ConvolutionShape shape(weight.sizes(), stride, padding, dilation, groups);
  if (bias.defined()) checkSize(TensorArg(bias, "bias", 3), {shape.outputs});
  const Shape outputSizes = checkedOutputSizes(input, weight.sizes(), shape);
  const ConvolutionAlgorithm algorithm = shape.choose(outputSizes, false);
  const Tensor output = convolvePacked(input, shape.pack(weight, algorithm), shape, algorithm, outputSizes,
                                       {.bias = castTo(bias, ScalarType::Float)});
  return contiguousAs(output, input.dtype(),
                      std::max(input.geometry().suggestedFormat(), weight.geometry().suggestedFormat()));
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

Tensor packed_convolution(const Tensor& input, const Tensor& weight, IntList weightSizes, Int algorithm, IntList stride,
                          IntList padding, IntList dilation, Int groups, const Tensor& scale, const Tensor& bias,
                          const Tensor& residual, double low, double high, Int curve) {
  const ConvolutionShape shape(weightSizes, stride, padding, dilation, groups);
  const auto chosen = static_cast<ConvolutionAlgorithm>(algorithm);
  TW_CHECK(shape.allows(chosen), "algorithm {} cannot run this convolution", algorithm);
  checkDtype({input, "input", 1}, {ScalarType::Float});
  checkSize(TensorArg(weight, "weight", 2), shape.packedSizes(chosen));
  return convolvePacked(input, tw::contiguous(weight), shape, chosen, checkedOutputSizes(input, weightSizes, shape),
                        {scale, bias, residual, low, high, curve});
}

}  // namespace tw::impl
