#include "kernels/checksum.h"

#include <array>
#include <cstring>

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

std::uint32_t divideByTables(std::span<const std::byte> bytes, std::uint32_t remainder) {
  static const Tables tables = makeTables();
  for (; bytes.size() >= kStep; bytes = bytes.subspan(kStep)) {
    const std::uint32_t carried = std::exchange(remainder, 0);
    unroll<kStep>([&](int i) {
      const auto carriedByte = static_cast<std::uint8_t>(i < 4 ? carried >> (8 * i) : 0);
      remainder ^= tables[kStep - 1 - i][static_cast<std::uint8_t>(bytes[i]) ^ carriedByte];
    });
  }
  for (const std::byte byte : bytes)
    remainder = (remainder >> 8) ^ tables[0][(remainder ^ static_cast<std::uint8_t>(byte)) & 0xFF];
  return remainder;
}

using Word = std::uint32_t __attribute__((vector_size(16)));

constexpr std::size_t kDegree = 300;

/// The polynomial divides x^300 + x^155 + x^117 + x^89 + 1, and so also that in x^128. A word of 128 bits can thus be
/// dropped if it is added to four later ones, which takes no table, until only the last 300 are left.
std::uint32_t divideByFolding(const std::byte* bytes, std::size_t wordCount, std::uint32_t remainder) {
  constexpr std::size_t kRingSize = 512;
  std::array<Word, kRingSize> dropped{};
  dropped[kRingSize - kDegree] = Word{remainder};
  const auto wordAt = [&](std::size_t i) {
    Word word;
    std::memcpy(&word, bytes + i * sizeof word, sizeof word);
    const auto back = [&](std::size_t power) { return dropped[(i - (kDegree - power)) % kRingSize]; };
    return word ^ back(155) ^ back(117) ^ back(89) ^ back(0);
  };
  std::size_t i = 0;
  for (; i < wordCount - kDegree; ++i) dropped[i % kRingSize] = wordAt(i);
  std::array<Word, kDegree> left;
  for (Word& word : left) {
    word = wordAt(i);
    dropped[i++ % kRingSize] = Word{};
  }
  return divideByTables(std::as_bytes(std::span(left)), 0);
}

}  // namespace

std::uint32_t crc32(std::span<const std::byte> bytes, std::uint32_t previous) {
  const std::size_t wordCount = bytes.size() / sizeof(Word);
  if (wordCount < 2 * kDegree) return ~divideByTables(bytes, ~previous);
  return ~divideByTables(bytes.subspan(wordCount * sizeof(Word)), divideByFolding(bytes.data(), wordCount, ~previous));
}

}  // namespace tw::kernels
