#pragma once

// Weights in the layouts that the kernels read. A packed weight is an ordinary float32 tensor.

#include "core/tensor.h"

namespace tw {

/// (groups, outputs, depth) to GEMM panels.
Tensor packMatrices(const Tensor& matrices);
Tensor unpackMatrices(const Tensor& packed, Int outputs);
Shape packedMatrixSizes(Int groups, Int outputs, Int depth);

/// All of a convolution but its tensors, in two dimensions. One in one dimension has a height of 1.
struct ConvolutionShape {
  /// Checks the arguments of a convolution in one or two dimensions.
  ConvolutionShape(IntList weightSizes, IntList stride, IntList padding, IntList dilation, Int groups);

  bool isDepthwise() const { return groups > 1 && groupInputs == 1 && outputs == groups; }

  Shape packedSizes() const;
  /// Reuses the weight's memory if nothing else refers to it.
  Tensor pack(Tensor weight) const;
  /// The weight in two dimensions.
  Tensor unpack(const Tensor& packed) const;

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

}  // namespace tw
