#pragma once

// What the norms share. Each gives some dimensions mean 0 and variance 1, and then applies a weight and a bias.

#include "core/tensor_arg.h"
#include "kernels/function_ref.h"
#include "kernels/gradients.h"
#include "ops/support/shapes.h"

namespace tw {

using TensorTriple = std::tuple<Tensor, Tensor, Tensor>;

template <typename T>
struct Moments {
  T mean;
  T variance;
};

/// Along `dim` and the last dimension, which are kept with size 1, in the wide type.
Moments<Tensor> momentsAlong(const Tensor& input, Int dim);

/// The dimensions from `begin` up to `end`.
Shape dimsBetween(Int begin, Int end);

/// Checks those that are defined, which may be float32 beside a 16-bit input. Gives their dtype, or else the input's,
/// which is also that of a norm's statistics.
ScalarType checkParameters(const Tensor& input, IntList sizes, std::initializer_list<TensorArg> parameters);

/// A norm's backward pass. The tensors other than `gradient` broadcast to the shape of `input`.
struct NormGradient {
  const Tensor& gradient;
  const Tensor& input;
  Tensor mean;
  Tensor inverseDeviation;
  Tensor weight;

  /// The gradients of the input, the weight and the bias that are `wanted`. The statistics were taken along `dims`, or
  /// are constants if it is empty. The parameters have `sizes` and `dtype`, and repeat along `sharedDims`.
  TensorTriple compute(IntList dims, IntList sharedDims, IntList sizes, ScalarType dtype, ListRef<bool> wanted) const;

  /// Whether a float32 kernel can stand in for `compute`. The kernels have no derivative.
  bool suitsKernel(ListRef<bool> wanted) const;
  TensorTriple computeBy(FunctionRef<void(const kernels::NormGradients&)> kernel, IntList sizes,
                         ListRef<bool> wanted) const;
};

}  // namespace tw
