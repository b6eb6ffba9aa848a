#pragma once

#include "core/tensor.h"
#include "kernels/function_ref.h"
#include "kernels/gemm.h"

namespace tw {

/// An embedding in a float32 matrix that `readRow(row, values)` reads.
Tensor lookUpRows(const Tensor& indices, Int rows, Int depth, FunctionRef<void(kernels::Index, float*)> readRow);

/// The weight of a linear layer, (outputs, depth), as GEMM panels. A last panel that is not full lies apart, so that
/// the full ones take exactly the place of the rows that they hold.
struct PackedMatrix {
  /// Reuses the matrix's memory if nothing else refers to it.
  static PackedMatrix pack(Tensor matrix);

  /// Throws unless the parts fit each other.
  void check() const;

  Int depth() const { return fullPanels.sizes()[1]; }
  kernels::Panels panels() const;

  /// Rows of the matrix, in the shape of `indices`.
  Tensor lookUp(const Tensor& indices) const;
  Tensor unpack() const;

  Tensor fullPanels;  ///< (outputs / panel width, depth, panel width)
  Tensor lastPanel;   ///< (0 or 1, depth, panel width)
  Int outputs = 0;
};

}  // namespace tw
