#include "ops/pairwise.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/creation.h"
#include "ops/elementary.h"
#include "ops/matmul.h"
#include "ops/reduction.h"
#include "ops/support/matrices.h"

namespace tw::impl {
namespace {

using namespace linalg;

enum ComputeMode : std::uint8_t { kProductIfLarge, kAlwaysProduct, kNeverProduct };

/// Beyond this many rows, PyTorch too takes Euclidean distances through a matrix product.
constexpr Int kManyRows = 25;

double distance(const double* a, const double* b, Index length, double p) {
  const auto fold = [&](auto step) {
    double total = 0;
    for (Index i = 0; i < length; ++i) total = step(total, std::abs(a[i] - b[i]));
    return total;
  };
  if (p == 2) return std::sqrt(fold([](double total, double gap) { return total + gap * gap; }));
  if (p == 1) return fold([](double total, double gap) { return total + gap; });
  if (p == 0) return fold([](double total, double gap) { return total + (gap > 0 ? 1 : gap); });
  if (std::isinf(p)) return fold([](double total, double gap) { return std::max(total, gap); });
  return std::pow(fold([p](double total, double gap) { return total + std::pow(gap, p); }), 1 / p);
}

void checkPoints(const TensorArg& points, double p) {
  checkDimRange(points, 2, kMaxDimensions);
  checkFloating(points);
  TW_CHECK(p >= 0, "'p' must not be negative, but got {}", p);
}

/// In double precision, with each point as one column.
Tensor pointsAsColumns(const Tensor& points) { return workingCopy(transposed(points)); }

}  // namespace

Tensor cdist(const Tensor& first, const Tensor& second, double p, std::optional<Int> computeMode) {
  const TensorArg firstArg(first, "x1", 1);
  const TensorArg secondArg(second, "x2", 2);
  checkPoints(firstArg, p);
  checkPoints(secondArg, p);
  checkSameDtype(secondArg, firstArg);
  checkSize(secondArg, -1, first.size(-1));
  const Int mode = computeMode.value_or(kProductIfLarge);
  TW_CHECK(mode >= kProductIfLarge && mode <= kNeverProduct, "'compute_mode' must be 0, 1 or 2, but got {}", mode);
  if (p == 2 && mode != kNeverProduct && std::max(first.size(-2), second.size(-2)) > kManyRows) {
    return ops::internal_euclidean_dist(first, second);
  }

  const Shape batch = broadcastBatch(first, second);
  const Tensor result = ops::zeros(matrixSizes(batch, first.size(-2), second.size(-2)), ScalarType::Double);
  const Tensor from = inBatch(pointsAsColumns(first), batch);
  const Tensor to = inBatch(pointsAsColumns(second), batch);
  for (Index item = 0, count = to.hasValues() ? matricesWithValues(from) : 0; item < count; ++item) {
    const MatrixView<double> a(from, item);
    const MatrixView<double> b(to, item);
    double* next = result.data<double>() + item * a.columns * b.columns;
    for (Index i = 0; i < a.columns; ++i) {
      for (Index j = 0; j < b.columns; ++j) *next++ = distance(a.at(0, i), b.at(0, j), a.rows, p);
    }
  }
  return castTo(result, first.dtype());
}

Tensor internal_euclidean_dist(const Tensor& first, const Tensor& second) {
  checkPoints({first, "x1", 1}, 2);
  checkPoints({second, "x2", 2}, 2);
  const auto squaredNorms = [](const Tensor& points) { return ops::sum(ops::square(points), IntList{-1}, true); };
  const Tensor products = ops::matmul(first, transposed(second));
  const Tensor norms = ops::add(squaredNorms(first), transposed(squaredNorms(second)));
  return ops::sqrt(ops::clamp_min(ops::sub(norms, products, 2), Scalar(0)));
}

Tensor pdist(const Tensor& self, double p) {
  const TensorArg selfArg(self, "self", 1);
  checkDim(selfArg, 2);
  checkPoints(selfArg, p);
  const Tensor result = ops::zeros({checkedMultiply(self.size(0), self.size(0) - 1) / 2}, ScalarType::Double);
  if (self.hasValues()) {
    const Tensor columns = pointsAsColumns(self);
    const MatrixView<double> points(columns, 0);
    auto* next = result.data<double>();
    for (Index i = 0; i < points.columns; ++i) {
      for (Index j = i + 1; j < points.columns; ++j)
        *next++ = distance(points.at(0, i), points.at(0, j), points.rows, p);
    }
  }
  return castTo(result, self.dtype());
}

}  // namespace tw::impl
