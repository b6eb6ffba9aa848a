#include "bindings/cells.h"
#include "bindings/host.h"

namespace tw::bindings {
namespace {

using Local = Cells<PODLocalDispatchKeySet>;

// A set crosses as its 64 bits, in a signed integer.
DispatchKeySet setOf(Int bits) { return DispatchKeySet::from_raw_repr(static_cast<std::uint64_t>(bits)); }

Ref<Dict> namedKeys() {
  Ref<Dict> keys = Dict::create();
  for (const auto& [name, key] : allDispatchKeys()) keys->set(name, DispatchKeySet(key).raw_repr());
  return keys;
}

template <typename Guard>
constexpr Native guardedBy(std::string_view name) {
  return native(name, [](Int keys, Int body) {
    const Guard guard(setOf(keys));
    callHost(body);
  });
}

}  // namespace

std::span<const Native> keySetNatives() {
  static constexpr Native kNatives[] = {
      native("DispatchKeySet.keys", [] { return namedKeys(); }),
      native("DispatchKeySet.of", [](const Tensor& tensor) { return tensor.keys().raw_repr(); }),
      native("DispatchKeySet.union", [](Int a, Int b) { return (setOf(a) | setOf(b)).raw_repr(); }),
      native("DispatchKeySet.intersection", [](Int a, Int b) { return (setOf(a) & setOf(b)).raw_repr(); }),
      native("DispatchKeySet.difference", [](Int a, Int b) { return (setOf(a) - setOf(b)).raw_repr(); }),
      native("DispatchKeySet.symmetricDifference", [](Int a, Int b) { return (setOf(a) ^ setOf(b)).raw_repr(); }),
      native("DispatchKeySet.hasAll", [](Int a, Int b) { return setOf(a).has_all(setOf(b)); }),
      native("DispatchKeySet.hasAny", [](Int a, Int b) { return setOf(a).has_any(setOf(b)); }),
      native("DispatchKeySet.highest",
             [](Int bits) {
               return std::ranges::find(allDispatchKeys(), setOf(bits).highestPriorityTypeId(), &NamedDispatchKey::key)
                   ->name;
             }),
      guardedBy<IncludeDispatchKeyGuard>("DispatchKeySet.include"),
      guardedBy<ExcludeDispatchKeyGuard>("DispatchKeySet.exclude"),
      createCells<PODLocalDispatchKeySet>("PODLocalDispatchKeySet.create"),
      subarrayOfCells<PODLocalDispatchKeySet>("PODLocalDispatchKeySet.subarray"),
      native("PODLocalDispatchKeySet.local", [] { return makeRef<Local>(std::span(&localKeys, 1), Ref<Storage>()); }),
      native("PODLocalDispatchKeySet.included_", [](const Local& self) { return self.first().included_; }),
      native("PODLocalDispatchKeySet.excluded_", [](const Local& self) { return self.first().excluded_; }),
      native("PODLocalDispatchKeySet.setIncluded_",
             [](const Local& self, Int bits) { self.first().included_ = setOf(bits).raw_repr(); }),
      native("PODLocalDispatchKeySet.setExcluded_",
             [](const Local& self, Int bits) { self.first().excluded_ = setOf(bits).raw_repr(); }),
      native("PODLocalDispatchKeySet.included", [](const Local& self) { return self.first().included().raw_repr(); }),
      native("PODLocalDispatchKeySet.excluded", [](const Local& self) { return self.first().excluded().raw_repr(); }),
      native("PODLocalDispatchKeySet.setIncluded",
             [](const Local& self, Int bits) { self.first().set_included(setOf(bits)); }),
      native("PODLocalDispatchKeySet.setExcluded",
             [](const Local& self, Int bits) { self.first().set_excluded(setOf(bits)); }),
      native("PODLocalDispatchKeySet.apply",
             [](const Local& self, Int bits) { return self.first().apply(setOf(bits)).raw_repr(); }),
  };
  return kNatives;
}

}  // namespace tw::bindings
