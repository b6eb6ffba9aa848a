#pragma once

#include "core/dict.h"

namespace tw {

/// The entries of a zip file that JS has read into the heap: paths below the root folder, and uint8 tensors.
/// An entry that was only measured is a meta tensor, and the tensors made from it are meta tensors too.
class Archive {
 public:
  explicit Archive(Ref<Dict> entries) : entries_(std::move(entries)) {}

  bool has(std::string_view path) const { return entries_->find(path) != nullptr; }

  const Ref<Storage>& storage(std::string_view path) const {
    const IValue* const entry = entries_->find(path);
    TW_CHECK_AS(Format, entry, "the archive lacks the entry '{}'", path);
    return entry->toTensor().storage();
  }

  std::string_view text(std::string_view path) const {
    const std::span<const std::byte> bytes = storage(path)->bytes();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }

  /// Throws unless the data is little-endian.
  void checkByteOrder() const {
    TW_CHECK_AS(NotSupported, !has("byteorder") || text("byteorder") == "little",
                "files saved on a big-endian machine are not supported");
  }

 private:
  Ref<Dict> entries_;
};

}  // namespace tw
