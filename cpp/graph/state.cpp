#include "graph/state.h"

#include "ops/support/copy.h"

namespace tw {
namespace {

bool isSameView(const Tensor& a, const Tensor& b) {
  return a.defined() && a.sharesStorage(b) && a.dtype() == b.dtype() && a.geometry() == b.geometry();
}

Tensor copyOfEntry(const State::Entry& entry) {
  const Tensor value = entry.value().detached();
  return copyOf(value, value.dtype(), MemoryFormat::Contiguous);
}

}  // namespace

Tensor State::add(std::string name, Tensor tensor, bool isParameter) {
  const auto [begin, end] = byStorage_.equal_range(tensor.storage().get());
  const auto twin =
      std::find_if(begin, end, [&](const auto& other) { return isSameView(entries_[other.second].tensor, tensor); });
  const bool isTied = twin != end;
  if (isTied) tensor = entries_[twin->second].tensor;
  byStorage_.emplace(tensor.storage().get(), entries_.size());
  entries_.push_back({std::move(name), isParameter, isTied, tensor, {}});
  return tensor;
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

std::vector<IValue> State::parameters(bool areLive) const {
  std::vector<IValue> found;
  for (const Entry& entry : entries_) {
    if (entry.isParameter && !entry.isTied)
      found.emplace_back(ListRef<IValue>{entry.name, areLive ? entry.value() : copyOfEntry(entry)});
  }
  return found;
}

}  // namespace tw
