#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace tw {

/// Each key is its bits in a set, and they are PyTorch's. The low 16 say which back end; the others which
/// functionality, with the highest running first. CPU, for example, is the Dense functionality on the CPU back end.
enum class DispatchKey : std::uint64_t {
  Undefined = 0,
  Dense = 1ULL << 16,
  CPU = Dense | 1ULL << 0,
  Meta = Dense | 1ULL << 15,
  BackendSelect = 1ULL << 26,          ///< Picks the back end of an operator that takes no tensor.
  Python = 1ULL << 28,                 ///< A dispatch mode, which here is written in JS.
  ADInplaceOrView = 1ULL << 34,        ///< Guards writes. Inference tensors lack it.
  AutogradFunctionality = 1ULL << 36,  ///< Only tensors that require a gradient have it.
  AutogradCPU = AutogradFunctionality | 1ULL << 0,
  AutogradMeta = AutogradFunctionality | 1ULL << 15,
  Tracer = 1ULL << 38,
  AutocastCPU = 1ULL << 39,
  Profiler = 1ULL << 62,  ///< PyTorch has no such key, and leaves this bit unused.
};

struct NamedDispatchKey {
  std::string_view name;
  DispatchKey key;
};

/// Lowest priority first.
std::span<const NamedDispatchKey> allDispatchKeys();

class DispatchKeySet {
 public:
  constexpr DispatchKeySet() = default;
  constexpr DispatchKeySet(DispatchKey key) : bits_(static_cast<std::uint64_t>(key)) {}
  constexpr DispatchKeySet(std::initializer_list<DispatchKey> keys) {
    for (const DispatchKey key : keys) bits_ |= static_cast<std::uint64_t>(key);
  }

  static constexpr DispatchKeySet from_raw_repr(std::uint64_t bits) {
    DispatchKeySet keys;
    keys.bits_ = bits;
    return keys;
  }

  constexpr std::uint64_t raw_repr() const { return bits_; }
  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool has(DispatchKey key) const { return has_all(key); }
  constexpr bool has_all(DispatchKeySet other) const { return (bits_ & other.bits_) == other.bits_; }
  constexpr bool has_any(DispatchKeySet other) const { return (bits_ & other.bits_) != 0; }

  constexpr DispatchKeySet operator|(DispatchKeySet other) const { return from_raw_repr(bits_ | other.bits_); }
  constexpr DispatchKeySet operator&(DispatchKeySet other) const { return from_raw_repr(bits_ & other.bits_); }
  constexpr DispatchKeySet operator^(DispatchKeySet other) const { return from_raw_repr(bits_ ^ other.bits_); }
  /// Removes functionalities only: without AutogradCPU a tensor is still on the CPU.
  constexpr DispatchKeySet operator-(DispatchKeySet other) const {
    return from_raw_repr(bits_ & (kBackendBits | ~other.bits_));
  }
  constexpr bool operator==(const DispatchKeySet&) const = default;

  /// The named key that would run first.
  DispatchKey highestPriorityTypeId() const;

 private:
  static constexpr std::uint64_t kBackendBits = 0xFFFF;

  std::uint64_t bits_ = 0;
};

}  // namespace tw
