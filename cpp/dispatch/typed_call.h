#pragma once

// What the generated C++ API is made of. A call skips boxing unless some dispatch key has work to do.

#include "dispatch/boxing.h"

namespace tw {

template <typename T>
DispatchKeySet keysOf(const T& argument) {
  DispatchKeySet keys;
  if constexpr (std::same_as<T, Tensor>) {
    if (argument.defined()) keys = argument.keys();
  } else if constexpr (std::same_as<T, TensorList>) {
    for (const Tensor& tensor : argument) keys = keys | keysOf(tensor);
  }
  return keys;
}

template <typename Result>
Result unboxResult(const IValue& result) {
  if constexpr (std::same_as<Result, std::vector<Tensor>>) {
    const Unboxed<TensorList> list(result);
    return {list.value.begin(), list.value.end()};
  } else if constexpr (requires { sizeof(std::tuple_size<Result>); }) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return Result(unboxResult<std::tuple_element_t<I, Result>>(result.toSequence()[I])...);
    }(std::make_index_sequence<std::tuple_size_v<Result>>{});
  } else if constexpr (!std::is_void_v<Result>) {
    return Unboxed<Result>{result}.value;
  }
}

template <typename Result, typename... Params>
[[gnu::noinline]] Result callBoxed(const Operator& op, Params... arguments) {
  return unboxResult<Result>(callOperatorWithKernelValues(op, {IValue(arguments)...}));
}

template <typename Result, typename... Params>
[[gnu::noinline]] Result callTyped(const Operator& op, Result (*kernel)(Params...), Params... arguments) {
  if (goesStraightToKernel((DispatchKeySet() | ... | keysOf(arguments)))) return kernel(arguments...);
  return callBoxed<Result, Params...>(op, arguments...);
}

template <typename Result, typename... Params>
[[gnu::noinline]] Result callPointwise(const Operator& op, Result (*kernel)(Out, Params...), Params... arguments) {
  if (goesStraightToKernel((DispatchKeySet() | ... | keysOf(arguments)))) return kernel({}, arguments...);
  return callBoxed<Result, Params...>(op, arguments...);
}

}  // namespace tw
