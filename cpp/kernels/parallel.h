#pragma once

#include "kernels/function_ref.h"
#include "kernels/index.h"

namespace tw::kernels {

/// How many threads a parallelFor started here would use.
int availableThreads();

/// Covers the items below `count` with calls of `body(begin, end, thread)`, in any order. `thread` is below
/// availableThreads() and picks scratch memory. `itemCost` is about the number of multiply-adds in one item.
/// The body neither throws nor allocates.
void parallelFor(Index count, double itemCost, FunctionRef<void(Index, Index, int)> body);

}  // namespace tw::kernels
