#include "ops/support/moments.h"

#include <numeric>

#include "kernels/rows.h"
#include "ops/arithmetic.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/support/rows.h"

namespace tw {

Moments<double> momentsOfRow(const float* row, Index length) {
  const double mean = kernels::sumRow(row, length) / static_cast<double>(length);
  return {mean, kernels::sumSquaredDeviations(row, length, static_cast<float>(mean)) / static_cast<double>(length)};
}

Moments<double> momentsOfRow(const double* row, Index length) {
  const auto count = static_cast<double>(length);
  const double mean = std::accumulate(row, row + length, 0.0) / count;
  const auto addSquare = [&](double sum, double x) { return sum + (x - mean) * (x - mean); };
  return {mean, std::accumulate(row, row + length, 0.0, addSquare) / count};
}

Moments<Tensor> momentsAlong(const Tensor& input, IntList dims) {
  const Rows rows(input, dims, wideTypeOf(input.dtype()));
  Moments<Tensor> result{rows.reduced(rows.dtype(), true), rows.reduced(rows.dtype(), true)};
  visitFloatingType(input.dtype(), [&]<typename T>() {
    rows.forEach(result.mean, [&](Index i) {
      const auto [mean, variance] = momentsOfRow(rows.row<T>(i), toIndex(rows.length()));
      result.mean.data<T>()[i] = rows.length() == 0 ? 0 : static_cast<T>(mean);
      result.variance.data<T>()[i] = static_cast<T>(variance);
    });
  });
  return result;
}

Shape dimsBetween(Int begin, Int end) {
  Shape dims;
  for (Int dim = begin; dim < end; ++dim) dims.push_back(dim);
  return dims;
}

ScalarType checkParameters(const Tensor& input, IntList sizes, std::initializer_list<TensorArg> parameters) {
  checkFloating({input, "input", 1});
  ScalarType dtype = input.dtype();
  for (const TensorArg& parameter : parameters) {
    if (!parameter->defined()) continue;
    checkSize(parameter, sizes);
    if (parameter->dtype() != wideTypeOf(input.dtype())) checkSameDtype(parameter, {input, "input", 1});
    dtype = promoteTypes(dtype, parameter->dtype());
  }
  return dtype;
}

TensorTriple NormGradient::compute(IntList dims, IntList sharedDims, IntList sizes, ScalarType dtype,
                                   ListRef<bool> wanted) const {
  TW_CHECK(wanted.size() == 3, "expected 'output_mask' to have 3 entries");
  const TensorArg arg(gradient, "grad_out", 1);
  checkSize(arg, input.sizes());
  checkSameDtype(arg, {input, "input", 2});
  const ScalarType wide = wideTypeOf(input.dtype());
  const Tensor incoming = castTo(gradient, wide);
  const Tensor normalized = ops::mul(ops::sub(castTo(input, wide), mean), inverseDeviation);
  const auto ofParameter = [&](const Tensor& terms) {
    return copyOf(ops::reshape(sharedDims.empty() ? terms : ops::sum(terms, sharedDims), sizes), dtype);
  };

  Tensor ofInput;
  if (wanted[0]) {
    ofInput = weight.defined() ? ops::mul(incoming, weight) : incoming;
    if (!dims.empty()) {
      const Tensor slope = ops::mean(ops::mul(ofInput, normalized), dims, true);
      ofInput = ops::addcmul(ops::sub(ofInput, ops::mean(ofInput, dims, true)), normalized, slope, -1);
    }
    ofInput = castTo(ops::mul(ofInput, inverseDeviation), input.dtype());
  }
  return {ofInput, wanted[1] ? ofParameter(ops::mul(incoming, normalized)) : Tensor(),
          wanted[2] ? ofParameter(incoming) : Tensor()};
}

}  // namespace tw
