#pragma once

#include "core/storage.h"

namespace tw {

/// Hears of what happens to tensors' memory other than in operators, which a tracer would otherwise miss.
class MemoryObserver {
 public:
  virtual ~MemoryObserver() = default;
  /// The caller has made this storage, and fills it with values of its own.
  virtual void noteCreation(const Ref<Storage>& storage) = 0;
  /// It must not throw.
  virtual void noteAccess(const Ref<Storage>& storage) = 0;
};

/// Null while an operator runs, so worker threads never call it.
inline constinit MemoryObserver* memoryObserver = nullptr;

}  // namespace tw
