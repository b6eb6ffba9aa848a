#include <emscripten/heap.h>
#include <emscripten/stack.h>
#include <malloc.h>

#include <map>

#include "bindings/handles.h"
#include "bindings/host.h"
#include "bindings/natives.h"
#include "core/allocator.h"
#include "core/limits.h"
#include "core/memory_observer.h"
#include "kernels/checksum.h"

namespace tw::bindings {
namespace {

using HeldStorage = Held<Ref<Storage>>;

/// What `torch.memory.allocate` has handed out, by address. An address from JS is trusted only inside one of these.
std::map<Int, Ref<Storage>>& blocks() {
  [[clang::no_destroy]] static std::map<Int, Ref<Storage>> all;
  return all;
}

Ref<Storage> allocateZeroed(Int byteCount) {
  TW_CHECK_AS(Range, byteCount >= 0, "a size cannot be {}", byteCount);
  Ref<Storage> storage = Storage::allocate(byteCount);
  std::ranges::fill(storage->bytes(), std::byte{0});
  return storage;
}

Int allocateBlock(Int byteCount) {
  const Ref<Storage> storage = allocateZeroed(byteCount);
  return blocks().emplace(addressOf(storage->data()), storage).first->first;
}

/// The context of a tensor on a block. It holds the block too, so that freeing that too early does no harm.
struct Loan {
  Ref<Storage> part;
  Int deleter = 0;

  static void end(void* context) {
    const std::unique_ptr<Loan> loan(static_cast<Loan*>(context));
    if (loan->deleter != 0) callHostLater(loan->deleter);
  }
};

Tensor fromBlob(Int address, IntList sizes, std::optional<IntList> strides, ScalarType dtype, Int deleter) {
  const TensorGeometry geometry = strides ? TensorGeometry(sizes, *strides) : TensorGeometry(sizes);
  auto block = blocks().upper_bound(address);
  TW_CHECK_AS(Range, block != blocks().begin(), "{} is not an address from torch.memory.allocate", address);
  --block;
  const Int byteCount = checkedMultiply(geometry.extent(), itemSizeOf(dtype));
  auto* const loan = new Loan{block->second->slice(address - block->first, byteCount)};
  Tensor tensor(makeRef<Storage>(UniqueVoidPtr(loan->part->data(), loan, Loan::end), byteCount), geometry, dtype);
  loan->deleter = deleter;  // Only now: if this call fails, the memory is still the caller's.
  return tensor;
}

Ref<Dict> stats() {
  const MemoryStats& memory = memoryStats();
  const auto heapUsedBytes = static_cast<std::size_t>(mallinfo().uordblks);  // Before the result takes any.
  const bool isLimited = memory.limitBytes != MemoryStats().limitBytes;
  return Dict::create(
      {{"liveHandles", handles.liveCount()},
       {"tensorBytes", memory.liveBytes},
       {"tensorAllocations", memory.liveAllocations},
       {"peakTensorBytes", memory.peakBytes},
       {"limitBytes", isLimited ? IValue(memory.limitBytes) : IValue(std::numeric_limits<double>::infinity())},
       {"heapBytes", emscripten_get_heap_size()},
       {"heapUsedBytes", heapUsedBytes},
       {"stackBytes", emscripten_stack_get_base() - emscripten_stack_get_current()}});
}

Storage& reach(const HeldStorage& storage) {
  if (memoryObserver) memoryObserver->noteAccess(storage.value);
  return *storage.value;
}

}  // namespace

std::span<const Native> memoryNatives() {
  static constexpr Native kNatives[] = {
      native("Memory.stats", [] { return stats(); }),
      native("Memory.setLimit",
             [](std::optional<Int> bytes) { memoryStats().limitBytes = bytes.value_or(MemoryStats().limitBytes); }),
      native("Memory.resetPeak", [] { memoryStats().peakBytes = memoryStats().liveBytes; }),
      native("Memory.formatBytes", [](double bytes) { return byteText(bytes); }),
      native("Memory.allocate", [](Int byteCount) { return allocateBlock(byteCount); }),
      native("Memory.free",
             [](Int address) {
               TW_CHECK_AS(Range, blocks().erase(address) > 0, "{} is not a live address from torch.memory.allocate",
                           address);
             }),
      native("Memory.fromBlob", [](Int address, IntList sizes, std::optional<IntList> strides, ScalarType dtype,
                                   Int deleter) { return fromBlob(address, sizes, strides, dtype, deleter); }),
      native("Memory.crc32",
             [](Int address, Int byteCount, Int previous) {
               return kernels::crc32({pointerAt<const std::byte*>(address), static_cast<std::size_t>(byteCount)},
                                     static_cast<std::uint32_t>(previous));
             }),
      native("Storage.create", [](Int byteCount) { return hold(allocateZeroed(byteCount)); }),
      native("Storage.byteLength", [](const HeldStorage& storage) { return storage.value->byteCount(); }),
      native("Storage.address", [](const HeldStorage& storage) { return addressOf(reach(storage).data()); }),
      native("Storage.noteWrite", [](const HeldStorage& storage) { storage.value->noteWrite(); }),
      native("Storage.slice", [](const HeldStorage& storage, Int offset,
                                 Int byteCount) { return hold(reach(storage).slice(offset, byteCount)); }),
      native("Storage.asTensor",
             [](const HeldStorage& storage, ScalarType dtype) {
               return Tensor(storage.value, TensorGeometry({storage.value->byteCount() / itemSizeOf(dtype)}), dtype);
             }),
  };
  return kNatives;
}

}  // namespace tw::bindings
