#pragma once

#include "kernels/function_ref.h"
#include "kernels/index.h"

namespace tw::kernels {

inline constexpr int kMaxThreads = 16;

/// How many threads a parallelFor started here would use: one inside another's body.
int availableThreads();

/// Covers the items below `count` with calls of `body(begin, end, thread)`, in any order. `thread` is below
/// availableThreads() and picks scratch memory. `itemCost` is about the number of multiply-adds in one item.
/// The body neither throws nor allocates.
void parallelFor(Index count, double itemCost, FunctionRef<void(Index, Index, int)> body);

/// Counts the calling thread. The others need not be running yet: until they are, it does their share.
void setThreadCount(int count);

/// The life of each other thread, numbered from 1. It never returns.
[[noreturn]] void runWorker(int thread);

/// Tells the calling thread not to wait for a worker that has trapped.
void reportWorkerFailure();

}  // namespace tw::kernels
