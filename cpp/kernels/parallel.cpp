#include "kernels/parallel.h"

namespace tw::kernels {

int availableThreads() { return 1; }

void parallelFor(Index count, double /*itemCost*/, FunctionRef<void(Index, Index, int)> body) {
  if (count > 0) body(0, count, 0);
}

}  // namespace tw::kernels
