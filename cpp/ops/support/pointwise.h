#pragma once

// Elementwise operators as one generic lambda each. Broadcasting, promotion, strides and narrow dtypes are handled
// once, in pointwise.cpp, so an operator compiles to no more than one plain loop for each wide type.

#include "dispatch/boxing.h"
#include "kernels/activation.h"
#include "ops/support/copy.h"
#include "ops/support/vector_loop.h"

namespace tw {

/// The dtypes that an operator takes, as a set of flags.
enum Domain : std::uint8_t {
  kBool = 1 << static_cast<int>(Category::Bool),
  kInteger = 1 << static_cast<int>(Category::Integer),
  kFloating = 1 << static_cast<int>(Category::Floating),
  kComplex = 1 << static_cast<int>(Category::Complex),
  kIntegersAsFloats = 1 << 4,  ///< Integers and bool are computed and returned as float32.
  kInDouble = 1 << 5,          ///< No float32 loop: for functions that are rare or need the precision.

  kIntegral = kBool | kInteger,
  kReal = kIntegral | kFloating,
  kRealNumeric = kInteger | kFloating,
  kNumeric = kRealNumeric | kComplex,
  kAnyDtype = kReal | kComplex,
  kRealMath = kFloating | kIntegersAsFloats,
  kMath = kRealMath | kComplex,
};

/// An operator's loops over contiguous elements, by wide type.
struct PointwiseLoops {
  using Function = void (*)(const void* functor, std::byte* output, const std::byte* const* inputs, Index count);

  struct Loop {
    Function function = nullptr;
    ScalarType result = ScalarType::Undefined;
  };

  unsigned domain;
  Loop int64;
  Loop float32;
  Loop float64;
  Loop complex128;
};

/// `common` is the dtype that the inputs are converted to, or Undefined to promote them.
Tensor runPointwise(Out out, ListRef<const Tensor*> inputs, ScalarType common, const PointwiseLoops& loops,
                    const void* functor);

template <typename Functor, typename T, std::size_t... I>
constexpr PointwiseLoops::Loop loopOf(std::index_sequence<I...> /*inputs*/) {
  using Returned = std::remove_cvref_t<std::invoke_result_t<const Functor&, decltype(void(I), T())...>>;
  using Result =
      std::conditional_t<std::same_as<Returned, bool> || (ComplexNumber<T> != ComplexNumber<Returned>), Returned, T>;
  return {[](const void* erased, std::byte* output, const std::byte* const* inputs, Index count) {
            const Functor functor = *static_cast<const Functor*>(erased);
            const T* const values[] = {reinterpret_cast<const T*>(inputs[I])...};
            auto* const results = reinterpret_cast<Result*>(output);
            if constexpr (std::same_as<T, float>) {
              vectorLoop(count, [&](std::size_t i) {
                [[clang::always_inline]] results[i] = static_cast<Result>(functor(values[I][i]...));
              });
            } else {
              for (Index i = 0; i < count; ++i) results[i] = static_cast<Result>(functor(values[I][i]...));
            }
          },
          kScalarTypeOf<Result>};
}

template <unsigned Takes, typename Functor, std::size_t Arity>
constexpr PointwiseLoops loopsOf() {
  constexpr auto kInputs = std::make_index_sequence<Arity>{};
  PointwiseLoops loops{Takes};
  if constexpr ((Takes & kIntegral) != 0) loops.int64 = loopOf<Functor, Int>(kInputs);
  if constexpr ((Takes & kFloating) != 0) loops.float64 = loopOf<Functor, double>(kInputs);
  if constexpr ((Takes & (kFloating | kInDouble)) == kFloating) loops.float32 = loopOf<Functor, float>(kInputs);
  if constexpr ((Takes & kComplex) != 0) loops.complex128 = loopOf<Functor, Complex>(kInputs);
  return loops;
}

/// Like pointwise, with the inputs converted to `common` and not promoted.
template <unsigned Takes, typename Functor, std::same_as<Tensor>... Tensors>
Tensor pointwiseAs(Out out, ScalarType common, Functor functor, const Tensors&... inputs) {
  static constexpr PointwiseLoops kLoops = loopsOf<Takes, Functor, sizeof...(inputs)>();
  return runPointwise(out, {&inputs...}, common, kLoops, &functor);
}

/// Maps `functor` over up to four inputs, whose elements it gets as Int, float, double or Complex. The result has
/// their common dtype, unless the functor returns a bool, or a double for a Complex, or a Complex for a real number.
/// Only on Int elements may the functor throw.
template <unsigned Takes, typename Functor, std::same_as<Tensor>... Tensors>
Tensor pointwise(Out out, Functor functor, const Tensors&... inputs) {
  return pointwiseAs<Takes>(out, ScalarType::Undefined, functor, inputs...);
}

/// Like pointwise, for a function whose float32 loop is a vector kernel.
template <unsigned Takes, kernels::Curve Curve, typename Functor>
Tensor pointwiseCurve(Out out, Functor functor, const Tensor& input) {
  static constexpr PointwiseLoops kLoops = [] {
    PointwiseLoops loops = loopsOf<Takes | kInDouble, Functor, 1>();
    loops.float32 = {[](const void*, std::byte* output, const std::byte* const* inputs, Index count) {
                       kernels::applyCurve(Curve, reinterpret_cast<const float*>(inputs[0]),
                                           reinterpret_cast<float*>(output), count);
                     },
                     ScalarType::Float};
    return loops;
  }();
  return runPointwise(out, {&input}, ScalarType::Undefined, kLoops, &functor);
}

/// A number that a functor can read in any wide type at no cost inside its loop.
class Constant {
 public:
  Constant(const Scalar& value)
      : values_(value.to<Int>(), value.to<float>(), value.to<double>(), value.to<Complex>()) {}

  /// In the type of `element`.
  template <typename T>
  T like(T /*element*/) const {
    return std::get<T>(values_);
  }

 private:
  std::tuple<Int, float, double, Complex> values_;
};

template <typename T>
bool isNan(T value) {
  return value != value;  // NOLINT(misc-redundant-expression)
}

}  // namespace tw
