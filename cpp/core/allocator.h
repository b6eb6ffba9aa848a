#pragma once

#include <cstdint>
#include <limits>

#include "core/unique_void_ptr.h"

namespace tw {

struct MemoryStats {
  std::int64_t liveBytes = 0;
  std::int64_t peakBytes = 0;
  std::int64_t liveAllocations = 0;
  std::int64_t allocatedBytes = 0;  ///< The running total, which never falls.
  std::int64_t limitBytes = std::numeric_limits<std::int64_t>::max();
};

/// The accounts of all tensor data that the runtime has allocated.
MemoryStats& memoryStats();

/// Uninitialized, aligned, counted memory. Throws an out-of-memory Error past the limit or the heap's end.
UniqueVoidPtr allocate(std::int64_t bytes);

}  // namespace tw
