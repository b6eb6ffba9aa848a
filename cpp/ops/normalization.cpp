#include "ops/normalization.h"

#include <cmath>
#include <numeric>

#include "core/tensor_arg.h"
#include "kernels/rows.h"
#include "ops/reshaping.h"
#include "ops/support/channel_affine.h"
#include "ops/support/rows.h"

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

Tensor softmaxAlong(const Tensor& self, Int dim, ScalarType dtype, bool logarithm) {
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

void normalize(const float* row, float* result, Index length, double eps, const float* weight, const float* bias) {
  const auto mean = static_cast<float>(kernels::sumRow(row, length) / static_cast<double>(length));
  const double variance = kernels::sumSquaredDeviations(row, length, mean) / static_cast<double>(length);
  kernels::normalizeRow(row, mean, static_cast<float>(1 / std::sqrt(variance + eps)), weight, bias, result, length);
}

void normalize(const double* row, double* result, Index length, double eps, const double* weight, const double* bias) {
  const auto count = static_cast<double>(length);
  const double mean = std::accumulate(row, row + length, 0.0) / count;
  const double variance =
      std::accumulate(row, row + length, 0.0, [&](double sum, double x) { return sum + (x - mean) * (x - mean); }) /
      count;
  for (Index i = 0; i < length; ++i)
    result[i] = (row[i] - mean) / std::sqrt(variance + eps) * (weight ? weight[i] : 1) + (bias ? bias[i] : 0);
}

/// Gives the last `dims` dimensions mean 0 and variance 1, then applies a weight and a bias of their shape.
Tensor normalizeLast(const Tensor& input, Int dims, const Tensor& weight, const Tensor& bias, double eps,
                     ScalarType dtype) {
  Shape along(dims);
  std::iota(along.begin(), along.end(), -dims);
  const Rows rows(input, along, wideTypeOf(input.dtype()));
  const Tensor factors = contiguousAs(weight, rows.dtype());
  const Tensor terms = contiguousAs(bias, rows.dtype());
  return visitFloatingType(input.dtype(), [&]<typename T>() {
    return rows.map<T>(dtype, [&](const T* row, T* result, Index length) {
      normalize(row, result, length, eps, factors.optionalData<T>(), terms.optionalData<T>());
    });
  });
}

/// A parameter may be float32 beside a 16-bit input.
void checkParameter(const TensorArg& parameter, const Tensor& input, IntList sizes) {
  if (!parameter->defined()) return;
  checkSize(parameter, sizes);
  if (parameter->dtype() != wideTypeOf(input.dtype())) checkSameDtype(parameter, {input, "input", 1});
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

Tensor layer_norm(const Tensor& input, IntList shape, const Tensor& weight, const Tensor& bias, double eps) {
  TW_CHECK(!shape.empty() && std::ssize(shape) <= input.dim() && IntList(input.sizes().last(shape.size())) == shape,
           "expected argument #1 'input' to end with the shape {}, but got shape {}", shape, input.sizes());
  checkParameter({weight, "weight", 3}, input, shape);
  checkParameter({bias, "bias", 4}, input, shape);
  return normalizeLast(input, std::ssize(shape), weight, bias, eps, input.dtype());
}

Tensor group_norm(const Tensor& input, Int groups, const Tensor& weight, const Tensor& bias, double eps) {
  checkDimRange(TensorArg(input, "input", 1), 2, kMaxDimensions);
  const Int channels = input.size(1);
  TW_CHECK(groups > 0 && channels % groups == 0, "{} channels do not divide into {} groups", channels, groups);
  checkParameter({weight, "weight", 3}, input, {channels});
  checkParameter({bias, "bias", 4}, input, {channels});
  const Tensor grouped =
      ops::reshape(input, {input.size(0), groups, sizeBetween(input.sizes(), 1, input.dim()) / groups});
  const Tensor normalized = normalizeLast(grouped, 1, {}, {}, eps, wideTypeOf(input.dtype()));
  return castTo(ChannelAffine{weight, bias}.apply(ops::view(normalized, input.sizes())), input.dtype());
}

Tensor batch_norm(const Tensor& input, const Tensor& weight, const Tensor& bias, const Tensor& mean,
                  const Tensor& variance, bool training, double /*momentum*/, double eps) {
  TW_CHECK_AS(NotSupported, !training, "training is not supported: call eval() on the model before you export it");
  if (input.numel() == 0) return copyOf(input);
  checkDimRange(TensorArg(input, "input", 1), 2, kMaxDimensions);
  checkFloating({input, "input", 1});
  TW_CHECK(mean.defined() && variance.defined(), "the running mean and variance are needed outside training");
  for (const TensorArg& parameter :
       {TensorArg(weight, "weight", 2), {bias, "bias", 3}, {mean, "running_mean", 4}, {variance, "running_var", 5}}) {
    checkParameter(parameter, input, {input.size(1)});
  }
  return ChannelAffine::ofBatchNorm(weight, bias, mean, variance, eps).apply(input);
}

}  // namespace tw::impl
