#include "ops/matrix_norms.h"

#include <cmath>

#include "kernels/function_ref.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/creation.h"
#include "ops/indexing.h"
#include "ops/lu.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"
#include "ops/spectra.h"
#include "ops/support/matrices.h"
#include "ops/support/rows.h"
#include "ops/vector_norm.h"

namespace tw::impl {
namespace {

using namespace linalg;

/// Checks a norm's arguments, and gives the matrices in `dtype` with their two dimensions last.
Tensor matricesAlong(const Tensor& self, IntList dims, std::optional<ScalarType> dtype) {
  checkDimRange(TensorArg(self, "self", 1), 2, kMaxDimensions);
  TW_CHECK(dims.size() == 2, "a matrix norm needs two dimensions, but got {}", dims);
  const ScalarType own = self.dtype();
  const ScalarType wanted = dtype.value_or(own);
  TW_CHECK(!isIntegral(own), "expected a floating-point or complex dtype, but got {}", own);
  TW_CHECK(isComplex(own) == isComplex(wanted) && promoteTypes(own, wanted) == wanted,
           "'dtype' must be {} or a wider type of its kind, but got {}", own, wanted);
  return castTo(ops::movedim(self, dims, IntList{-2, -1}), wanted);
}

Tensor shapedLikeReduction(const Tensor& norms, const Tensor& self, IntList dims, bool keepdim) {
  return ops::reshape(norms, reducedSizes(self.sizes(), dimSet(dims, self.dim()), keepdim));
}

/// Where `dims` is left out, the input must be one matrix.
Shape matrixDims(const Tensor& self, std::optional<IntList> dims) {
  if (!dims) checkDim(TensorArg(self, "self", 1), 2);
  return dims ? Shape(*dims) : Shape{0, 1};
}

/// A singular matrix has an infinite condition number.
Tensor conditionBy(const Tensor& self, FunctionRef<Tensor(const Tensor&)> normOf) {
  checkSquare({self, "self", 1});
  const Tensor matrices = precise(self);
  const auto [inverse, info] = ops::linalg_inv_ex(matrices);
  const Tensor isSingular = ops::ne(info, Scalar(0));
  const Tensor finite = ops::where(ops::view(isSingular, matrixSizes(info.sizes(), 1, 1)), matrices, inverse);
  const Tensor product = ops::mul(normOf(matrices), normOf(finite));
  return castTo(ops::masked_fill(product, isSingular, Scalar(INFINITY)), realTypeOf(self.dtype()));
}

}  // namespace

Tensor linalg_matrix_norm(const Tensor& self, const Scalar& order, IntList dims, bool keepdim,
                          std::optional<ScalarType> dtype) {
  const Tensor matrices = matricesAlong(self, dims, dtype);
  const double degree = std::abs(order.toDouble());
  TW_CHECK(order.category() != Category::Complex && (degree == 1 || degree == 2 || std::isinf(degree)),
           "the order of a matrix norm must be 1, 2, infinity or the negative of one, but got {}", order.toDouble());
  const Tensor candidates = degree == 2 ? ops::linalg_svdvals(matrices)
                                        : ops::linalg_vector_norm(matrices, 1, IntList{degree == 1 ? -2 : -1});
  const auto extreme = [&] {
    if (order.toDouble() < 0) return ops::amin(candidates, {-1});
    return candidates.size(-1) == 0 ? ops::sum(candidates, IntList{-1}) : ops::amax(candidates, {-1});
  };
  return shapedLikeReduction(extreme(), self, dims, keepdim);
}

Tensor named_matrix_norm(const Tensor& self, std::string_view order, IntList dims, bool keepdim,
                         std::optional<ScalarType> dtype) {
  const Tensor matrices = matricesAlong(self, dims, dtype);
  TW_CHECK(order == "fro" || order == "nuc", "the name of a matrix norm must be 'fro' or 'nuc', but got '{}'", order);
  const Tensor norms = order == "fro" ? ops::linalg_vector_norm(matrices, 2, IntList{-2, -1})
                                      : ops::sum(ops::linalg_svdvals(matrices), IntList{-1});
  return shapedLikeReduction(norms, self, dims, keepdim);
}

Tensor linalg_norm(const Tensor& self, const std::optional<Scalar>& order, std::optional<IntList> dims, bool keepdim,
                   std::optional<ScalarType> dtype) {
  const Int count = dims ? std::ssize(*dims) : self.dim();
  TW_CHECK(count == 1 || count == 2 || (!dims && !order), "expected one or two dimensions to reduce, but got {}",
           count);
  if (order && count == 2) return ops::linalg_matrix_norm(self, *order, matrixDims(self, dims), keepdim, dtype);
  return ops::linalg_vector_norm(self, order.value_or(2), dims, keepdim, dtype);
}

Tensor named_norm(const Tensor& self, std::string_view order, std::optional<IntList> dims, bool keepdim,
                  std::optional<ScalarType> dtype) {
  return ops::linalg_matrix_norm(self, order, matrixDims(self, dims), keepdim, dtype);
}

Tensor frobenius_norm(const Tensor& self, IntList dims, bool keepdim) {
  TW_CHECK(dims.size() <= 2, "expected at most two dimensions, but got {}", dims);
  return ops::linalg_vector_norm(self, 2, dims, keepdim);
}

Tensor nuclear_norm(const Tensor& self, IntList dims, bool keepdim) {
  return named_norm(self, "nuc", dims, keepdim, {});
}

Tensor whole_nuclear_norm(const Tensor& self, bool keepdim) { return nuclear_norm(self, {-2, -1}, keepdim); }

Tensor linalg_cond(const Tensor& self, const std::optional<Scalar>& givenOrder) {
  checkMatrices({self, "self", 1});
  const Scalar order = givenOrder.value_or(2);
  if (self.numel() == 0) return ops::zeros(batchOf(self), realTypeOf(self.dtype()));
  if (!order.equals(2) && !order.equals(-2)) {
    return conditionBy(self, [&](const Tensor& matrices) { return ops::linalg_matrix_norm(matrices, order); });
  }
  const Tensor values = ops::linalg_svdvals(self);
  const Int numerator = order.equals(2) ? 0 : -1;
  return ops::div(ops::select(values, -1, numerator), ops::select(values, -1, -1 - numerator));
}

Tensor named_cond(const Tensor& self, std::string_view order) {
  return conditionBy(self, [&](const Tensor& matrices) { return ops::linalg_matrix_norm(matrices, order); });
}

}  // namespace tw::impl
