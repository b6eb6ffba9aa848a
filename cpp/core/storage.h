#pragma once

#include <cstddef>
#include <span>

#include "core/ref.h"
#include "core/unique_void_ptr.h"

namespace tw {

/// The bytes behind a tensor and all its views. A meta storage has a size and no bytes.
class Storage final : public RefCounted {
 public:
  Storage(UniqueVoidPtr data, std::int64_t byteCount, bool isMeta = false)
      : data_(std::move(data)), byteCount_(byteCount), isMeta_(isMeta) {}

  static Ref<Storage> allocate(std::int64_t byteCount);
  static Ref<Storage> meta(std::int64_t byteCount);

  /// Part of this storage, with no copy. It keeps the whole alive.
  Ref<Storage> slice(std::int64_t offset, std::int64_t byteCount);

  std::int64_t byteCount() const { return byteCount_; }
  bool isMeta() const { return isMeta_; }

  /// Counts writes, so that autograd can tell whether a tensor that it saved has changed.
  std::uint32_t version() const { return version_; }
  void noteWrite() { ++version_; }

  /// Throws for a meta storage, so that no kernel can read through a null pointer.
  std::byte* data() const {
    if (isMeta_) failWithoutData();
    return static_cast<std::byte*>(data_.get());
  }

  std::span<std::byte> bytes() const { return {data(), static_cast<std::size_t>(byteCount_)}; }

 private:
  [[noreturn]] static void failWithoutData();

  UniqueVoidPtr data_;
  std::int64_t byteCount_;
  std::uint32_t version_ = 0;
  bool isMeta_;
};

}  // namespace tw
