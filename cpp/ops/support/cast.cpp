#include "ops/support/cast.h"

#include <cstring>

#include "ops/support/promotion.h"
#include "ops/support/vector_loop.h"

namespace tw {
namespace {

template <typename T, typename... Types>
concept OneOf = (std::same_as<T, Types> || ...);

/// Masks, pixels and 16-bit weights. A SIMD loop for every pair of types would cost too much download.
template <typename From, typename To>
concept CommonCast = (std::same_as<To, float> && OneOf<From, bool, std::uint8_t, Half, BFloat16>) ||
                     (std::same_as<From, float> && OneOf<To, bool, Half, BFloat16>);

template <typename From, typename To>
void cast(const std::byte* from, Index fromStride, std::byte* to, Index toStride, Index count) {
  if (fromStride == 0 && toStride == sizeof(To)) {
    std::fill_n(reinterpret_cast<To*>(to), count, convert<To>(loadElement<From>(from)));
    return;
  }
  if constexpr (CommonCast<From, To>) {
    if (fromStride == sizeof(From) && toStride == sizeof(To)) {
      return vectorLoop(count, [=](std::size_t i) {
        [[clang::always_inline]] reinterpret_cast<To*>(to)[i] = convert<To>(loadElement<From>(from + i * sizeof(From)));
      });
    }
  }
#pragma clang loop unroll(disable) vectorize(disable)
  for (Index i = 0; i < count; ++i)
    *reinterpret_cast<To*>(to + i * toStride) = convert<To>(loadElement<From>(from + i * fromStride));
}

/// One SIMD register.
using Block [[gnu::vector_size(16)]] = std::uint32_t;
constexpr Index kBlockSize = sizeof(Block);

/// In wasm, a memmove of unknown length is a call out of the compiled code, which only a long run repays.
constexpr Index kShortestCall = 192;

/// This and the next two take at least one block, and let the last block overlap the one before it.
void moveBlocks(const std::byte* from, std::byte* to, Index size) {
  if (size >= kShortestCall) {
    std::memmove(to, from, size);
    return;
  }
  const Index last = size - kBlockSize;
#pragma clang loop unroll_count(4)
  for (Index at = 0; at < last; at += kBlockSize) std::memmove(to + at, from + at, kBlockSize);
  std::memmove(to + last, from + last, kBlockSize);
}

/// Copies the 4-byte elements that lie before `end`, from the last backwards.
void reverseBlocks(const std::byte* end, std::byte* to, Index size) {
  const auto reverse = [=](Index at) {
    Block block;
    std::memcpy(&block, end - at - kBlockSize, kBlockSize);
    block = __builtin_shufflevector(block, block, 3, 2, 1, 0);
    std::memcpy(to + at, &block, kBlockSize);
  };
  for (Index at = 0; at < size - kBlockSize; at += kBlockSize) reverse(at);
  reverse(size - kBlockSize);
}

void fillBlocks(Block pattern, std::byte* to, Index size) {
  const Index last = size - kBlockSize;
#pragma clang loop unroll_count(4)
  for (Index at = 0; at < last; at += kBlockSize) std::memcpy(to + at, &pattern, kBlockSize);
  std::memcpy(to + last, &pattern, kBlockSize);
}

template <typename T>
void move(const std::byte* from, Index fromStride, std::byte* to, Index toStride, Index count) {
  constexpr Index kSize = sizeof(T);
  if (toStride == kSize && count * kSize >= kBlockSize) {
    if (fromStride == kSize) return moveBlocks(from, to, count * kSize);
    if (fromStride == -kSize && kSize == sizeof(float)) return reverseBlocks(from + kSize, to, count * kSize);
    if (fromStride == 0) {
      std::array<T, kBlockSize / kSize> pattern;
      pattern.fill(loadElement<T>(from));
      return fillBlocks(std::bit_cast<Block>(pattern), to, count * kSize);
    }
  }
#pragma clang loop unroll_count(4) vectorize(disable)
  for (Index i = 0; i < count; ++i) std::memcpy(to + i * toStride, from + i * fromStride, kSize);
}

}  // namespace

CastFunction findCast(ScalarType from, ScalarType to) {
  if (from == to) return visitItemSize(itemSizeOf(from), []<typename T>() -> CastFunction { return move<T>; });
  const bool widens = wideTypeOf(to) == to;
  return visitWideType(widens ? to : from, [&]<typename Wide>() {
    return visitScalarType(widens ? from : to, [&]<typename Other>() -> CastFunction {
      return widens ? cast<Other, Wide> : cast<Wide, Other>;
    });
  });
}

void castGrid(CastFunction cast, Grid from, Grid to, Index rows, Index columns) {
  constexpr Index kLongestCrossed = 7;
  if (columns == 1) return cast(from.data, from.rowStride, to.data, to.rowStride, rows);
  if (columns > kLongestCrossed || rows < 2 * columns) {
    for (Index row = 0; row < rows; ++row) {
      cast(from.data + row * from.rowStride, from.columnStride, to.data + row * to.rowStride, to.columnStride, columns);
    }
    return;
  }
  for (Index row = 0; row < rows; row += kCastChunk) {
    for (Index column = 0; column < columns; ++column) {
      const auto place = [&](Grid grid) { return grid.data + row * grid.rowStride + column * grid.columnStride; };
      cast(place(from), from.rowStride, place(to), to.rowStride, std::min(kCastChunk, rows - row));
    }
  }
}

void castAlong(StridedLoop& loop, CastFunction cast) {
  const StridedLoop::Axis inner = loop.takeShortAxis();
  const auto castRows = [&](std::byte* const* pointers, const Index* strides, Index rows) {
    const auto grid = [&](int i) { return Grid{pointers[i], strides[i], inner.strides[i]}; };
    castGrid(cast, grid(1), grid(0), rows, toIndex(inner.size));
  };
  loop.runInParallel(2 * static_cast<double>(inner.size), castRows);
}

}  // namespace tw
