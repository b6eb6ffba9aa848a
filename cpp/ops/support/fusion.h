#pragma once

#include "core/tensor.h"
#include "kernels/activation.h"

namespace tw {

/// The arguments that every packed operator ends with: what to do to its sums. See kernels::Epilogue.
struct Fusion {
  Tensor scale;
  Tensor bias;
  Tensor residual;
  double low = -std::numeric_limits<double>::infinity();
  double high = std::numeric_limits<double>::infinity();
  Int curve = 0;

  /// Checks the tensors against an output with values, and lays them out for the kernel, which then borrows them.
  kernels::Epilogue prepare(const Tensor& output, Int columns, MemoryFormat format);

  /// Whether adding the residual would broadcast an output of these sizes to larger ones, which no kernel can do.
  bool widens(IntList outputSizes) const;

  /// Does what follows the bias, with operators.
  Tensor finish(const Tensor& output) const;
};

}  // namespace tw
