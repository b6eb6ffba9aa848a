#include "kernels/activation.h"

#include "kernels/vector_math.h"

namespace tw::kernels {
namespace {

template <Floats (*Function)(Floats)>
void map(const float* input, float* output, Index count) {
  // Two vectors at a time share the loads of the function's constants.
  Index i = 0;
  for (; i + 2 * kLanes <= count; i += 2 * kLanes) {
    const Floats results[] = {Function(load(input + i)), Function(load(input + i + kLanes))};
    unroll<2>([&](int j) { store(output + i + j * kLanes, results[j]); });
  }
#pragma clang loop unroll(disable)
  for (; i < count; i += kLanes) storeFirst(output + i, Function(loadFirst(input + i, count - i)), count - i);
}

TW_INLINE Floats identity(Floats x) { return x; }

TW_INLINE Floats sigmoid(Floats x) { return splat<1>() / inverseSigmoid(x); }

TW_INLINE Floats silu(Floats x) { return x / inverseSigmoid(x); }

TW_INLINE Floats gelu(Floats x) { return x * splat<0.5>() * (erf(x * splat<std::numbers::sqrt2 / 2>()) + splat<1>()); }

/// (1 + tanh(y)) / 2 is sigmoid(2 y).
TW_INLINE Floats geluTanh(Floats x) {
  constexpr float kSlope = 2 * std::numbers::sqrt2_v<float> * std::numbers::inv_sqrtpi_v<float>;
  return x / inverseSigmoid(x * polynomial<kSlope * 0.044715F, kSlope>(x * x));
}

TW_INLINE Floats hardSigmoid(Floats x) { return clamp(x + splat<3>(), splat<0>(), splat<6>()) * splat<1.0 / 6>(); }

TW_INLINE Floats hardSwish(Floats x) { return x * hardSigmoid(x); }

}  // namespace

void applyCurve(Curve curve, const float* input, float* output, Index count) {
  switch (curve) {
    case Curve::Identity: return input == output ? void() : map<identity>(input, output, count);
    case Curve::Exp: return map<exp>(input, output, count);
    case Curve::Erf: return map<erf>(input, output, count);
    case Curve::Tanh: return map<tanh>(input, output, count);
    case Curve::Sigmoid: return map<sigmoid>(input, output, count);
    case Curve::Silu: return map<silu>(input, output, count);
    case Curve::Gelu: return map<gelu>(input, output, count);
    case Curve::GeluTanh: return map<geluTanh>(input, output, count);
    case Curve::HardSigmoid: return map<hardSigmoid>(input, output, count);
    case Curve::HardSwish: return map<hardSwish>(input, output, count);
  }
}

}  // namespace tw::kernels
