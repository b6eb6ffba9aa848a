#include "ops/support/norms.h"

#include "ops/arithmetic.h"
#include "ops/creation.h"
#include "ops/moments.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/support/rows.h"

namespace tw {

Moments<Tensor> momentsAlong(const Tensor& input, Int dim) {
  const auto along = [](const Tensor& values, IntList dims) -> Moments<Tensor> {
    const auto [variance, mean] = ops::var_mean(values, dims, std::optional<Scalar>(0), true);
    return {values.numel() == 0 ? ops::zeros_like(mean) : mean, variance};
  };
  const Tensor values = castTo(input, wideTypeOf(input.dtype()));
  constexpr Int kShortestPart = 16;
  if (input.size(-1) < kShortestPart) return along(values, {dim, -1});
  // One dimension at a time can be read in place in any layout. The variances within and between parts add up.
  const Moments<Tensor> within = along(values, {-1});
  const Moments<Tensor> between = along(within.mean, {dim});
  return {between.mean, ops::add(between.variance, ops::mean(within.variance, IntList{dim}, true))};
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

bool NormGradient::suitsKernel(ListRef<bool> wanted) const {
  for (const Tensor* tensor : {&gradient, &input, &mean, &inverseDeviation, &weight}) {
    if (tensor->defined() && (tensor->dtype() != ScalarType::Float || tensor->isRecorded())) return false;
  }
  return wanted.size() == 3 && !BackendGuard::isMeta() && input.numel() > 0 && gradient.sizes() == input.sizes();
}

TensorTriple NormGradient::computeBy(FunctionRef<void(const kernels::NormGradients&)> kernel, IntList sizes,
                                     ListRef<bool> wanted) const {
  const auto result = [&](int i, IntList shape) {
    return wanted[i] ? Tensor::empty(shape, ScalarType::Float) : Tensor();
  };
  const Tensor results[] = {result(0, input.sizes()), result(1, sizes), result(2, sizes)};
  kernel({contiguous(gradient).data<float>(), contiguous(input).data<float>(), contiguous(mean).data<float>(),
          contiguous(inverseDeviation).data<float>(), contiguous(weight).optionalData<float>(),
          results[0].optionalData<float>(), results[1].optionalData<float>(), results[2].optionalData<float>()});
  return {results[0], results[1], results[2]};
}

TensorTriple NormGradient::compute(IntList dims, IntList sharedDims, IntList sizes, ScalarType dtype,
                                   ListRef<bool> wanted) const {
  TW_CHECK(wanted.size() == 3, "expected 'output_mask' to have 3 entries");
  const TensorArg arg(gradient, "grad_out", 1);
  checkSize(arg, input.sizes());
  checkSameDtype(arg, {input, "input", 2});
  const ScalarType wide = wideTypeOf(input.dtype());
  const Tensor incoming = castTo(gradient, wide);
  const Tensor centred = ops::sub(castTo(input, wide), mean);
  const auto sum = [](const Tensor& terms, IntList along) {
    return along.empty() ? terms : ops::sum(terms, along, true);
  };
  const auto weighted = [&](const Tensor& terms) { return weight.defined() ? ops::mul(terms, weight) : terms; };

  // Summing first along where neither the statistics nor the weight vary leaves little for all that follows.
  Shape common;
  for (const Int dim : sharedDims) {
    if (dims.empty() || std::ranges::count(dims, dim) > 0) common.push_back(dim);
  }
  const Tensor totals = sum(incoming, common);
  const Tensor slopes = ops::mul(sum(ops::mul(incoming, centred), common), inverseDeviation);

  Tensor ofInput;
  if (wanted[0]) {
    const Tensor scale = weighted(castTo(inverseDeviation, wide));
    if (dims.empty()) {
      ofInput = ops::mul(incoming, scale);
    } else {
      const Tensor share = ops::div(castTo(inverseDeviation, wide), -reducedLength(input, dims));
      const Tensor throughMean = ops::mul(sum(weighted(totals), dims), share);
      const Tensor throughVariance = ops::mul(ops::mul(sum(weighted(slopes), dims), share), inverseDeviation);
      ofInput = ops::addcmul(ops::addcmul(throughMean, centred, throughVariance), incoming, scale);
    }
  }
  const auto ofParameter = [&](bool isWanted, const Tensor& terms) {
    return isWanted ? copyOf(ops::reshape(sum(terms, sharedDims), sizes), dtype) : Tensor();
  };
  return {castTo(ofInput, input.dtype()), ofParameter(wanted[1], slopes), ofParameter(wanted[2], totals)};
}

}  // namespace tw
