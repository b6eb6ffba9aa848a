#include "bindings/handles.h"

namespace tw::bindings {

int HandleTable::add(IValue value) {
  if (firstFree_ == 0) {
    slots_.push_back(std::move(value));
    return static_cast<int>(slots_.size()) - 1;
  }
  const int handle = firstFree_;
  firstFree_ = static_cast<int>(std::exchange(slots_[handle], std::move(value)).toInt());
  --freeCount_;
  return handle;
}

const IValue& HandleTable::at(int handle) const {
  TW_CHECK(handle > 0 && handle < std::ssize(slots_), "{} is not a handle", handle);
  return slots_[handle];
}

void HandleTable::release(int handle) noexcept {
  const IValue released = std::exchange(slots_[handle], std::exchange(firstFree_, handle));
  ++freeCount_;
}

}  // namespace tw::bindings
