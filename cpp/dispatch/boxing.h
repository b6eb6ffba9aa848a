#pragma once

// Between IValues and C++ functions with ordinary parameters. The code is compiled once for each signature, however
// many operators share it.

#include <tuple>

#include "dispatch/dispatcher.h"

namespace tw {

/// The first parameter of a pointwise kernel: the tensor to write into, or null for a new one.
struct Out {
  const Tensor* tensor = nullptr;
};

/// Holds an IValue as a `T` for the length of a call.
template <typename T>
struct Unboxed;

template <typename T, auto Read>
struct UnboxedBy {
  explicit UnboxedBy(const IValue& value) : value((value.*Read)()) {}

  T value;
};

#define TW_UNBOXED_BY(Type, Held, read)                   \
  template <>                                             \
  struct Unboxed<Type> : UnboxedBy<Held, &IValue::read> { \
    using UnboxedBy::UnboxedBy;                           \
  }
TW_UNBOXED_BY(bool, bool, toBool);
TW_UNBOXED_BY(Int, Int, toInt);
TW_UNBOXED_BY(double, double, toDouble);
TW_UNBOXED_BY(Scalar, Scalar, toScalar);
TW_UNBOXED_BY(ScalarType, ScalarType, toDtype);
TW_UNBOXED_BY(MemoryFormat, MemoryFormat, toMemoryFormat);
TW_UNBOXED_BY(std::string_view, std::string_view, toString);
TW_UNBOXED_BY(ListRef<IValue>, std::span<const IValue>, toSequence);
TW_UNBOXED_BY(Ref<Dict>, Ref<Dict>, toDict);
#undef TW_UNBOXED_BY

template <>
struct Unboxed<IValue> {
  const IValue& value;
};

template <>
struct Unboxed<Out> {
  explicit Unboxed(const IValue& target) : value{target.isNone() ? nullptr : &target.toTensor()} {}

  Out value;
};

/// None gives an undefined tensor, and a number a wrapped one.
template <>
struct Unboxed<Tensor> {
  explicit Unboxed(const IValue& boxed);

  Tensor value;
};

/// A single element counts as a list of one, so that one kernel can serve `int dim` and `int[] dim`.
template <typename T>
struct Unboxed<ListRef<T>> {
  [[gnu::noinline]] explicit Unboxed(const IValue& boxed) {
    for (const IValue& element : boxed.isSequence() ? boxed.toSequence() : std::span(&boxed, 1)) {
      value.push_back(Unboxed<T>(element).value);
    }
  }

  SmallVector<T, 6> value;
};

template <typename T>
struct Unboxed<std::optional<T>> {
  explicit Unboxed(const IValue& boxed) {
    if (!boxed.isNone()) value = held.emplace(boxed).value;
  }

  std::optional<Unboxed<T>> held;
  std::optional<T> value;
};

template <typename T>
IValue box(T&& value) {
  return IValue(std::forward<T>(value));
}

template <typename... Elements>
IValue box(std::tuple<Elements...> values) {
  return std::apply([](Elements&... elements) { return Tuple::create(TupleElements{IValue(std::move(elements))...}); },
                    values);
}

template <typename Result, typename... Params>
[[gnu::noinline]] IValue callUnboxed(Result (*function)(Params...), [[maybe_unused]] const IValue* const* values) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    if constexpr (std::is_void_v<Result>) {
      function(Unboxed<std::remove_cvref_t<Params>>{*values[I]}.value...);
      return IValue();
    } else {
      return box(function(Unboxed<std::remove_cvref_t<Params>>{*values[I]}.value...));
    }
  }(std::index_sequence_for<Params...>{});
}

/// An Operator::Kernel.
template <typename Signature, Signature* Function>
IValue boxedKernel(const IValue* const* values) {
  return callUnboxed(Function, values);
}

/// Calls an operator's kernel with the arguments that it takes. A pointwise kernel writes into `out` unless that is
/// None.
IValue callKernel(const Operator& op, std::span<const IValue> arguments, const IValue& out = {});

/// Like callOperator, given only the values that the kernel takes.
IValue callOperatorWithKernelValues(const Operator& op, std::initializer_list<IValue> values);

}  // namespace tw
