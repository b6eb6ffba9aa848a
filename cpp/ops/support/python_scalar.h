#pragma once

// Arithmetic by Python's rules, for tensors' elements and for the plain numbers in programs.

#include <cmath>

#include "ops/support/shapes.h"

namespace tw {

inline Int checkDivisor(Int divisor) {
  TW_CHECK(divisor != 0, "integer division by zero");
  return divisor;
}

template <typename T>
T pythonRemainder(T a, T b) {
  if constexpr (std::integral<T>) {
    return checkDivisor(b) == -1 ? 0 : floorRemainder(a, b);
  } else {
    const T remainder = std::fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
  }
}

template <typename T>
T pythonQuotient(T a, T b) {
  if constexpr (std::integral<T>) {
    return checkDivisor(b) == -1 ? -a : floorDivide(a, b);
  } else {
    if (b == 0) return a / b;
    // floor(a / b) can be one too large, when the division rounds up to a whole number.
    const T remainder = std::fmod(a, b);
    const T quotient = std::nearbyint((a - remainder) / b) - (remainder != 0 && (remainder < 0) != (b < 0) ? 1 : 0);
    return quotient == 0 ? std::copysign(T(0), a / b) : quotient;
  }
}

/// Wraps on overflow. A negative power is rounded toward zero.
Int integerPower(Int base, Int exponent);

/// Whether applyPython knows a function, by its name in Python's `operator` or `math` module or among torch's `sym_*`.
bool isPythonFunction(std::string_view name);

Scalar applyPython(std::string_view name, ListRef<Scalar> operands);

}  // namespace tw
