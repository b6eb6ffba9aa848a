#pragma once

#include "core/ivalue.h"

namespace tw::bindings {

/// The values that JS holds, by number. Numbers start at 1 and are reused: JS forgets one when it releases it.
class HandleTable {
 public:
  int add(IValue value);
  const IValue& at(int handle) const;
  void release(int handle) noexcept;
  std::size_t liveCount() const { return slots_.size() - 1 - freeCount_; }

 private:
  std::vector<IValue> slots_{1};  ///< A free slot holds the number of the next free one.
  int firstFree_ = 0;
  std::size_t freeCount_ = 0;
};

[[clang::no_destroy]] inline HandleTable handles;

}  // namespace tw::bindings
