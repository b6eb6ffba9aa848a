#pragma once

#include "core/tensor_arg.h"

namespace tw {

/// Lengths or offsets that a kernel must read to know the shape of its work, as contiguous int64.
Tensor readableIntegers(const TensorArg& arg);

/// The same, copied out.
Shape integersOf(const TensorArg& arg);

}  // namespace tw
