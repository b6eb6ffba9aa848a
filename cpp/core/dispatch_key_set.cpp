#include "core/dispatch_key_set.h"

namespace tw {

std::span<const NamedDispatchKey> allDispatchKeys() {
  using enum DispatchKey;
  static constexpr NamedDispatchKey kKeys[] = {
      {"Undefined", Undefined},
      {"Dense", Dense},
      {"CPU", CPU},
      {"Meta", Meta},
      {"BackendSelect", BackendSelect},
      {"Python", Python},
      {"ADInplaceOrView", ADInplaceOrView},
      {"AutogradFunctionality", AutogradFunctionality},
      {"AutogradCPU", AutogradCPU},
      {"AutogradMeta", AutogradMeta},
      {"Tracer", Tracer},
      {"AutocastCPU", AutocastCPU},
      {"Profiler", Profiler},
  };
  return kKeys;
}

DispatchKey DispatchKeySet::highestPriorityTypeId() const {
  DispatchKey highest = DispatchKey::Undefined;
  for (const NamedDispatchKey& named : allDispatchKeys()) {
    if (has(named.key)) highest = named.key;
  }
  return highest;
}

}  // namespace tw
