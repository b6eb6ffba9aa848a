#pragma once

// Copies and conversions for use inside kernels. Unlike the operators built on them, they are not dispatched, unless
// autograd has to record them.

#include "ops/support/promotion.h"
#include "ops/support/shapes.h"

namespace tw {

/// Throws unless a result of these sizes and this type can be written into `destination`.
void checkDestination(const Tensor& destination, IntList sizes, ScalarType dtype);

/// `source`, or a copy of it if writing to `destination` in order could change it before it is read.
Tensor safeFrom(const Tensor& destination, const Tensor& source);

/// Broadcasts and converts.
void copyInto(const Tensor& destination, const Tensor& source);

void fill(const Tensor& destination, const Scalar& value);

/// Throws if the type cannot hold the number.
void checkFits(const Scalar& value, ScalarType dtype);

/// With MemoryFormat::Preserve, the dimensions keep their order in memory.
Tensor emptyLike(const Tensor& model, ScalarType dtype, MemoryFormat format = MemoryFormat::Preserve);

Tensor copyOf(const Tensor& source, ScalarType dtype, MemoryFormat format = MemoryFormat::Preserve);

inline Tensor copyOf(const Tensor& source) { return copyOf(source, source.dtype()); }

/// The tensor itself if it has this type, else a copy. Undefined stays undefined, here and below.
Tensor castTo(const Tensor& tensor, ScalarType dtype);

/// The tensor itself if it has this type and is contiguous in this format, else a copy.
Tensor contiguousAs(const Tensor& tensor, ScalarType dtype, MemoryFormat format = MemoryFormat::Contiguous);

inline Tensor contiguous(const Tensor& tensor) {
  return tensor.defined() ? contiguousAs(tensor, tensor.dtype()) : tensor;
}

/// Contiguous, in the type that arithmetic is done in.
inline Tensor contiguousWide(const Tensor& tensor) {
  return tensor.defined() ? contiguousAs(tensor, wideTypeOf(tensor.dtype())) : tensor;
}

}  // namespace tw
