#include "ops/normalization.h"

#include <cmath>
#include <numeric>

#include "core/tensor_arg.h"
#include "kernels/gradients.h"
#include "kernels/reduction.h"
#include "kernels/rows.h"
#include "ops/arithmetic.h"
#include "ops/conversion.h"
#include "ops/elementary.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/support/channel_affine.h"
#include "ops/support/losses.h"
#include "ops/support/norms.h"
#include "ops/support/rows.h"
#include "ops/vector_norm.h"

namespace tw::impl {
namespace {

void softmaxOfDoubles(const double* row, double* result, Index length, bool logarithm) {
  const double largest = *std::max_element(row, row + length);
  const double total =
      std::accumulate(row, row + length, 0.0, [&](double sum, double x) { return sum + std::exp(x - largest); });
  const double logTotal = std::log(total);
  std::transform(row, row + length, result,
                 [&](double x) { return logarithm ? x - largest - logTotal : std::exp(x - largest) / total; });
}

/// Whether the dimension is short and many values lie inside it, as do the pixels inside an image's classes.
bool suitsColumns(const Tensor& self, Int dim) {
  constexpr Int kLongest = 256;
  constexpr Int kFewestColumns = 16;
  return !BackendGuard::isMeta() && self.numel() > 0 && self.dim() > 1 && self.size(dim) <= kLongest &&
         sizeBetween(self.sizes(), dim + 1, self.dim()) >= kFewestColumns;
}

Tensor softmaxOfColumns(const Tensor& values, Int dim, bool logarithm) {
  Tensor result = Tensor::empty(values.sizes(), ScalarType::Float);
  const kernels::Slab slab{values.data<float>(), toIndex(sizeBetween(values.sizes(), 0, dim)),
                           toIndex(values.size(dim)), toIndex(sizeBetween(values.sizes(), dim + 1, values.dim()))};
  kernels::softmaxSlab(slab, logarithm, result.data<float>());
  return result;
}

Tensor softmaxAlong(const Tensor& self, Int dim, ScalarType dtype, bool logarithm) {
  dim = wrapDim(dim, self.dim());
  if (dtype == ScalarType::Float && suitsColumns(self, dim))
    return softmaxOfColumns(contiguousAs(self, dtype), dim, logarithm);
  const Rows rows(castTo(self, dtype), dim);
  return visitFloatingType(dtype, [&]<typename T>() {
    if constexpr (std::same_as<T, float>) {
      return rows.map<float>(dtype, logarithm ? kernels::logSoftmaxRow : kernels::softmaxRow);
    } else {
      return rows.map<double>(dtype, [&](const double* row, double* result, Index length) {
        softmaxOfDoubles(row, result, length, logarithm);
      });
    }
  });
}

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

void normalizeRow(const double* row, double mean, double inverseDeviation, const double* weight, const double* bias,
                  double* result, Index length) {
  for (Index i = 0; i < length; ++i)
    result[i] = (row[i] - mean) * inverseDeviation * (weight ? weight[i] : 1) + (bias ? bias[i] : 0);
}

/// Whether a row kernel can take them: those have no derivative.
bool arePlainFloats(const Tensor& a, const Tensor& b) {
  return a.dtype() == ScalarType::Float && b.dtype() == ScalarType::Float && !a.isRecorded() && !b.isRecorded();
}

Tensor rmsNormOfFloats(const Rows& rows, const Tensor& weight, double eps) {
  const float* const factors = weight.optionalData<float>();
  return rows.map<float>(ScalarType::Float, [&](const float* row, float* result, Index length) {
    const double meanSquare = kernels::sumSquaredDeviations(row, length, 0) / static_cast<double>(length);
    kernels::normalizeRow(row, 0, static_cast<float>(1 / std::sqrt(meanSquare + eps)), factors, nullptr, result,
                          length);
  });
}

Tensor softmaxGradientOf(const Tensor& gradient, const Tensor& output, Int dim,
                         void (*kernel)(const float*, const float*, float*, Index)) {
  const Rows gradients(gradient, dim);
  const Rows outputs(output, dim);
  const Tensor result = gradients.mapped(ScalarType::Float);
  const Index length = toIndex(gradients.length());
  gradients.forEach(result, [&](Index i) {
    kernel(gradients.row<float>(i), outputs.row<float>(i), result.data<float>() + i * length, length);
  });
  return tw::contiguous(result);
}

/// The last dimensions of `input`, which must have this shape.
Shape trailingDims(const Tensor& input, IntList shape) {
  TW_CHECK(!shape.empty() && std::ssize(shape) <= input.dim() && IntList(input.sizes().last(shape.size())) == shape,
           "expected 'input' to end with the shape {}, but got shape {}", shape, input.sizes());
  return dimsBetween(input.dim() - std::ssize(shape), input.dim());
}

/// (batch, group, the group's channels, space), as a view whether the channels come first or last in memory.
Tensor inGroups(const Tensor& tensor, Int batch, Int channels, Int area, Int groups) {
  TW_CHECK(groups > 0 && channels % groups == 0, "{} channels do not divide into {} groups", channels, groups);
  elementCount({batch, channels, area});
  return ops::reshape(tensor, {batch, groups, channels / groups, area});
}

/// A parameter of group norm, to go with inGroups.
Tensor alongGroups(const Tensor& parameter, Int groups) {
  return parameter.defined() ? inGroups(parameter, 1, parameter.numel(), 1, groups) : parameter;
}

}  // namespace

Tensor softmax(const Tensor& self, Int dim, std::optional<ScalarType> dtype) {
  return softmaxAlong(self, dim, dtype.value_or(self.dtype()), false);
}

Tensor log_softmax(const Tensor& self, Int dim, std::optional<ScalarType> dtype) {
  return softmaxAlong(self, dim, dtype.value_or(self.dtype()), true);
}

Tensor internal_softmax(const Tensor& self, Int dim, bool halfToFloat) {
  return ops::softmax(self, dim, halfToFloat ? ScalarType::Float : self.dtype());
}

Tensor internal_log_softmax(const Tensor& self, Int dim, bool halfToFloat) {
  return ops::log_softmax(self, dim, halfToFloat ? ScalarType::Float : self.dtype());
}

Tensor internal_softmax_backward_data(const Tensor& gradient, const Tensor& output, Int dim,
                                      ScalarType /*inputDtype*/) {
  checkSize(TensorArg(gradient, "grad_output", 1), output.sizes());
  if (arePlainFloats(gradient, output)) return softmaxGradientOf(gradient, output, dim, kernels::softmaxGradient);
  const Tensor incoming = contiguousWide(gradient);
  const Tensor expected = ops::sum(ops::mul(incoming, output), IntList{dim}, true);
  return castTo(ops::mul(ops::sub(incoming, expected), output), gradient.dtype());
}

Tensor internal_log_softmax_backward_data(const Tensor& gradient, const Tensor& output, Int dim,
                                          ScalarType /*inputDtype*/) {
  checkSize(TensorArg(gradient, "grad_output", 1), output.sizes());
  if (arePlainFloats(gradient, output)) return softmaxGradientOf(gradient, output, dim, kernels::logSoftmaxGradient);
  const Tensor incoming = contiguousWide(gradient);
  const Tensor total = ops::sum(incoming, IntList{dim}, true);
  return castTo(ops::addcmul(incoming, ops::exp(contiguousWide(output)), total, -1), gradient.dtype());
}

TensorTriple native_layer_norm(const Tensor& input, IntList shape, const Tensor& weight, const Tensor& bias,
                               double eps) {
  const Shape dims = trailingDims(input, shape);
  const ScalarType dtype = checkParameters(input, shape, {{weight, "weight", 3}, {bias, "bias", 4}});
  const Rows rows(input, dims, wideTypeOf(input.dtype()));
  const Tensor factors = contiguousWide(weight);
  const Tensor terms = contiguousWide(bias);
  const Tensor output = rows.mapped(rows.dtype());
  const Tensor means = rows.reduced(rows.dtype(), true);
  const Tensor inverseDeviations = rows.reduced(rows.dtype(), true);
  visitFloatingType(input.dtype(), [&]<typename T>() {
    if (!means.hasValues()) return;
    // Finding these again for each row would take as long as a short row does.
    const auto normalize = [from = rows.row<T>(0), to = output.data<T>(), mean = means.data<T>(),
                            inverse = inverseDeviations.data<T>(), scale = factors.optionalData<T>(),
                            shift = terms.optionalData<T>(), length = toIndex(rows.length()), eps](Index i) {
      using impl::normalizeRow;
      using kernels::normalizeRow;
      const Moments<double> moments = momentsOfRow(from + i * length, length);
      mean[i] = length == 0 ? 0 : static_cast<T>(moments.mean);
      inverse[i] = static_cast<T>(1 / std::sqrt(moments.variance + eps));
      normalizeRow(from + i * length, mean[i], inverse[i], scale, shift, to + i * length, length);
    };
    rows.forEach(means, normalize, 12);
  });
  return {castTo(output, input.dtype()), castTo(means, dtype), castTo(inverseDeviations, dtype)};
}

Tensor layer_norm(const Tensor& input, IntList shape, const Tensor& weight, const Tensor& bias, double eps) {
  return std::get<0>(ops::native_layer_norm(input, shape, weight, bias, eps));
}

TensorTriple native_layer_norm_backward(const Tensor& gradient, const Tensor& input, IntList shape, const Tensor& mean,
                                        const Tensor& inverseDeviation, const Tensor& weight, const Tensor& bias,
                                        ListRef<bool> wanted) {
  const Shape dims = trailingDims(input, shape);
  const ScalarType dtype = checkParameters(input, shape, {{weight, "weight", 6}, {bias, "bias", 7}});
  const Shape sizes = reducedSizes(input.sizes(), dimSet(dims, input.dim()), true);
  const NormGradient norm{gradient, input, ops::reshape(mean, sizes), ops::reshape(inverseDeviation, sizes), weight};
  if (!norm.suitsKernel(wanted)) return norm.compute(dims, dimsBetween(0, dims[0]), shape, dtype, wanted);
  return norm.computeBy(
      [&](const kernels::NormGradients& operands) {
        kernels::layerNormGradients(operands, toIndex(mean.numel()), toIndex(elementCount(shape)));
      },
      shape, wanted);
}

TensorTriple native_group_norm(const Tensor& input, const Tensor& weight, const Tensor& bias, Int batch, Int channels,
                               Int area, Int groups, double eps) {
  const ScalarType dtype = checkParameters(input, {channels}, {{weight, "weight", 2}, {bias, "bias", 3}});
  TW_CHECK(channels > 0 && area > 0, "there is nothing to normalize in {}", input);
  const Tensor grouped = inGroups(input, batch, channels, area, groups);
  const auto [mean, variance] = momentsAlong(grouped, 2);
  const ChannelAffine affine =
      ChannelAffine::ofBatchNorm(alongGroups(weight, groups), alongGroups(bias, groups), mean, variance, eps);
  const auto ofChannels = [&](const Tensor& values) {
    return ops::reshape(ops::expand(values, withSize(grouped.sizes(), 3, 1)), {batch, channels, 1});
  };
  const Tensor output = ops::addcmul(ofChannels(affine.shift), ops::flatten(grouped, 1, 2), ofChannels(affine.scale));
  const auto saved = [&](const Tensor& statistic) { return castTo(ops::view(statistic, {batch, groups}), dtype); };
  return {contiguousAs(ops::reshape(output, input.sizes()), input.dtype(), input.geometry().suggestedFormat()),
          saved(mean), saved(ops::rsqrt(ops::add(variance, eps)))};
}

Tensor group_norm(const Tensor& input, Int groups, const Tensor& weight, const Tensor& bias, double eps) {
  checkDimRange(TensorArg(input, "input", 1), 2, kMaxDimensions);
  const Int area = sizeBetween(input.sizes(), 2, input.dim());
  return std::get<0>(ops::native_group_norm(input, weight, bias, input.size(0), input.size(1), area, groups, eps));
}

TensorTriple native_group_norm_backward(const Tensor& gradient, const Tensor& input, const Tensor& mean,
                                        const Tensor& inverseDeviation, const Tensor& weight, Int batch, Int channels,
                                        Int area, Int groups, ListRef<bool> wanted) {
  const ScalarType dtype = checkParameters(input, {channels}, {{weight, "weight", 5}});
  const auto [ofInput, ofWeight, ofBias] =
      NormGradient{inGroups(gradient, batch, channels, area, groups), inGroups(input, batch, channels, area, groups),
                   inGroups(mean, batch, groups, 1, groups), inGroups(inverseDeviation, batch, groups, 1, groups),
                   alongGroups(weight, groups)}
          .compute({2, 3}, {0, 3}, {channels}, dtype, wanted);
  return {ofInput.defined() ? ops::reshape(ofInput, input.sizes()) : ofInput, ofWeight, ofBias};
}

Tensor rms_norm(const Tensor& input, IntList shape, const Tensor& weight, std::optional<double> eps) {
  const Shape dims = trailingDims(input, shape);
  if (weight.defined()) checkSize(TensorArg(weight, "weight", 3), shape);
  TW_CHECK(!isIntegral(input.dtype()), "expected a floating-point or complex input, but got {}", input);
  const bool isDouble = realTypeOf(input.dtype()) == ScalarType::Double;
  const double least =
      eps.value_or(isDouble ? std::numeric_limits<double>::epsilon() : std::numeric_limits<float>::epsilon());
  if (!BackendGuard::isMeta() && input.isContiguous() && arePlainFloats(input, weight.defined() ? weight : input))
    return rmsNormOfFloats(Rows(input, dims, ScalarType::Float), tw::contiguous(weight), least);
  const Tensor values = widened(input);
  const Tensor scaled =
      ops::mul(values, ops::rsqrt(ops::add(ops::mean(ops::square(values), IntList(dims), true), least)));
  return ops::to(weight.defined() ? ops::mul(scaled, weight) : scaled, input.dtype());
}

Tensor norm_except_dim(const Tensor& v, Int p, Int dim) {
  if (dim == -1) return ops::linalg_vector_norm(v, p);
  checkDimRange(TensorArg(v, "v", 1), 1, kMaxDimensions);
  Shape others = dimsBetween(0, v.dim());
  others.eraseAt(wrapDim(dim, v.dim()));
  return others.empty() ? ops::abs(v) : ops::linalg_vector_norm(v, p, IntList(others), true);
}

Tensor internal_weight_norm(const Tensor& v, const Tensor& g, Int dim) {
  return ops::to(ops::mul(v, ops::div(g, ops::norm_except_dim(widened(v), 2, dim))), v.dtype());
}

std::tuple<Tensor, Tensor> internal_weight_norm_interface(const Tensor& v, const Tensor& g, Int dim) {
  const Tensor norms = ops::norm_except_dim(widened(v), 2, wrapDim(dim, v.dim()));
  return {ops::to(ops::mul(v, ops::div(ops::reshape(g, norms.sizes()), norms)), v.dtype()),
          ops::reshape(norms, g.sizes())};
}

}  // namespace tw::impl
