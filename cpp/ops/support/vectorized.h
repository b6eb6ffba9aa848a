#pragma once

#include "ops/support/pointwise.h"

namespace tw {

/// Like pointwise, with `kernel(const float* inputs..., float* output, Index count)` as the float32 loop.
template <unsigned Takes, typename Kernel, typename Functor, std::same_as<Tensor>... Tensors>
Tensor pointwiseVectorized(Out out, Kernel kernel, Functor functor, const Tensors&... inputs) {
  struct Both : Functor {
    Kernel kernel;
  };
  static constexpr PointwiseLoops kLoops = []<std::size_t... I>(std::index_sequence<I...>) {
    PointwiseLoops loops = loopsOf<Takes | kInDouble, Both, sizeof...(I)>();
    loops.float32 = {[](const void* both, std::byte* output, const std::byte* const* values, Index count) {
                       static_cast<const Both*>(both)->kernel(reinterpret_cast<const float*>(values[I])...,
                                                              reinterpret_cast<float*>(output), count);
                     },
                     ScalarType::Float};
    return loops;
  }(std::index_sequence_for<Tensors...>{});
  const Both both{functor, kernel};
  return runPointwise(out, {&inputs...}, ScalarType::Undefined, kLoops, &both);
}

}  // namespace tw
