#pragma once

#include "core/dict.h"

namespace tw {

/// The entries of a file that JS has read into the heap: paths below the root folder, and uint8 tensors.
/// An entry that was only measured is a meta tensor, and the tensors made from it are meta tensors too.
class Archive {
 public:
  explicit Archive(Ref<Dict> entries, std::string prefix = "")
      : entries_(std::move(entries)), prefix_(std::move(prefix)) {}

  /// The archive that was stored at `path`, and whose entries JS has listed below it.
  Archive nested(std::string_view path) const { return Archive(entries_, format("{}{}/", prefix_, path)); }

  bool has(std::string_view path) const { return find(path) != nullptr; }

  /// Of the outermost archive.
  std::vector<std::string> paths() const {
    std::vector<std::string> all;
    for (const auto& entry : entries_->entries()) all.push_back(entry.first.toString());
    return all;
  }

  const Ref<Storage>& storage(std::string_view path) const {
    const IValue* const entry = find(path);
    TW_CHECK_AS(Format, entry, "the archive lacks the entry '{}{:.200}'", prefix_, path);
    return entry->toTensor().storage();
  }

  std::string_view text(std::string_view path) const { return textOf(*storage(path)); }

  static std::string_view textOf(const Storage& storage) {
    return {reinterpret_cast<const char*>(storage.data()), storage.bytes().size()};
  }

  /// Throws unless the data is little-endian.
  void checkByteOrder() const { checkByteOrder(!has("byteorder") || text("byteorder") == "little"); }

  static void checkByteOrder(bool isLittleEndian) {
    TW_CHECK_AS(NotSupported, isLittleEndian,
                "the file is from a big-endian machine: load and save it with PyTorch on a little-endian one");
  }

 private:
  const IValue* find(std::string_view path) const { return entries_->find(prefix_ + std::string(path)); }

  Ref<Dict> entries_;
  std::string prefix_;
};

}  // namespace tw
