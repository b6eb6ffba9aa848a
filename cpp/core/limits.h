#pragma once

#include "core/error.h"

namespace tw {

inline constexpr std::size_t kMaxDimensions = 64;

/// How deeply values, expressions and calls may nest.
inline constexpr int kMaxNesting = 128;

/// One level of a recursion over untrusted input. Past the limit it throws, where the stack would overflow.
class NestingGuard {
 public:
  explicit NestingGuard(std::string_view what) {
    TW_CHECK_AS(Range, depth_ < kMaxNesting, "{} nested more than {} deep, or circular", what, kMaxNesting);
    ++depth_;
  }
  ~NestingGuard() { --depth_; }
  NestingGuard(const NestingGuard&) = delete;
  NestingGuard& operator=(const NestingGuard&) = delete;

 private:
  static inline thread_local int depth_ = 0;
};

inline std::int64_t checkedAdd(std::int64_t a, std::int64_t b) {
  std::int64_t sum = 0;
  TW_CHECK_AS(Range, !__builtin_add_overflow(a, b, &sum), "{} + {} overflows 64 bits", a, b);
  return sum;
}

inline std::int64_t checkedMultiply(std::int64_t a, std::int64_t b) {
  // wasm has no multiplication that reports overflow, so the common, small case skips the library call.
  if ((static_cast<std::uint64_t>(a) | static_cast<std::uint64_t>(b)) >> 31 == 0) return a * b;
  std::int64_t product = 0;
  TW_CHECK_AS(Range, !__builtin_mul_overflow(a, b, &product), "{} * {} overflows 64 bits", a, b);
  return product;
}

}  // namespace tw
