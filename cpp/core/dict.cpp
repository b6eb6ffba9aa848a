#include "core/dict.h"

namespace tw {

Ref<Dict> Dict::create(std::initializer_list<Entry> entries) {
  Ref<Dict> dict = makeRef<Dict>();
  for (const auto& [key, value] : entries) dict->set(key, value);
  return dict;
}

std::size_t Dict::positionOf(const IValue& key) const {
  if (size() <= kMostUnindexed) return std::ranges::find(entries_, key, &Entry::first) - entries_.begin();
  const auto found = positions_.find(key);
  return found == positions_.end() ? size() : found->second;
}

const IValue* Dict::find(const IValue& key) const {
  const std::size_t position = positionOf(key);
  return position < size() ? &entries_[position].second : nullptr;
}

void Dict::set(const IValue& key, IValue value) {
  TW_CHECK_AS(Type, !key.isList() && !key.isDict(), "a {} cannot be a dict's key", key.typeName());
  if (const std::size_t position = positionOf(key); position < size()) {
    entries_[position].second = std::move(value);
    return;
  }
  entries_.emplace_back(key, std::move(value));
  if (size() <= kMostUnindexed) return;
  for (std::size_t i = positions_.size(); i < size(); ++i) positions_.emplace(entries_[i].first, i);
}

void Dict::clear() {
  positions_.clear();
  entries_.clear();
}

bool Dict::operator==(const Dict& other) const {
  return size() == other.size() && std::ranges::all_of(entries_, [&](const Entry& entry) {
           const IValue* value = other.find(entry.first);
           return value && *value == entry.second;
         });
}

}  // namespace tw
