#include "ops/support/ordering.h"

#include <numeric>

#include "kernels/parallel.h"
#include "kernels/scratch.h"
#include "ops/support/rows.h"

namespace tw {
namespace {

/// An unsigned integer that orders as a value does, so that one sort serves every dtype.
using Key = std::uint64_t;

struct [[gnu::packed, gnu::aligned(4)]] Item {
  Key key;
  Index position;
};

template <typename T>
[[gnu::always_inline]] inline Key keyOf(T value) {
  using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, Key>;
  constexpr Bits kSign = Bits{1} << (8 * sizeof(T) - 1);
  const auto bits = std::bit_cast<Bits>(value);
  if constexpr (std::integral<T>) {
    return bits ^ kSign;
  } else {
    const Bits magnitude = bits & ~kSign;
    if (magnitude > std::bit_cast<Bits>(std::numeric_limits<T>::infinity())) return ~Bits{0};
    const auto isNegative = static_cast<Bits>(static_cast<std::make_signed_t<Bits>>(bits) >> (8 * sizeof(T) - 1));
    return static_cast<Bits>(kSign + ((magnitude ^ isNegative) - isNegative));
  }
}

void insertionSort(Item* items, Index count) {
  for (Index i = 1; i < count; ++i) {
    const Item item = items[i];
    Index slot = i;
    for (; slot > 0 && item.key < items[slot - 1].key; --slot) items[slot] = items[slot - 1];
    items[slot] = item;
  }
}

/// A radix sort, on only the bytes in which keys differ. `spare` has as much room as `items`, and the two may swap.
void sortItems(Item*& items, Item*& spare, Index count) {
  if (count <= 48) return insertionSort(items, count);
  Key varying = 0;
  for (Index i = 1; i < count; ++i) varying |= items[i].key ^ items[0].key;
  for (int shift = 0; shift < 64; shift += 8) {
    if ((varying >> shift & 255) == 0) continue;
    const Item* const from = items;
    Item* const to = spare;
    Index starts[256] = {};
    for (Index i = 0; i < count; ++i) ++starts[from[i].key >> shift & 255];
    std::exclusive_scan(std::begin(starts), std::end(starts), std::begin(starts), Index{0});
    for (Index i = 0; i < count; ++i) to[starts[from[i].key >> shift & 255]++] = from[i];
    std::swap(items, spare);
  }
}

/// Sorts the first `kept` of a row to the front of one half of `memory`, each half of which holds `room` items.
/// Whenever the room runs out, the best so far set a bar that most later elements fail with one comparison.
template <typename T>
const Item* selectFirst(const T* row, Index length, Index kept, Key flip, Item* memory, Index room) {
  Item* items = memory;
  Item* spare = memory + room;
  Index next = 0;
  for (; next < room; ++next) items[next] = {keyOf(row[next]) ^ flip, next};
  sortItems(items, spare, room);
  while (next < length) {
    const Key bar = items[kept - 1].key;
    Index count = kept;
    for (; next < length; ++next) {
      const Key key = keyOf(row[next]) ^ flip;
      if (key >= bar) continue;
      if (count == room) break;
      items[count++] = {key, next};
    }
    sortItems(items, spare, count);
  }
  return items;
}

}  // namespace

std::tuple<Tensor, Tensor> firstInOrder(const Tensor& tensor, Int dim, Int count, bool descending) {
  const Rows rows(tensor, dim);
  const Tensor values = rows.mapped(rows.dtype(), count);
  const Tensor positions = rows.mapped(ScalarType::Long, count);
  visitRealType(tensor.dtype(), [&]<typename T>() {
    if (!values.hasValues()) return;
    const Index length = toIndex(rows.length());
    const Index kept = tensor.dim() == 0 ? 1 : toIndex(count);
    const Index room = toIndex(std::min<Int>(length, 2 * Int{kept} + 8));
    const kernels::Scratch<Item> scratch(kernels::availableThreads(), {2, room});
    kernels::parallelFor(toIndex(rows.count()), 30.0 * length, [&](Index begin, Index end, int thread) {
      for (Index r = begin; r < end; ++r) {
        const T* const row = rows.row<T>(r);
        const Item* const items = selectFirst(row, length, kept, descending ? ~Key{0} : 0, scratch.part(thread), room);
        T* const sorted = values.data<T>() + r * kept;
        Int* const order = positions.data<Int>() + r * kept;
        for (Index i = 0; i < kept; ++i) {
          order[i] = items[i].position;
          sorted[i] = row[items[i].position];
        }
      }
    });
  });
  return {contiguousAs(values, tensor.dtype()), contiguous(positions)};
}

Tensor orderOfRows(const Tensor& matrix) {
  const Rows columns(matrix, 0);
  Tensor order = Tensor::empty({columns.length()}, ScalarType::Long);
  if (!order.hasValues()) return order;
  const Index count = toIndex(order.numel());
  const kernels::Scratch<Item> scratch(2, {count});
  Item* items = scratch.part(0);
  Item* spare = scratch.part(1);
  for (Index i = 0; i < count; ++i) items[i].position = i;
  for (Index column = toIndex(columns.count()) - 1; column >= 0; --column) {
    visitRealType(matrix.dtype(), [&]<typename T>() {
      const T* const values = columns.row<T>(column);
      for (Index i = 0; i < count; ++i) items[i].key = keyOf(values[items[i].position]);
    });
    sortItems(items, spare, count);
  }
  std::transform(items, items + count, order.data<Int>(), [](const Item& item) { return item.position; });
  return order;
}

}  // namespace tw
