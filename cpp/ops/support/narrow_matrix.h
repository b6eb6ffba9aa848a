#pragma once

#include "core/tensor.h"
#include "kernels/gemm_narrow.h"

namespace tw {

/// The weight of a linear layer or an embedding, (outputs, depth), in 16, 8 or 4 bits. It is never empty.
struct NarrowMatrix {
  /// Keeps a float16 or bfloat16 matrix exactly. Gives nothing for float16 that is not all finite.
  static std::optional<NarrowMatrix> ofHalves(const Tensor& matrix);

  /// Keeps `codes * scales` exactly, where the codes are int8 of (outputs, groups, group size), and the scales float32
  /// of (outputs, groups). Gives nothing if the groups fit no format.
  static std::optional<NarrowMatrix> ofCodes(const Tensor& codes, const Tensor& scales);

  /// Rounds a floating-point matrix to an integer format. Below 8 bits, each column is standardized first: what all
  /// rows have in common would take up the few codes.
  static NarrowMatrix quantize(const Tensor& matrix, kernels::WeightFormat format);

  /// Throws unless the parts fit each other.
  kernels::NarrowPanels checkedPanels() const;

  /// Rows of the matrix in float32, in the shape of `indices`.
  Tensor lookUp(const Tensor& indices) const;
  Tensor unpack() const;

  Tensor words;  ///< int32, with a row for each panel
  Int format = 0;
  Int outputs = 0;
  Int depth = 0;
  Tensor columns;  ///< Undefined, or (2, depth): each column is multiplied by the second row, and the first is added.
};

}  // namespace tw
