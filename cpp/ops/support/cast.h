#pragma once

#include "ops/support/strided_loop.h"

namespace tw {

/// Converts `count` elements. Strides are in bytes.
using CastFunction = void (*)(const std::byte* from, Index fromStride, std::byte* to, Index toStride, Index count);

/// The two types must be equal, or one of them wide. That needs far fewer loops than every pair would.
CastFunction findCast(ScalarType from, ScalarType to);

/// How many elements a loop converts at a time: its buffers stay in the level 1 cache.
inline constexpr Index kCastChunk = 256;

/// Where rows of elements lie. Strides are in bytes.
struct Grid {
  std::byte* data;
  Index rowStride;
  Index columnStride;
};

/// Converts along the rows or, if those are very short, down the columns.
void castGrid(CastFunction cast, Grid from, Grid to, Index rows, Index columns);

/// Fills a loop's first tensor from its second. It uses the loop up.
void castAlong(StridedLoop& loop, CastFunction cast);

struct alignas(16) CastBuffer {
  std::byte bytes[kCastChunk * sizeof(Complex)];
};

}  // namespace tw
