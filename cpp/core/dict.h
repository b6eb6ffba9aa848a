#pragma once

#include <unordered_map>

#include "core/ivalue.h"

namespace tw {

/// A map that keeps the order of insertion, like Python's.
class Dict final : public RefCounted {
 public:
  using Entry = std::pair<IValue, IValue>;

  static Ref<Dict> create(std::initializer_list<Entry> entries = {});

  std::span<const Entry> entries() const { return entries_; }
  std::size_t size() const { return entries_.size(); }

  /// Null if the key is missing.
  const IValue* find(const IValue& key) const;
  void set(const IValue& key, IValue value);
  void clear();

  bool operator==(const Dict& other) const;

 private:
  /// Up to this many entries, a search is faster than a hash table is to build.
  static constexpr std::size_t kMostUnindexed = 8;

  std::size_t positionOf(const IValue& key) const;

  struct Hash {
    std::size_t operator()(const IValue& key) const { return std::hash<std::uint64_t>()(key.hash()); }
  };

  std::vector<Entry> entries_;
  std::unordered_map<IValue, std::size_t, Hash> positions_;
};

}  // namespace tw
