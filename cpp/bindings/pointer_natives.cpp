#include <map>

#include "bindings/cells.h"

namespace tw::bindings {
namespace {

/// A deleter is a real function pointer, which JS has added to the module's table. Zero is the one that does nothing.
DeleterFnPtr deleterAt(Int slot) { return slot == 0 ? deleteNothing : pointerAt<DeleterFnPtr>(slot); }

Int slotOf(DeleterFnPtr deleter) {
  return deleter == deleteNothing ? 0 : addressOf(reinterpret_cast<const void*>(deleter));
}

/// Shared by the pointers that use a slot of the table, so that JS can give the slot back once none does.
class SlotUse final : public RefCounted {
 public:
  explicit SlotUse(Int slot) : slot_(slot) { bySlot()[slot] = this; }
  ~SlotUse() override { unused().insert(unused().end(), bySlot().extract(slot_)); }

  static Ref<SlotUse> of(Int slot) { return bySlot().contains(slot) ? Ref(bySlot()[slot]) : makeRef<SlotUse>(slot); }

  static std::vector<Int> takeUnused() {
    std::vector<Int> slots;
    for (const auto& [slot, use] : std::exchange(unused(), {})) {
      if (!bySlot().contains(slot)) slots.push_back(slot);
    }
    return slots;
  }

 private:
  using Slots = std::map<Int, SlotUse*>;

  static Slots& bySlot() {
    [[clang::no_destroy]] static Slots slots;
    return slots;
  }
  static Slots& unused() {
    [[clang::no_destroy]] static Slots slots;
    return slots;
  }

  Int slot_;
};

struct Tracked {
  void track() { use = SlotUse::of(slotOf(pointer.get_deleter())); }

  Ref<SlotUse> use;
  UniqueVoidPtr pointer;
};

using Cell = Cells<Tracked>;

void reset(Tracked& self, Int data, Int context, Int deleter) {
  const Ref<SlotUse> use = SlotUse::of(deleter);
  self.pointer = UniqueVoidPtr(pointerAt(data), pointerAt(context), deleterAt(deleter));
  self.track();
}

void moveFrom(Tracked& self, Tracked& other) {
  self.pointer = std::move(other.pointer);
  self.track();
}

bool compareExchangeDeleter(Tracked& self, Int expected, Int replacement) {
  const Ref<SlotUse> uses[] = {SlotUse::of(expected), SlotUse::of(replacement)};
  const bool hasExchanged = self.pointer.compare_exchange_deleter(deleterAt(expected), deleterAt(replacement));
  self.track();
  return hasExchanged;
}

}  // namespace

std::span<const Native> pointerNatives() {
  static constexpr Native kNatives[] = {
      createCells<Tracked>("UniqueVoidPtr.create"),
      subarrayOfCells<Tracked>("UniqueVoidPtr.subarray"),
      native("UniqueVoidPtr.reset",
             [](const Cell& self, Int data, Int context, Int deleter) { reset(self.first(), data, context, deleter); }),
      native("UniqueVoidPtr.moveFrom",
             [](const Cell& self, const Cell& other) { moveFrom(self.first(), other.first()); }),
      native("UniqueVoidPtr.get", [](const Cell& self) { return addressOf(self.first().pointer.get()); }),
      native("UniqueVoidPtr.getContext",
             [](const Cell& self) { return addressOf(self.first().pointer.get_context()); }),
      native("UniqueVoidPtr.releaseContext",
             [](const Cell& self) { return addressOf(self.first().pointer.release_context()); }),
      native("UniqueVoidPtr.getDeleter", [](const Cell& self) { return slotOf(self.first().pointer.get_deleter()); }),
      native("UniqueVoidPtr.compareExchangeDeleter",
             [](const Cell& self, Int expected, Int replacement) {
               return compareExchangeDeleter(self.first(), expected, replacement);
             }),
      native("UniqueVoidPtr.clear", [](const Cell& self) { self.first().pointer.clear(); }),
      native("UniqueVoidPtr.toBoolean", [](const Cell& self) { return static_cast<bool>(self.first().pointer); }),
      native("UniqueVoidPtr.takeUnusedDeleters", [] { return SlotUse::takeUnused(); }),
  };
  return kNatives;
}

}  // namespace tw::bindings
