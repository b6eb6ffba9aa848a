#include "kernels/activation.h"

#include "kernels/vector_math.h"

namespace tw::kernels {
namespace {

template <Floats (*Function)(Floats)>
void map(const float* input, float* output, Index count) {
  forEachVector(count,
                [&](Index i, Index lanes) { storeFirst(output + i, Function(loadFirst(input + i, lanes)), lanes); });
}

TW_INLINE Floats identity(Floats x) { return x; }

TW_INLINE Floats silu(Floats x) { return x * sigmoid(x); }

TW_INLINE Floats gelu(Floats x) { return x * 0.5F * (erf(x * (std::numbers::sqrt2_v<float> / 2)) + 1.0F); }

TW_INLINE Floats geluTanh(Floats x) {
  constexpr float kSlope = std::numbers::sqrt2_v<float> * std::numbers::inv_sqrtpi_v<float>;
  return x * 0.5F * (tanh(x * polynomial(x * x, kSlope * 0.044715F, kSlope)) + 1.0F);
}

TW_INLINE Floats hardSigmoid(Floats x) { return clamp(x + 3.0F, splat(0), splat(6)) * (1.0F / 6); }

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
