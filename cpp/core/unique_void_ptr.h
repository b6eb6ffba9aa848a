#pragma once

#include <utility>

namespace tw {

using DeleterFnPtr = void (*)(void*);

inline void deleteNothing(void* /*context*/) {}

/// Points at data, and owns a context that keeps the data alive. The two differ whenever the data is part of
/// something larger: an aligned allocation, a loaded file, or memory that JS lends.
class UniqueVoidPtr {
 public:
  UniqueVoidPtr() = default;
  explicit UniqueVoidPtr(void* data) : data_(data) {}
  /// The deleter is called once with the context, whatever `data` is, unless the context is null.
  UniqueVoidPtr(void* data, void* context, DeleterFnPtr deleter)
      : data_(data), context_(context), deleter_(deleter ? deleter : deleteNothing) {}

  UniqueVoidPtr(UniqueVoidPtr&& other) noexcept
      : data_(other.data_), context_(other.release_context()), deleter_(other.deleter_) {
    other.data_ = nullptr;
  }
  UniqueVoidPtr& operator=(UniqueVoidPtr&& other) noexcept {
    UniqueVoidPtr taken(std::move(other));
    std::swap(data_, taken.data_);
    std::swap(context_, taken.context_);
    std::swap(deleter_, taken.deleter_);
    return *this;
  }
  ~UniqueVoidPtr() { clear(); }

  void* get() const { return data_; }
  void* operator->() const { return data_; }
  void* get_context() const { return context_; }
  DeleterFnPtr get_deleter() const { return deleter_; }
  explicit operator bool() const { return data_ || context_; }

  /// Hands the context to the caller. The data pointer stays.
  void* release_context() { return std::exchange(context_, nullptr); }

  [[nodiscard]] bool compare_exchange_deleter(DeleterFnPtr expected, DeleterFnPtr replacement) {
    if (deleter_ != expected) return false;
    deleter_ = replacement ? replacement : deleteNothing;
    return true;
  }

  void clear() {
    data_ = nullptr;
    if (void* context = release_context()) deleter_(context);
  }

 private:
  void* data_ = nullptr;
  void* context_ = nullptr;
  DeleterFnPtr deleter_ = deleteNothing;
};

}  // namespace tw
