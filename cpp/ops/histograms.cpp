#include "ops/histograms.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "ops/arithmetic.h"
#include "ops/calculus.h"
#include "ops/comparison.h"
#include "ops/creation.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/searching.h"
#include "ops/slicing.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

using Range = std::optional<ListRef<double>>;
using Grid = std::tuple<Tensor, std::vector<Tensor>>;

/// Adds each weight, or 1, to its bin, in float64. Elements outside the bins are left out.
Tensor tally(const Tensor& bins, const Tensor& weights, IntList sizes) {
  Tensor totals = ops::zeros(sizes, ScalarType::Double);
  if (!totals.hasValues()) return totals;
  const Tensor positions = contiguousAs(bins, ScalarType::Long);
  const Tensor amounts = weights.defined() ? contiguousAs(weights, ScalarType::Double) : weights;
  const double* const amount = amounts.optionalData<double>();
  const Int* const position = positions.data<Int>();
  const std::span total(totals.data<double>(), toIndex(totals.numel()));
  for (Index i = 0, count = toIndex(bins.numel()); i < count; ++i) {
    if (position[i] >= 0 && position[i] < std::ssize(total)) total[position[i]] += amount ? amount[i] : 1;
  }
  return totals;
}

Tensor isWithin(const Tensor& values, const Tensor& low, const Tensor& high) {
  return ops::eq(values, ops::clamp(values, low, high));
}

std::pair<double, double> extentOf(const Tensor& values) {
  return {ops::min(values).item().toDouble(), ops::max(values).item().toDouble()};
}

/// An interval that is a single point grows by `margin` on each side.
std::pair<double, double> checkedInterval(std::pair<double, double> interval, double margin) {
  const auto [low, high] = interval;
  TW_CHECK(std::isfinite(low) && std::isfinite(high) && low <= high,
           "the range from {} to {} is not finite and increasing", low, high);
  return low < high ? interval : std::pair(low - margin, high + margin);
}

Int axisCount(const Tensor& points) {
  checkDimRange(TensorArg(points, "self", 0), 2, kMaxDimensions);
  checkFloating({points, "self", 0});
  TW_CHECK(std::cmp_less_equal(points.size(-1), kMaxDimensions),
           "a histogram has at most {} axes, but the points are {}", kMaxDimensions, points);
  return points.size(-1);
}

void checkBinCount(Int bins) {
  TW_CHECK(bins > 0 && bins < std::numeric_limits<Index>::max(),
           "the number of bins must be from 1 to 2^31 - 2, but got {}", bins);
}

std::tuple<Tensor, Tensor> onlyAxis(const Grid& grid) { return {std::get<0>(grid), std::get<1>(grid)[0]}; }

Tensor asPoints(const Tensor& values) { return ops::unsqueeze(ops::flatten(values), 1); }

Tensor flatWeights(const Tensor& weights) { return weights.defined() ? ops::flatten(weights) : weights; }

}  // namespace

Tensor bincount(const Tensor& self, const Tensor& weights, Int minLength) {
  checkDim(TensorArg(self, "self", 0), 1);
  TW_CHECK(categoryOf(self.dtype()) == Category::Integer, "expected an integer tensor, but got {}", self);
  TW_CHECK(minLength >= 0, "'minlength' must not be negative, but got {}", minLength);
  if (self.numel() == 0) return ops::zeros({minLength}, ScalarType::Long);
  const auto [lowest, highest] = extentOf(self);
  TW_CHECK(lowest >= 0 && highest < static_cast<double>(std::numeric_limits<Index>::max()),
           "expected values from 0 to 2^31 - 2, but they run from {} to {}", lowest, highest);
  ScalarType dtype = ScalarType::Long;
  if (weights.defined()) {
    checkSize(TensorArg(weights, "weights", 2), self.sizes());
    dtype = weights.dtype() == ScalarType::Float ? ScalarType::Float : ScalarType::Double;
  }
  return castTo(tally(self, weights, {std::max(static_cast<Int>(highest) + 1, minLength)}), dtype);
}

Tensor histc(const Tensor& self, Int bins, const Scalar& min, const Scalar& max) {
  checkFloating({self, "self", 0});
  checkBinCount(bins);
  const bool spansData = min.equals(max.toDouble()) && self.hasValues();
  const auto [from, to] = checkedInterval(spansData ? extentOf(self) : std::pair(min.toDouble(), max.toDouble()), 1);
  // Copies, since the difference of two plain numbers would be a float32.
  const Tensor low = copyOf(Tensor::wrap(from), self.dtype());
  const Tensor high = copyOf(Tensor::wrap(to), self.dtype());
  const Tensor scaled = ops::div(ops::mul(ops::sub(self, low), bins), ops::sub(high, low));
  const Tensor positions = ops::clamp(castTo(scaled, ScalarType::Long), Scalar(0), Scalar(bins - 1));
  return castTo(tally(ops::where(isWithin(self, low, high), positions, -1), {}, {bins}), self.dtype());
}

std::vector<Tensor> internal_histogramdd_bin_edges(const Tensor& self, IntList bins, Range range,
                                                   const Tensor& /*weights*/, bool /*density*/) {
  const Int axes = axisCount(self);
  TW_CHECK(std::ssize(bins) == axes, "got {} numbers of bins for {} axes", bins.size(), axes);
  TW_CHECK(!range || std::ssize(*range) == 2 * axes, "expected 'range' to have {} elements, but got {}", 2 * axes,
           range->size());
  std::vector<Tensor> edges;
  for (Index axis = 0; axis < axes; ++axis) {
    checkBinCount(bins[axis]);
    std::pair interval(0.0, 1.0);
    if (range) {
      interval = {(*range)[2 * axis], (*range)[2 * axis + 1]};
    } else if (self.hasValues()) {
      interval = extentOf(ops::select(self, -1, axis));
    }
    const auto [low, high] = checkedInterval(interval, 0.5);
    edges.push_back(ops::linspace(low, high, bins[axis] + 1, self.dtype()));
  }
  return edges;
}

Tensor internal_histogramdd_from_bin_tensors(const Tensor& self, TensorList edges, const Tensor& weights,
                                             bool density) {
  const Int axes = axisCount(self);
  TW_CHECK(std::ssize(edges) == axes, "got {} sets of edges for {} axes", edges.size(), axes);
  const IntList pointSizes = self.sizes().first(self.dim() - 1);
  checkSameDtype({weights, "weight", 3}, {self, "self", 0});
  if (weights.defined()) checkSize(TensorArg(weights, "weight", 3), pointSizes);
  Shape sizes;
  Tensor cells = ops::zeros(pointSizes, ScalarType::Long);
  Tensor volumes = Tensor::wrap(1);
  for (const Tensor& along : edges) {
    checkSameDtype({along, "bins", 2}, {self, "self", 0});
    checkDim(TensorArg(along, "bins", 2), 1);
    const Int bins = along.numel() - 1;
    checkBinCount(bins);
    const Tensor coordinates = ops::select(self, -1, std::ssize(sizes));
    const Tensor positions = ops::searchsorted(ops::slice(along, 0, 1, -1), coordinates, false, true);
    // A negative cell stays negative on later axes.
    cells = ops::where(isWithin(coordinates, ops::select(along, 0, 0), ops::select(along, 0, -1)),
                       ops::add(positions, cells, bins), -1);
    if (density) volumes = ops::mul(ops::unsqueeze(volumes, -1), castTo(ops::diff(along), ScalarType::Double));
    sizes.push_back(bins);
  }
  const Tensor totals = tally(cells, weights, sizes);
  return castTo(density ? ops::div(ops::div(totals, ops::sum(totals)), volumes) : totals, self.dtype());
}

Tensor internal_histogramdd_from_bin_cts(const Tensor& self, IntList bins, Range range, const Tensor& weights,
                                         bool density) {
  return std::get<0>(histogramdd(self, bins, range, weights, density));
}

Grid histogramdd(const Tensor& self, IntList bins, Range range, const Tensor& weights, bool density) {
  std::vector<Tensor> edges = ops::internal_histogramdd_bin_edges(self, bins, range);
  return {ops::internal_histogramdd_from_bin_tensors(self, edges, weights, density), edges};
}

Grid histogramdd(const Tensor& self, Int bins, Range range, const Tensor& weights, bool density) {
  return histogramdd(self, IntList(Shape(axisCount(self), bins)), range, weights, density);
}

Grid histogramdd(const Tensor& self, TensorList edges, Range /*range*/, const Tensor& weights, bool density) {
  return {ops::internal_histogramdd_from_bin_tensors(self, edges, weights, density), {edges.begin(), edges.end()}};
}

std::tuple<Tensor, Tensor> histogram(const Tensor& self, const Tensor& edges, const Tensor& weights, bool density) {
  return onlyAxis(histogramdd(asPoints(self), TensorList{copyOf(edges)}, {}, flatWeights(weights), density));
}

std::tuple<Tensor, Tensor> histogram(const Tensor& self, Int bins, Range range, const Tensor& weights, bool density) {
  return onlyAxis(histogramdd(asPoints(self), bins, range, flatWeights(weights), density));
}

}  // namespace tw::impl
