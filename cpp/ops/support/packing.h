#pragma once

// Weights in the layouts that the kernels read. A packed weight is an ordinary float32 tensor.

#include "core/tensor.h"

namespace tw {

/// (groups, outputs, depth) to GEMM panels.
Tensor packMatrices(const Tensor& matrices);
Tensor unpackMatrices(const Tensor& packed, Int outputs);
Shape packedMatrixSizes(Int groups, Int outputs, Int depth);

enum class ConvolutionAlgorithm : std::uint8_t { Direct, Depthwise, Winograd2, Winograd4 };

/// All of a convolution but its tensors, in two dimensions. One in one dimension has a height of 1.
struct ConvolutionShape {
  /// Checks the arguments of a convolution in one or two dimensions.
  ConvolutionShape(IntList weightSizes, IntList stride, IntList padding, IntList dilation, Int groups);

  bool allows(ConvolutionAlgorithm algorithm) const;

  /// The algorithm expected to be fastest for an output of these sizes. Packing counts unless it is done once.
  ConvolutionAlgorithm choose(IntList outputSizes, bool packsOnce) const;

  Shape packedSizes(ConvolutionAlgorithm algorithm) const;
  Tensor pack(const Tensor& weight, ConvolutionAlgorithm algorithm) const;
  /// The weight in two dimensions, exactly. Winograd's layouts cannot be undone.
  Tensor unpack(const Tensor& packed, ConvolutionAlgorithm algorithm) const;

  /// Of an input with a batch and two dimensions.
  Shape outputSizes(IntList inputSizes) const;

  Int outputs;
  Int groupInputs;
  Int groups;
  Shape window;
  Shape stride;
  Shape padding;
  Shape dilation;
};

constexpr int winogradTile(ConvolutionAlgorithm algorithm) {
  if (algorithm == ConvolutionAlgorithm::Winograd2) return 2;
  return algorithm == ConvolutionAlgorithm::Winograd4 ? 4 : 0;
}

}  // namespace tw
