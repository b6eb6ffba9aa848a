#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <new>

#include "kernels/index.h"

namespace tw::kernels {

/// Uninitialized working memory for one kernel call, with a separate part for each thread.
template <typename T>
class Scratch {
 public:
  /// Each part holds the product of `sizes` elements. Throws std::bad_alloc if that cannot be had.
  Scratch(int parts, std::initializer_list<Index> sizes) {
    double elements = 1;
    for (const Index size : sizes) elements *= static_cast<double>(size);
    if ((elements + kLineElements) * parts * sizeof(T) >= static_cast<double>(PTRDIFF_MAX)) throw std::bad_alloc();
    partSize_ = roundUp(static_cast<Index>(elements), kLineElements);
    data_.reset(static_cast<T*>(::operator new(partSize_ * parts * sizeof(T), kCacheLine)));
  }

  T* part(int thread = 0) const { return data_.get() + thread * partSize_; }

 private:
  static constexpr std::align_val_t kCacheLine{64};
  static constexpr Index kLineElements = static_cast<Index>(kCacheLine) / sizeof(T);

  struct Free {
    void operator()(T* data) const { ::operator delete(data, kCacheLine); }
  };

  Index partSize_;
  std::unique_ptr<T, Free> data_;
};

}  // namespace tw::kernels
