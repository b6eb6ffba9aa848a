#include "ops/support/cast.h"

#include <cstring>

#include "ops/support/promotion.h"

namespace tw {
namespace {

template <typename From, typename To>
void cast(const std::byte* from, Index fromStride, std::byte* to, Index toStride, Index count) {
  if (fromStride == 0 && toStride == sizeof(To)) {
    std::fill_n(reinterpret_cast<To*>(to), count, convert<To>(loadElement<From>(from)));
    return;
  }
#pragma clang loop unroll(disable) vectorize(disable)
  for (Index i = 0; i < count; ++i)
    *reinterpret_cast<To*>(to + i * toStride) = convert<To>(loadElement<From>(from + i * fromStride));
}

template <typename T>
void move(const std::byte* from, Index fromStride, std::byte* to, Index toStride, Index count) {
  constexpr Index kSize = sizeof(T);
  constexpr Index kShortestMemmove = 64;  // In wasm it is a call out of the compiled code.
  if (toStride == kSize && fromStride == 0) {
    std::fill_n(reinterpret_cast<T*>(to), count, *reinterpret_cast<const T*>(from));
  } else if (toStride == kSize && fromStride == kSize && count * kSize >= kShortestMemmove) {
    std::memmove(to, from, count * kSize);
  } else {
    for (Index i = 0; i < count; ++i) std::memcpy(to + i * toStride, from + i * fromStride, kSize);
  }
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

}  // namespace tw
