#pragma once

#include <concepts>
#include <cstdint>
#include <utility>

namespace tw {

/// The base of everything shared. The count is not atomic: worker threads see only raw pointers to data.
class RefCounted {
 public:
  RefCounted() = default;
  RefCounted(const RefCounted&) = delete;
  RefCounted& operator=(const RefCounted&) = delete;
  virtual ~RefCounted() = default;

  std::uintptr_t useCount() const { return count_; }
  void retain() { ++count_; }
  void release() {
    if (--count_ == 0) destroy();
  }

 private:
  void destroy() noexcept;

  std::uintptr_t count_ = 0;
};

/// An owning pointer that is one word wide, so that an IValue can hold it.
template <typename T>
class Ref {
 public:
  Ref() = default;
  explicit Ref(T* target) : target_(target) {
    if (target_) target_->retain();
  }
  Ref(const Ref& other) : Ref(other.target_) {}
  Ref(Ref&& other) noexcept : target_(std::exchange(other.target_, nullptr)) {}
  template <std::derived_from<T> Derived>
  Ref(const Ref<Derived>& other) : Ref(other.get()) {}
  ~Ref() {
    if (target_) target_->release();
  }

  Ref& operator=(Ref other) noexcept {
    std::swap(target_, other.target_);
    return *this;
  }

  T* get() const { return target_; }
  T* operator->() const { return target_; }
  T& operator*() const { return *target_; }
  explicit operator bool() const { return target_ != nullptr; }
  bool operator==(const Ref&) const = default;

 private:
  T* target_ = nullptr;
};

template <typename T, typename... Args>
Ref<T> makeRef(Args&&... arguments) {
  return Ref<T>(new T(std::forward<Args>(arguments)...));
}

}  // namespace tw
