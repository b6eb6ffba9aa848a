#include "ops/windows.h"

#include <cmath>
#include <numbers>

#include "kernels/function_ref.h"
#include "ops/arithmetic.h"
#include "ops/bessel.h"
#include "ops/creation.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

using OptionalDtype = std::optional<ScalarType>;

ScalarType windowType(OptionalDtype dtype) {
  const ScalarType type = dtype.value_or(ScalarType::Float);
  TW_CHECK(isFloating(type), "a window needs a floating-point dtype, but got {}", type);
  return type;
}

/// Samples `shape`, which runs from 0 to 1. A periodic window leaves out the end, where the next one would start.
Tensor sampleWindow(Int length, bool isPeriodic, OptionalDtype dtype, FunctionRef<double(double)> shape) {
  const Tensor window = Tensor::empty({length}, ScalarType::Double);
  const auto span = static_cast<double>(isPeriodic ? length : length - 1);
  for (Index i = 0; i < length && window.hasValues(); ++i) window.data<double>()[i] = length == 1 ? 1 : shape(i / span);
  return castTo(window, windowType(dtype));
}

double cosineOfTurns(double turns) { return std::cos(2 * std::numbers::pi * turns); }

}  // namespace

Tensor hann_window(Int length, OptionalDtype dtype) { return hann_window(length, true, dtype); }

Tensor hann_window(Int length, bool isPeriodic, OptionalDtype dtype) {
  return hamming_window(length, isPeriodic, 0.5, 0.5, dtype);
}

Tensor hamming_window(Int length, OptionalDtype dtype) { return hamming_window(length, true, dtype); }

Tensor hamming_window(Int length, bool isPeriodic, OptionalDtype dtype) {
  return hamming_window(length, isPeriodic, 0.54, dtype);
}

Tensor hamming_window(Int length, bool isPeriodic, double alpha, OptionalDtype dtype) {
  return hamming_window(length, isPeriodic, alpha, 0.46, dtype);
}

Tensor hamming_window(Int length, bool isPeriodic, double alpha, double beta, OptionalDtype dtype) {
  return sampleWindow(length, isPeriodic, dtype, [&](double x) { return alpha - beta * cosineOfTurns(x); });
}

Tensor blackman_window(Int length, OptionalDtype dtype) { return blackman_window(length, true, dtype); }

Tensor blackman_window(Int length, bool isPeriodic, OptionalDtype dtype) {
  return sampleWindow(length, isPeriodic, dtype,
                      [](double x) { return 0.42 - 0.5 * cosineOfTurns(x) + 0.08 * cosineOfTurns(2 * x); });
}

Tensor bartlett_window(Int length, OptionalDtype dtype) { return bartlett_window(length, true, dtype); }

Tensor bartlett_window(Int length, bool isPeriodic, OptionalDtype dtype) {
  return sampleWindow(length, isPeriodic, dtype, [](double x) { return 1 - std::abs(2 * x - 1); });
}

Tensor kaiser_window(Int length, OptionalDtype dtype) { return kaiser_window(length, true, dtype); }

Tensor kaiser_window(Int length, bool isPeriodic, OptionalDtype dtype) {
  return kaiser_window(length, isPeriodic, 12, dtype);
}

Tensor kaiser_window(Int length, bool isPeriodic, double beta, OptionalDtype dtype) {
  const Tensor arc =
      sampleWindow(length, isPeriodic, ScalarType::Double, [](double x) { return 2 * std::sqrt(x * (1 - x)); });
  const Tensor peak = ops::scalar_tensor(beta, ScalarType::Double);
  return castTo(ops::div(ops::i0(ops::mul(arc, peak)), ops::i0(peak)), windowType(dtype));
}

}  // namespace tw::impl
