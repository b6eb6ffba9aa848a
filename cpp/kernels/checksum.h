#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace tw::kernels {

/// The CRC-32 of zip archives. `previous` is the checksum of the bytes before these.
std::uint32_t crc32(std::span<const std::byte> bytes, std::uint32_t previous = 0);

}  // namespace tw::kernels
