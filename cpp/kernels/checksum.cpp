#include "kernels/checksum.h"

#include <array>

#include "kernels/simd.h"

namespace tw::kernels {
namespace {

constexpr int kStep = 16;

/// Entry [n][b] is the remainder of byte b followed by n zero bytes. Built at run time, to keep it out of the download.
using Tables = std::array<std::array<std::uint32_t, 256>, kStep>;

Tables makeTables() {
  constexpr std::uint32_t kPolynomial = 0xEDB88320;
  Tables tables;
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    std::uint32_t remainder = byte;
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) remainder = (remainder >> 1) ^ ((remainder & 1) * kPolynomial);
      table[byte] = remainder;
    }
  }
  return tables;
}

}  // namespace

std::uint32_t crc32(std::span<const std::byte> bytes, std::uint32_t previous) {
  static const Tables tables = makeTables();
  std::uint32_t remainder = ~previous;
  for (; bytes.size() >= kStep; bytes = bytes.subspan(kStep)) {
    const std::uint32_t carried = std::exchange(remainder, 0);
    unroll<kStep>([&](int i) {
      const auto carriedByte = static_cast<std::uint8_t>(i < 4 ? carried >> (8 * i) : 0);
      remainder ^= tables[kStep - 1 - i][static_cast<std::uint8_t>(bytes[i]) ^ carriedByte];
    });
  }
  for (const std::byte byte : bytes)
    remainder = (remainder >> 8) ^ tables[0][(remainder ^ static_cast<std::uint8_t>(byte)) & 0xFF];
  return ~remainder;
}

}  // namespace tw::kernels
