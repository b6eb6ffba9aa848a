#pragma once

// Pointwise operators whose time goes into one function of each element. They share one loop in double precision,
// which calls the function through a pointer, so each adds only that function to the binary.

#include "ops/support/pointwise.h"

namespace tw {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kEpsilon = std::numeric_limits<double>::epsilon();

/// In all three, integers and bool give float32. `floats` is a vector kernel, where there is one.
Tensor mapReal(Out out, const Tensor& input, double (*function)(double));
Tensor mapReal(Out out, const Tensor& a, const Tensor& b, double (*function)(double, double));
Tensor mapRealOrComplex(Out out, const Tensor& input, double (*real)(double), Complex (*complex)(const Complex&),
                        void (*floats)(const float*, float*, Index) = nullptr);

/// log(1 + z), accurate near zero.
Complex logOnePlus(const Complex& z);

/// log(exp(a) + exp(b)), without overflow.
double logAddExp(double a, double b);
Complex logAddExp(const Complex& a, const Complex& b);

}  // namespace tw
