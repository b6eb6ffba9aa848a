#pragma once

// Everything that JS can call besides operators. Natives are boxed like kernels and go through the same one entry
// point, so there is one place that catches exceptions and one that turns values into JS.

#include "dispatch/boxing.h"

namespace tw::bindings {

struct Native {
  std::string_view name;
  std::size_t arity;
  Operator::Kernel call;
};

/// A native from a lambda that captures nothing.
template <typename Lambda>
constexpr Native native(std::string_view name, Lambda /*lambda*/) {
  constexpr std::size_t kArity = []<typename Result, typename... Params>(Result (*)(Params...)) {
    return sizeof...(Params);
  }(+Lambda());
  return {name, kArity, [](const IValue* const* values) { return callUnboxed(+Lambda(), values); }};
}

std::span<const Native> tensorNatives();
std::span<const Native> autogradNatives();
std::span<const Native> memoryNatives();
std::span<const Native> fileNatives();
std::span<const Native> programNatives();
std::span<const Native> traceNatives();
std::span<const Native> scriptNatives();
std::span<const Native> dispatchNatives();
std::span<const Native> hostNatives();
std::span<const Native> threadNatives();
std::span<const Native> pointerNatives();
std::span<const Native> typeMetaNatives();
std::span<const Native> keySetNatives();
std::span<const Native> geometryNatives();
std::span<const Native> tupleNatives();

/// An address as JS sees it: unsigned, also above 2 GB.
inline Int addressOf(const void* pointer) { return static_cast<Int>(reinterpret_cast<std::uintptr_t>(pointer)); }

template <typename Pointer = void*>
Pointer pointerAt(Int address) {
  TW_CHECK_AS(Range, std::in_range<std::uintptr_t>(address), "{} is not an address", address);
  return reinterpret_cast<Pointer>(static_cast<std::uintptr_t>(address));  // NOLINT(performance-no-int-to-ptr)
}

inline std::size_t checkedIndex(Int index, std::size_t size) {
  TW_CHECK_AS(Range, index >= 0 && std::cmp_less(index, size), "index {} is out of range for {} elements", index, size);
  return static_cast<std::size_t>(index);
}

/// Lets JS hold a plain C++ value.
template <typename T>
struct Held final : Object {
  explicit Held(T value) : value(std::move(value)) {}

  std::string_view className() const override { return "native object"; }

  T value;
};

template <typename T>
IValue hold(T value) {
  return makeRef<Held<T>>(std::move(value));
}

}  // namespace tw::bindings

namespace tw {

template <std::derived_from<Object> T>
struct Unboxed<T> {
  explicit Unboxed(const IValue& boxed) : value(check(boxed)) {}

  static T& check(const IValue& boxed) {
    T* const object = boxed.as<T>();
    TW_CHECK_AS(Type, object, "got {} where another kind of object is needed", boxed);
    return *object;
  }

  T& value;
};

}  // namespace tw
