#pragma once

// wasm has no prefetch, so memory is brought into the cache by reading it. Misses that are met at once overlap.

#include <cstdint>
#include <span>

namespace tw::kernels {

inline constexpr std::size_t kCacheLineBytes = 64;

inline void touch(const std::byte& byte) {
  static_cast<void>(static_cast<const volatile std::byte&>(byte) == std::byte{});
}

inline void fetch(std::span<const std::byte> bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += kCacheLineBytes) touch(bytes[at]);
}

/// The processor's prefetcher stops at each page, and takes a few lines to start again.
inline void startFetching(std::span<const std::byte> bytes) {
  constexpr std::size_t kPage = 4096;
  constexpr std::size_t kStartingLines = 4;
  const std::size_t firstPage = -reinterpret_cast<std::uintptr_t>(bytes.data()) % kPage;
  for (std::size_t line = 0; line < kStartingLines; ++line) {
    for (std::size_t at = firstPage + line * kCacheLineBytes; at < bytes.size(); at += kPage) touch(bytes[at]);
  }
}

}  // namespace tw::kernels
