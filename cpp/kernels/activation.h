#pragma once

#include <cstdint>
#include <limits>

#include "kernels/index.h"

namespace tw::kernels {

/// The float32 functions that have a vector form.
enum class Curve : std::uint8_t { Identity, Exp, Erf, Tanh, Sigmoid, Silu, Gelu, GeluTanh, HardSigmoid, HardSwish };

inline constexpr int kCurveCount = static_cast<int>(Curve::HardSwish) + 1;

/// `input` and `output` may be the same memory.
void applyCurve(Curve curve, const float* input, float* output, Index count);

/// What GEMM and convolution do to each sum before it is stored, in this order. Every part is optional.
struct Epilogue {
  const float* scale = nullptr;     ///< One factor for each output column.
  const float* bias = nullptr;      ///< One term for each output column.
  const float* residual = nullptr;  ///< Laid out like the output.
  float low = -std::numeric_limits<float>::infinity();
  float high = std::numeric_limits<float>::infinity();
  Curve curve = Curve::Identity;

  /// The epilogue of the part of the output that starts at `column`, `offset` elements in.
  Epilogue startingAt(Index column, Index offset) const {
    Epilogue part = *this;
    if (scale) part.scale += column;
    if (bias) part.bias += column;
    if (residual) part.residual += offset;
    return part;
  }
};

}  // namespace tw::kernels
