#pragma once

#include <type_traits>

#include "core/dispatch_key_set.h"

namespace tw {

inline constexpr DispatchKeySet kDefaultIncluded{DispatchKey::BackendSelect, DispatchKey::ADInplaceOrView};
inline constexpr DispatchKeySet kDefaultExcluded{DispatchKey::AutocastCPU};

/// The keys that a thread adds to and removes from every call. The fields hold each set XOR its default, so that
/// zeroed memory means the defaults, and the thread-local instance needs no constructor and no check on access.
struct PODLocalDispatchKeySet {
  std::uint64_t included_;
  std::uint64_t excluded_;

  DispatchKeySet included() const { return DispatchKeySet::from_raw_repr(included_) ^ kDefaultIncluded; }
  DispatchKeySet excluded() const { return DispatchKeySet::from_raw_repr(excluded_) ^ kDefaultExcluded; }
  void set_included(DispatchKeySet keys) { included_ = (keys ^ kDefaultIncluded).raw_repr(); }
  void set_excluded(DispatchKeySet keys) { excluded_ = (keys ^ kDefaultExcluded).raw_repr(); }

  /// The keys of a call whose tensors have `tensorKeys`.
  DispatchKeySet apply(DispatchKeySet tensorKeys) const { return (tensorKeys | included()) - excluded(); }
};

static_assert(std::is_trivially_default_constructible_v<PODLocalDispatchKeySet>);

inline constinit thread_local PODLocalDispatchKeySet localKeys{};

/// Restores the thread's keys when it goes out of scope.
class LocalKeysGuard {
 public:
  LocalKeysGuard() = default;
  ~LocalKeysGuard() { localKeys = saved_; }
  LocalKeysGuard(const LocalKeysGuard&) = delete;
  LocalKeysGuard& operator=(const LocalKeysGuard&) = delete;

 private:
  PODLocalDispatchKeySet saved_ = localKeys;
};

class IncludeDispatchKeyGuard : LocalKeysGuard {
 public:
  explicit IncludeDispatchKeyGuard(DispatchKeySet keys) { localKeys.set_included(localKeys.included() | keys); }
};

class ExcludeDispatchKeyGuard : LocalKeysGuard {
 public:
  explicit ExcludeDispatchKeyGuard(DispatchKeySet keys) { localKeys.set_excluded(localKeys.excluded() | keys); }
};

/// While it lives, new tensors are meta tensors, or are not. This is how one kernel serves both back ends.
class BackendGuard : LocalKeysGuard {
 public:
  explicit BackendGuard(bool meta) {
    const DispatchKeySet withMeta = localKeys.included() | DispatchKey::Meta;
    localKeys.set_included(meta ? withMeta : withMeta ^ DispatchKey::Meta);
  }

  static bool isMeta() { return localKeys.included().has(DispatchKey::Meta); }
};

/// Tensors made in inference mode can never take part in autograd, nor be changed once the mode has ended.
class InferenceMode : LocalKeysGuard {
 public:
  explicit InferenceMode(bool enabled = true) {
    const DispatchKeySet included = localKeys.included();
    const DispatchKeySet excluded = localKeys.excluded();
    localKeys.set_included(enabled ? included - DispatchKey::ADInplaceOrView : included | DispatchKey::ADInplaceOrView);
    localKeys.set_excluded(enabled ? excluded | DispatchKey::AutogradFunctionality
                                   : excluded - DispatchKey::AutogradFunctionality);
  }

  static bool isEnabled() { return !localKeys.included().has(DispatchKey::ADInplaceOrView); }
};

/// While it lives, calls on tensors that require a gradient are recorded, or are not. Inference mode overrides it.
class GradMode : LocalKeysGuard {
 public:
  explicit GradMode(bool enabled) {
    const DispatchKeySet excluded = localKeys.excluded();
    localKeys.set_excluded(enabled && !InferenceMode::isEnabled() ? excluded - DispatchKey::AutogradFunctionality
                                                                  : excluded | DispatchKey::AutogradFunctionality);
  }

  static bool isEnabled() { return !localKeys.excluded().has(DispatchKey::AutogradFunctionality); }
};

}  // namespace tw
