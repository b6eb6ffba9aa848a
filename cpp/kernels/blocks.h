#pragma once

#include <algorithm>

#include "kernels/parallel.h"

namespace tw::kernels {

/// Items in blocks of equal size, for a kernel that prepares a block and then works through it in parts. Threads take
/// whole blocks where there are enough, or too few parts. Otherwise they share each block.
struct Blocks {
  Blocks(Index items, Index mostInBlock, Index parts)
      : items(items),
        threads(items > mostInBlock * (availableThreads() - 1) || parts < availableThreads() ? availableThreads() : 1),
        size(divideUp(items, roundUp(divideUp(items, mostInBlock), threads))) {}

  /// Calls `body(first, count, thread)` for each. A parallelFor in it is shared only if `thread` is always zero, so the
  /// larger of the two threads' numbers is the one that runs.
  void forEach(FunctionRef<void(Index, Index, int)> body) const {
    const auto some = [&](Index begin, Index end, int thread) {
      for (Index first = begin * size; first < end * size; first += size)
        body(first, std::min(size, items - first), thread);
    };
    constexpr double kWorthSharing = 1e9;
    threads == 1 ? some(0, divideUp(items, size), 0) : parallelFor(divideUp(items, size), kWorthSharing, some);
  }

  Index items;
  int threads;  ///< How many blocks may be at work at once.
  Index size;
};

}  // namespace tw::kernels
