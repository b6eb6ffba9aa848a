#include "ops/calculus.h"

#include <numeric>

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/joining.h"
#include "ops/logic.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/scan.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

Tensor allButFirst(const Tensor& tensor, Int dim) { return ops::slice(tensor, dim, 1); }
Tensor allButLast(const Tensor& tensor, Int dim) { return ops::slice(tensor, dim, 0, -1); }
Tensor firstOf(const Tensor& tensor, Int dim) { return ops::slice(tensor, dim, 0, 1); }
Tensor lastOf(const Tensor& tensor, Int dim) { return ops::slice(tensor, dim, -1); }

Tensor neighbourSums(const Tensor& tensor, Int dim) {
  return ops::add(allButFirst(tensor, dim), allButLast(tensor, dim));
}

Tensor neighbourDifferences(const Tensor& tensor, Int dim) {
  const Tensor later = allButFirst(tensor, dim);
  const Tensor earlier = allButLast(tensor, dim);
  return tensor.dtype() == ScalarType::Bool ? ops::logical_xor(later, earlier) : ops::sub(later, earlier);
}

/// A vector with one coordinate for each sample along `dim`, shaped to broadcast against the samples.
Tensor alignCoordinates(const Tensor& coordinates, const Tensor& samples, Int dim) {
  TW_CHECK(coordinates.sizes() == IntList{samples.size(dim)}, "the coordinates {} do not fit dimension {} of {}",
           coordinates, dim, samples);
  return ops::reshape(coordinates, withSize(Shape(samples.dim(), 1), dim, samples.size(dim)));
}

void checkIntegrable(const Tensor& tensor) {
  TW_CHECK(tensor.dtype() != ScalarType::Bool, "bool cannot be integrated");
}

/// Twice the area of each trapezoid. `dim` is not negative.
Tensor doubledAreas(const Tensor& y, const Tensor& x, Int dim) {
  checkIntegrable(y);
  checkIntegrable(x);
  Shape padded(std::max(x.dim(), y.dim()), 1);
  std::ranges::copy_backward(x.sizes(), padded.end());
  const Tensor points = x.dim() == 1 ? alignCoordinates(x, y, dim) : ops::reshape(x, padded);
  return ops::mul(neighbourSums(y, dim), neighbourDifferences(points, dim));
}

/// Differentiates the parabola through each sample and its neighbours. `spacing` is a plain number or coordinates.
Tensor derivative(const Tensor& self, const Tensor& spacing, Int dim, Int edgeOrder) {
  TW_CHECK(self.size(dim) > edgeOrder, "dimension {} of {} is too short for an edge order of {}", dim, self, edgeOrder);
  const ScalarType dtype = floatingTypeOf(resultType(self, spacing));
  const ScalarType precise = promoteTypes(dtype, ScalarType::Double);
  const Tensor samples = castTo(self, precise);
  const bool isEven = spacing.isWrappedNumber();
  const Tensor steps = isEven ? ops::expand(spacing, withSize(Shape(self.dim(), 1), dim, self.size(dim) - 1))
                              : neighbourDifferences(alignCoordinates(castTo(spacing, precise), self, dim), dim);
  const Tensor slopes = ops::div(neighbourDifferences(samples, dim), steps);
  const Tensor spans = neighbourSums(steps, dim);
  const Tensor bends = ops::div(neighbourDifferences(slopes, dim), spans);
  // With even steps the middle sample has no weight, so it must not matter that it is infinite or NaN.
  const Tensor inside = isEven ? ops::div(ops::sub(ops::slice(samples, dim, 2), ops::slice(samples, dim, 0, -2)), spans)
                               : ops::addcmul(allButLast(slopes, dim), allButLast(steps, dim), bends);
  Tensor first = firstOf(slopes, dim);
  Tensor last = lastOf(slopes, dim);
  if (edgeOrder == 2) {
    first = ops::addcmul(first, firstOf(steps, dim), firstOf(bends, dim), -1);
    last = ops::addcmul(last, lastOf(steps, dim), lastOf(bends, dim));
  }
  return castTo(ops::cat({first, inside, last}, dim), dtype);
}

std::vector<Tensor> derivatives(const Tensor& self, TensorList spacings, IntList dims, Int edgeOrder) {
  TW_CHECK(self.dtype() != ScalarType::Byte && self.dtype() != ScalarType::Bool, "{} cannot be differentiated",
           self.dtype());
  TW_CHECK(edgeOrder == 1 || edgeOrder == 2, "the edge order must be 1 or 2, but got {}", edgeOrder);
  TW_CHECK(spacings.size() == dims.size(), "got {} spacings for {} dimensions", spacings.size(), dims.size());
  dimSet(dims, self.dim());
  std::vector<Tensor> results;
  for (const Int dim : dims) results.push_back(derivative(self, spacings[results.size()], dim, edgeOrder));
  return results;
}

Shape oneOrAll(std::optional<Int> dim, const Tensor& self) {
  Shape dims(dim ? 1 : self.dim());
  std::iota(dims.begin(), dims.end(), dim.value_or(0));  // NOLINT(modernize-use-ranges): libc++ 19 lacks it.
  return dims;
}

}  // namespace

Tensor diff(const Tensor& self, Int n, Int dim, const Tensor& prepend, const Tensor& append) {
  checkDimRange(TensorArg(self, "self", 0), 1, kMaxDimensions);
  TW_CHECK(n >= 0, "the order must not be negative, but got {}", n);
  if (n == 0) return copyOf(self);
  std::vector<Tensor> parts{prepend, self, append};
  std::erase_if(parts, [](const Tensor& part) { return !part.defined(); });
  Tensor result = ops::cat(parts, dim);
  for (Int round = 0; round < n && result.size(dim) > 0; ++round) result = neighbourDifferences(result, dim);
  return result;
}

Tensor trapezoid(const Tensor& y, const Tensor& x, Int dim) {
  if (y.size(dim) == 0) return ops::sum(y, IntList{dim}, false, y.dtype());
  dim = wrapDim(dim, y.dim());
  return ops::div(ops::sum(doubledAreas(y, x, dim), IntList{dim}), 2.0);
}

Tensor trapezoid(const Tensor& y, const Scalar& dx, Int dim) {
  if (y.size(dim) == 0) return ops::sum(y, IntList{dim}, false, y.dtype());
  checkIntegrable(y);
  const Tensor ends = ops::add(ops::select(y, dim, 0), ops::select(y, dim, -1));
  return ops::mul(ops::sub(ops::sum(y, IntList{dim}), ops::mul(ends, 0.5)), dx);
}

Tensor cumulative_trapezoid(const Tensor& y, const Tensor& x, Int dim) {
  dim = wrapDim(dim, y.dim());
  return ops::div(ops::cumsum(doubledAreas(y, x, dim), dim), 2.0);
}

Tensor cumulative_trapezoid(const Tensor& y, const Scalar& dx, Int dim) {
  checkIntegrable(y);
  TW_CHECK(dx.category() != Category::Complex, "the spacing must be real");
  return ops::cumsum(ops::mul(neighbourSums(y, dim), dx.toDouble() / 2), dim);
}

std::vector<Tensor> gradient(const Tensor& self, const std::optional<Scalar>& spacing, std::optional<Int> dim,
                             Int edgeOrder) {
  return gradient(self, spacing.value_or(1), IntList(oneOrAll(dim, self)), edgeOrder);
}

std::vector<Tensor> gradient(const Tensor& self, const Scalar& spacing, IntList dims, Int edgeOrder) {
  return derivatives(self, std::vector(dims.size(), Tensor::wrap(spacing)), dims, edgeOrder);
}

std::vector<Tensor> gradient(const Tensor& self, IntList dims, Int edgeOrder) {
  return gradient(self, Scalar(1), dims, edgeOrder);
}

std::vector<Tensor> gradient(const Tensor& self, ListRef<Scalar> spacings, std::optional<Int> dim, Int edgeOrder) {
  return gradient(self, spacings, IntList(oneOrAll(dim, self)), edgeOrder);
}

std::vector<Tensor> gradient(const Tensor& self, ListRef<Scalar> spacings, IntList dims, Int edgeOrder) {
  std::vector<Tensor> wrapped(spacings.size());
  std::ranges::transform(spacings, wrapped.begin(), Tensor::wrap);
  return derivatives(self, wrapped, dims, edgeOrder);
}

std::vector<Tensor> gradient(const Tensor& self, TensorList coordinates, std::optional<Int> dim, Int edgeOrder) {
  return derivatives(self, coordinates, oneOrAll(dim, self), edgeOrder);
}

std::vector<Tensor> gradient(const Tensor& self, TensorList coordinates, IntList dims, Int edgeOrder) {
  return derivatives(self, coordinates, dims, edgeOrder);
}

}  // namespace tw::impl
