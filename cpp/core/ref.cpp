#include "core/ref.h"

namespace tw {

void RefCounted::destroy() noexcept {
  // A long chain of owners would overflow the stack, so past some depth objects wait in a list, linked through
  // their unused counts, for the outermost call to delete them.
  constexpr int kMaxDepth = 32;
  static thread_local int depth = 0;
  static thread_local RefCounted* waiting = nullptr;

  if (depth == kMaxDepth) {
    count_ = reinterpret_cast<std::uintptr_t>(std::exchange(waiting, this));
    return;
  }
  ++depth;
  delete this;
  while (depth == 1 && waiting) {
    delete std::exchange(waiting, reinterpret_cast<RefCounted*>(waiting->count_));  // NOLINT(performance-no-int-to-ptr)
  }
  --depth;
}

}  // namespace tw
