#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace tw {

/// A vector that allocates only past `Inline` elements. Shapes and argument lists are made for every call.
template <typename T, std::size_t Inline>
class SmallVector {
 public:
  using value_type = T;  // NOLINT(readability-identifier-naming)

  SmallVector() {}  // NOLINT(modernize-use-equals-default): a defaulted one would zero the inline storage.
  explicit SmallVector(std::size_t count, const T& value = T()) { resize(count, value); }
  SmallVector(std::span<const T> values) { append(values); }
  SmallVector(const std::vector<T>& values) { append(values); }
  SmallVector(std::initializer_list<T> values) { append({values.begin(), values.size()}); }
  SmallVector(const SmallVector& other) { append(other); }
  SmallVector(SmallVector&& other) noexcept { take(other); }
  ~SmallVector() { reset(); }

  SmallVector& operator=(SmallVector other) noexcept {
    reset();
    take(other);
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool isInline() const { return capacity_ == Inline; }

  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  const T* begin() const { return data_; }
  T* end() { return data_ + size_; }
  const T* end() const { return data_ + size_; }
  T& operator[](std::size_t index) { return data_[index]; }
  const T& operator[](std::size_t index) const { return data_[index]; }
  T& back() { return data_[size_ - 1]; }
  const T& back() const { return data_[size_ - 1]; }

  void reserve(std::size_t capacity) {
    if (capacity > capacity_) grow(std::max(capacity, 2 * capacity_));
  }

  /// By value, so that an element of this vector may be passed.
  void push_back(T value) {
    reserve(size_ + 1);
    std::construct_at(data_ + size_++, std::move(value));
  }

  void pop_back() { std::destroy_at(data_ + --size_); }

  /// Adds `make(0)` to `make(count - 1)`. Unlike a loop of push_back, it reads this vector's fields once.
  template <typename Make>
  void appendEach(std::size_t count, Make make) {
    const std::size_t first = size_;
    reserve(first + count);
    T* const to = data_ + first;
    for (std::size_t i = 0; i < count; size_ = first + ++i) std::construct_at(to + i, make(i));
  }

  /// `values` must lie outside this vector.
  void append(std::span<const T> values) {
    appendEach(values.size(), [values](std::size_t i) -> const T& { return values[i]; });
  }

  void resize(std::size_t count, const T& value = T()) {
    reserve(count);
    while (size_ < count) std::construct_at(data_ + size_++, value);
    while (size_ > count) pop_back();
  }

  void insertAt(std::size_t index, T value) {
    push_back(std::move(value));
    for (std::size_t i = size_ - 1; i > index; --i) std::swap(data_[i], data_[i - 1]);
  }

  void eraseAt(std::size_t index) {
    for (std::size_t i = index + 1; i < size_; ++i) data_[i - 1] = std::move(data_[i]);
    pop_back();
  }

  friend bool operator==(const SmallVector& a, const SmallVector& b) { return std::ranges::equal(a, b); }

 private:
  T* inlineData() { return reinterpret_cast<T*>(inline_); }

  [[gnu::noinline]] void grow(std::size_t capacity) {
    T* const larger = std::allocator<T>().allocate(capacity);
    const std::size_t size = size_;
    std::uninitialized_move_n(data_, size, larger);
    reset();
    data_ = larger;
    size_ = size;
    capacity_ = capacity;
  }

  void reset() noexcept {
    std::destroy_n(data_, size_);
    if (!isInline()) std::allocator<T>().deallocate(data_, capacity_);
    data_ = inlineData();
    size_ = 0;
    capacity_ = Inline;
  }

  void take(SmallVector& other) noexcept {
    if (other.isInline()) {
      size_ = std::exchange(other.size_, 0);
      T* to = inlineData();
      for (T& value : std::span(other.inlineData(), size_)) {
        std::construct_at(to++, std::move(value));
        std::destroy_at(&value);
      }
    } else {
      data_ = std::exchange(other.data_, other.inlineData());
      size_ = std::exchange(other.size_, 0);
      capacity_ = std::exchange(other.capacity_, Inline);
    }
  }

  T* data_ = inlineData();
  std::size_t size_ = 0;
  std::size_t capacity_ = Inline;
  alignas(T) std::byte inline_[Inline * sizeof(T)];  // NOLINT(bugprone-sizeof-expression): T may be a pointer.
};

/// A borrowed list. Unlike std::span it can be written as `{a, b}`, which lives until the end of the call.
template <typename T>
class ListRef : public std::span<const T> {
 public:
  using std::span<const T>::span;
  ListRef(std::span<const T> values) : std::span<const T>(values) {}
  ListRef(std::initializer_list<T> values) : std::span<const T>(values.begin(), values.size()) {}
};

using IntList = ListRef<std::int64_t>;
using Shape = SmallVector<std::int64_t, 6>;

inline bool operator==(IntList a, IntList b) { return std::ranges::equal(a, b); }

}  // namespace tw
