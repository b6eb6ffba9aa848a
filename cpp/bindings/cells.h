#pragma once

#include "bindings/natives.h"
#include "core/allocator.h"
#include "core/limits.h"

namespace tw::bindings {

/// Some neighbouring `T`s that JS holds: a native array, or one object, which is an array of one.
template <typename T>
class Cells final : public Object {
 public:
  /// `owner` keeps the cells alive. It is null for cells that live for ever.
  Cells(std::span<T> cells, Ref<Storage> owner) : cells_(cells), owner_(std::move(owner)) {}

  /// Default-constructed, and counted as tensor memory so that the limit applies.
  static Ref<Cells> create(Int count) {
    TW_CHECK_AS(Range, count >= 0, "a length cannot be {}", count);
    const Int byteCount = checkedMultiply(count, sizeof(T));
    auto block = std::make_unique<Block>(allocate(byteCount), static_cast<std::size_t>(count));
    const std::span<T> cells = block->cells;
    UniqueVoidPtr owned(cells.data(), block.release(), [](void* context) { delete static_cast<Block*>(context); });
    return makeRef<Cells>(cells, makeRef<Storage>(std::move(owned), byteCount));
  }

  Ref<Cells> subarray(Int begin, Int end) const {
    TW_CHECK_AS(Range, begin >= 0 && begin <= end && end <= std::ssize(cells_),
                "{} to {} is out of range for {} elements", begin, end, cells_.size());
    return makeRef<Cells>(cells_.subspan(begin, end - begin), owner_);
  }

  T& first() const { return cells_[checkedIndex(0, cells_.size())]; }

  std::string_view className() const override { return "native object"; }

 private:
  struct Block {
    Block(UniqueVoidPtr memory, std::size_t count)
        : memory(std::move(memory)), cells(static_cast<T*>(this->memory.get()), count) {
      std::uninitialized_value_construct(cells.begin(), cells.end());
    }
    ~Block() { std::destroy(cells.begin(), cells.end()); }
    Block(const Block&) = delete;
    Block& operator=(const Block&) = delete;

    UniqueVoidPtr memory;
    std::span<T> cells;
  };

  std::span<T> cells_;
  Ref<Storage> owner_;
};

template <typename T>
constexpr Native createCells(std::string_view name) {
  return native(name, [](Int count) { return Cells<T>::create(count); });
}

template <typename T>
constexpr Native subarrayOfCells(std::string_view name) {
  return native(name, [](const Cells<T>& cells, Int begin, Int end) { return cells.subarray(begin, end); });
}

}  // namespace tw::bindings
