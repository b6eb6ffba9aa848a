#pragma once

#include "kernels/reduction.h"
#include "ops/support/rows.h"

namespace tw {

/// A tensor in float32, arranged for the reduction kernels. Unlike Rows, it reads a dense tensor in place wherever
/// the reduced dimensions lie, provided that they are neighbours in memory.
class FloatSlab {
 public:
  FloatSlab(const Tensor& tensor, OptionalDims dims, bool keepdim);

  Tensor fold(kernels::Fold fold) const;

  /// Where the maxima or the minima first occur. With several dimensions, the tensor must be contiguous.
  Tensor positionsOf(const Tensor& extremes) const;

  /// The means and the sums of squared deviations, in float64. The tensor must not be empty.
  std::pair<Tensor, Tensor> moments() const;

 private:
  kernels::Slab slab() const;

  Tensor values_;
  Shape resultSizes_;
  Int length_;
  Int inner_ = 1;
};

}  // namespace tw
