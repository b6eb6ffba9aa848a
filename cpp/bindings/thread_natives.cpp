// See js/runtime/threads.ts. The two C exports are for workers, which have no embind.

#include <emscripten/emscripten.h>

#include "bindings/natives.h"
#include "kernels/parallel.h"

extern "C" {
void runWorker(int thread);
void reportWorkerFailure();

EMSCRIPTEN_KEEPALIVE void runWorker(int thread) { tw::kernels::runWorker(thread); }
EMSCRIPTEN_KEEPALIVE void reportWorkerFailure() { tw::kernels::reportWorkerFailure(); }
}

namespace tw::bindings {
namespace {

/// Gives its top. A worker lives as long as the module, so it is never freed.
Int allocateStack() {
  constexpr std::size_t kStackBytes = 256 * std::size_t{1024};
  return addressOf(static_cast<std::byte*>(::operator new(kStackBytes, std::align_val_t{64})) + kStackBytes);
}

}  // namespace

std::span<const Native> threadNatives() {
  static constexpr Native kNatives[] = {
      native("Threads.allocateStack", [] { return allocateStack(); }),
      native("Threads.setCount", [](Int count) { kernels::setThreadCount(static_cast<int>(count)); }),
      native("Threads.count", [] { return kernels::availableThreads(); }),
  };
  return kNatives;
}

}  // namespace tw::bindings
