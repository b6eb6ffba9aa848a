#pragma once

#include "kernels/index.h"

namespace tw {

/// Calls `body(i)` for each `i` below `count`, as a SIMD loop. The calls must not depend on each other.
///
/// The remainder has its own loop because clang adds none when it optimizes for size: it would test and branch for
/// each lane of every vector.
template <typename Body>
[[gnu::always_inline]] inline void vectorLoop(kernels::Index count, Body body) {
  const auto whole = static_cast<std::size_t>(count) / 4 * 4;
#pragma clang loop vectorize(assume_safety) vectorize_width(4)
  for (std::size_t i = 0; i < whole; ++i) [[clang::always_inline]]
    body(i);
#pragma clang loop vectorize(disable) unroll(disable)
  for (std::size_t i = whole; i < static_cast<std::size_t>(count); ++i) [[clang::always_inline]]
    body(i);
}

}  // namespace tw
