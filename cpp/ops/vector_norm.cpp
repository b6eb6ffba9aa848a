#include "ops/vector_norm.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/elementary.h"
#include "ops/reduction.h"
#include "ops/support/slab.h"

namespace tw::impl {
namespace {

/// Of a tensor of a wide type.
Tensor wideNorm(const Tensor& values, double order, IntList dims, bool keepdim) {
  if (order == 2 && values.dtype() == ScalarType::Float)
    return ops::sqrt(FloatSlab(values, dims, keepdim).fold(kernels::Fold::SumOfSquares));
  if (order == 0) return ops::sum(ops::ne(values, 0), dims, keepdim);
  const Tensor magnitudes = ops::abs(values);
  if (std::isinf(order)) return order > 0 ? ops::amax(magnitudes, dims, keepdim) : ops::amin(magnitudes, dims, keepdim);
  if (order == 1) return ops::sum(magnitudes, dims, keepdim);
  return ops::pow(ops::sum(ops::pow(magnitudes, order), dims, keepdim), 1 / order);
}

}  // namespace

Tensor linalg_vector_norm(const Tensor& self, const Scalar& order, OptionalDims dims, bool keepdim,
                          std::optional<ScalarType> dtype) {
  const ScalarType type = dtype.value_or(self.dtype());
  TW_CHECK(!isIntegral(self.dtype()), "expected a floating-point or complex tensor, but got {}", self);
  TW_CHECK(categoryOf(type) == categoryOf(self.dtype()) && promoteTypes(type, self.dtype()) == type,
           "the norm of {} cannot be computed in {}", self.dtype(), type);
  TW_CHECK(order.category() != Category::Complex, "the order must be real");
  if (order.toDouble() < 0) checkReducible(self, dims);
  return castTo(wideNorm(castTo(self, wideTypeOf(type)), order.toDouble(), dims.value_or(IntList()), keepdim),
                realTypeOf(type));
}

Tensor norm(const Tensor& self, const std::optional<Scalar>& p, IntList dims, bool keepdim) {
  return norm(self, p, dims, keepdim, self.dtype());
}

Tensor norm(const Tensor& self, const std::optional<Scalar>& p, IntList dims, bool keepdim, ScalarType dtype) {
  return ops::linalg_vector_norm(self, p.value_or(2), dims, keepdim, dtype);
}

Tensor norm(const Tensor& self, const Scalar& p) { return ops::linalg_vector_norm(self, p); }

Tensor norm(const Tensor& self, const std::optional<Scalar>& p, ScalarType dtype) {
  return norm(self, p, {}, false, dtype);
}

Tensor dist(const Tensor& self, const Tensor& other, const Scalar& p) {
  return ops::linalg_vector_norm(ops::sub(self, other), p);
}

Tensor renorm(const Tensor& self, const Scalar& p, Int dim, const Scalar& maxNorm) {
  checkDimRange(TensorArg(self, "self", 0), 2, kMaxDimensions);
  TW_CHECK(p.toDouble() > 0, "'p' must be positive, but got {}", p.toDouble());
  TW_CHECK(maxNorm.category() != Category::Complex && maxNorm.toDouble() >= 0,
           "'maxnorm' must be real and not negative");
  Shape others;
  for (Int other = 0; other < self.dim(); ++other) {
    if (other != wrapDim(dim, self.dim())) others.push_back(other);
  }
  const Tensor norms = ops::linalg_vector_norm(self, p, IntList(others), true, wideTypeOf(self.dtype()));
  const Tensor factors = ops::div(Tensor::wrap(maxNorm), ops::add(norms, 1e-7));
  return castTo(ops::mul(self, ops::where(ops::gt(norms, maxNorm), factors, 1)), self.dtype());
}

}  // namespace tw::impl
