#include "ops/support/packing.h"

#include "kernels/gemm.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"

namespace tw {
namespace {

using kernels::kPanelWidth;

/// Keeps every product of two of a window's numbers within 32 bits' reach of the tensors' own sizes.
constexpr Int kLargestWindowValue = Int{1} << 24;

Shape inTwoDimensions(IntList values, Int count, std::string_view name, Int least) {
  Shape pair = perDimension(values, count, name);
  const bool isInRange =
      std::ranges::all_of(pair, [&](Int value) { return value >= least && value <= kLargestWindowValue; });
  TW_CHECK(isInRange, "expected '{}' to lie between {} and {}, but got {}", name, least, kLargestWindowValue, values);
  if (count == 1) pair.insertAt(0, least);
  return pair;
}

}  // namespace

Shape packedMatrixSizes(Int groups, Int outputs, Int depth) {
  return {groups, -floorDivide(-outputs, kPanelWidth), depth, kPanelWidth};
}

Tensor packMatrices(const Tensor& matrices) {
  Tensor packed =
      Tensor::empty(packedMatrixSizes(matrices.size(0), matrices.size(1), matrices.size(2)), ScalarType::Float);
  for (Int group = 0; packed.hasValues() && group < matrices.size(0); ++group) {
    kernels::packPanels(
        {matrices.data<float>() + group * matrices.stride(0), toIndex(matrices.stride(2)), toIndex(matrices.stride(1))},
        toIndex(matrices.size(2)), toIndex(matrices.size(1)), packed.data<float>() + group * packed.stride(0));
  }
  return packed;
}

Tensor unpackMatrices(const Tensor& packed, Int outputs) {
  return ops::narrow(ops::flatten(ops::transpose(packed, 2, 3), 1, 2), 1, 0, outputs);
}

ConvolutionShape::ConvolutionShape(IntList weightSizes, IntList stride, IntList padding, IntList dilation, Int groups)
    : groups(groups) {
  const Int dims = std::ssize(weightSizes) - 2;
  TW_CHECK_AS(NotSupported, dims == 1 || dims == 2, "a weight of shape {} is not supported", weightSizes);
  elementCount(weightSizes);
  outputs = weightSizes[0];
  groupInputs = weightSizes[1];
  TW_CHECK(groups > 0 && outputs >= groups && outputs % groups == 0,
           "a weight of shape {} does not divide into {} groups", weightSizes, groups);
  window = inTwoDimensions(weightSizes.subspan(2), dims, "kernel size", 1);
  this->stride = inTwoDimensions(stride, dims, "stride", 1);
  this->padding = inTwoDimensions(padding, dims, "padding", 0);
  this->dilation = inTwoDimensions(dilation, dims, "dilation", 1);
}

Shape ConvolutionShape::packedSizes() const {
  if (isDepthwise()) return {window[0], window[1], outputs};
  return packedMatrixSizes(groups, outputs / groups, window[0] * window[1] * groupInputs);
}

Tensor ConvolutionShape::pack(Tensor weight) const {
  const Int taps = window[0] * window[1];
  if (!isDepthwise() && outputs / groups % kPanelWidth == 0 && weight.hasValues()) {
    if (!weight.isUnshared() || !weight.isContiguous() || weight.dtype() != ScalarType::Float)
      weight = copyOf(weight, ScalarType::Float, MemoryFormat::Contiguous);
    kernels::packPanelsInPlace(weight.data<float>(), toIndex(groupInputs), toIndex(taps), toIndex(outputs));
    return ops::view(weight, packedSizes());
  }
  const Tensor filters =
      contiguousAs(ops::reshape(weight, {outputs, groupInputs, window[0], window[1]}), ScalarType::Float);
  if (isDepthwise()) return contiguous(ops::movedim(ops::squeeze(filters, 1), 0, 2));
  return packMatrices(ops::reshape(ops::movedim(filters, 1, 3), {groups, outputs / groups, taps * groupInputs}));
}

Tensor ConvolutionShape::unpack(const Tensor& packed) const {
  if (isDepthwise()) return ops::unsqueeze(ops::movedim(packed, 2, 0), 1);
  return ops::movedim(
      ops::reshape(unpackMatrices(packed, outputs / groups), {outputs, window[0], window[1], groupInputs}), 3, 1);
}

Shape ConvolutionShape::outputSizes(IntList inputSizes) const {
  Shape sizes{inputSizes[0], outputs};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Int padded = checkedAdd(inputSizes[2 + axis], 2 * padding[axis]);
    const Int reach = (window[axis] - 1) * dilation[axis] + 1;
    TW_CHECK(reach <= padded, "the kernel spans {}, but the padded input only {}", reach, padded);
    sizes.push_back((padded - reach) / stride[axis] + 1);
  }
  return sizes;
}

}  // namespace tw
