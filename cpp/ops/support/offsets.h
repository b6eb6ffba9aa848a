#pragma once

// Every kind of indexing comes down to a tensor of offsets, in elements, into the indexed tensor. Reading and
// writing through those offsets is then written once.

#include "core/tensor_arg.h"
#include "ops/support/shapes.h"

namespace tw {

/// A selection of a tensor's elements: element `i` of `base` moved on by element `i` of `offsets`.
struct Selection {
  Tensor whole;    ///< The indexed tensor.
  Tensor base;     ///< A view that has the selection's shape, and stride 0 along the indexed dimensions.
  Tensor offsets;  ///< int64, broadcasting to that shape.
};

enum class NegativeIndices : std::uint8_t { Refused, CountFromEnd };

/// index * the stride of `dim`, after checking each index against its size.
Tensor offsetsAlong(const Tensor& self, Int dim, const TensorArg& index, NegativeIndices negatives);

/// `self[indices]` by NumPy's rules for advanced indexing. An undefined index takes its whole dimension.
Selection selectAdvanced(const Tensor& self, TensorList indices);

/// Whole slices along one dimension, which the dimensions of `index` replace.
Selection selectSlices(const Tensor& self, Int dim, const TensorArg& index,
                       NegativeIndices negatives = NegativeIndices::Refused);

/// One element for each element of `index`, which gives its position along `dim`.
Selection selectElements(const Tensor& self, Int dim, const TensorArg& index);

/// Copies the selected elements into a new contiguous tensor.
Tensor readSelection(const Selection& selection);

/// How a written value meets the one that is there.
enum class Combine : std::uint8_t { Replace, Sum, Product, Largest, Smallest };

/// For a reduction such as "amax". A mean is a sum, which the caller divides.
Combine combineNamed(std::string_view name);

/// Writes `values`, broadcast and converted, to the selected elements in order. So of several values that replace
/// one element, the last stays.
void writeSelection(const Selection& selection, const Tensor& values, Combine combine = Combine::Replace);

/// The coordinates of the elements that are not zero, one in each row.
Tensor findNonzero(const Tensor& tensor);

}  // namespace tw
