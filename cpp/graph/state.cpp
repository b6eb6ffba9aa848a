#include "graph/state.h"

#include "ops/support/copy.h"

namespace tw {
namespace {

bool isSameView(const Tensor& a, const Tensor& b) {
  return a.defined() && a.sharesStorage(b) && a.dtype() == b.dtype() && a.geometry() == b.geometry();
}

Tensor copyOfEntry(const State::Entry& entry) {
  const Tensor value = entry.value();
  return copyOf(value, value.dtype(), MemoryFormat::Contiguous);
}

}  // namespace

void State::add(std::string name, Tensor tensor, bool isParameter) {
  const auto [begin, end] = byStorage_.equal_range(tensor.storage().get());
  const bool isTied =
      std::any_of(begin, end, [&](const auto& other) { return isSameView(entries_[other.second].tensor, tensor); });
  byStorage_.emplace(tensor.storage().get(), entries_.size());
  entries_.push_back({std::move(name), isParameter, isTied, std::move(tensor), {}});
}

void State::release(const Tensor& original, const std::function<Tensor()>& rebuild) {
  for (auto [found, end] = byStorage_.equal_range(original.storage().get()); found != end; ++found) {
    Entry& entry = entries_[found->second];
    if (!isSameView(entry.tensor, original)) continue;
    entry.tensor = {};
    entry.rebuild = rebuild;
  }
}

Ref<Dict> State::snapshot() const {
  Ref<Dict> copies = Dict::create();
  for (const Entry& entry : entries_) copies->set(entry.name, copyOfEntry(entry));
  return copies;
}

std::vector<Tensor> State::parameters() const {
  std::vector<Tensor> copies;
  for (const Entry& entry : entries_) {
    if (entry.isParameter && !entry.isTied) copies.push_back(copyOfEntry(entry));
  }
  return copies;
}

}  // namespace tw
