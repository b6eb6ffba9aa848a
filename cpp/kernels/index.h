#pragma once

#include <cstddef>

namespace tw::kernels {

/// Counts and strides, in elements. A tensor's storage fits the address space, so pointer width is enough.
using Index = std::ptrdiff_t;

constexpr Index divideUp(Index value, Index divisor) { return (value + divisor - 1) / divisor; }

constexpr Index roundUp(Index value, Index multiple) { return divideUp(value, multiple) * multiple; }

}  // namespace tw::kernels
