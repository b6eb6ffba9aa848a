#include "core/allocator.h"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "core/error.h"

namespace tw {
namespace {

/// The start of each block, which is the deleter's context.
struct Header {
  std::int64_t bytes;
};

void freeBlock(void* context) {
  MemoryStats& stats = memoryStats();
  stats.liveBytes -= static_cast<Header*>(context)->bytes;
  --stats.liveAllocations;
  std::free(context);
}

}  // namespace

MemoryStats& memoryStats() {
  static constinit MemoryStats stats;
  return stats;
}

UniqueVoidPtr allocate(std::int64_t bytes) {
  MemoryStats& stats = memoryStats();
  TW_CHECK_AS(OutOfMemory, bytes <= stats.limitBytes - stats.liveBytes, "cannot allocate {} within the limit of {}",
              byteText(static_cast<double>(bytes)), byteText(static_cast<double>(stats.limitBytes)));

  // A cache line for data that kernels stream through, and one vector for data too small to pay for that.
  const std::size_t alignment = bytes >= 1024 ? 64 : 16;
  const std::uint64_t blockSize = static_cast<std::uint64_t>(bytes) + alignment + sizeof(Header);
  void* const block = blockSize <= SIZE_MAX ? std::malloc(static_cast<std::size_t>(blockSize)) : nullptr;
  TW_CHECK_AS(OutOfMemory, block, "cannot allocate {}", byteText(static_cast<double>(bytes)));

  void* data = std::construct_at(static_cast<Header*>(block), bytes) + 1;
  std::size_t room = alignment;
  std::align(alignment, 0, data, room);
  stats.liveBytes += bytes;
  stats.allocatedBytes += bytes;
  stats.peakBytes = std::max(stats.peakBytes, stats.liveBytes);
  ++stats.liveAllocations;
  return {data, block, freeBlock};
}

}  // namespace tw
