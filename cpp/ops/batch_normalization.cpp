#include "ops/batch_normalization.h"

#include "ops/arithmetic.h"
#include "ops/conversion.h"
#include "ops/elementary.h"
#include "ops/moments.h"
#include "ops/normalization.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/support/channel_affine.h"
#include "ops/support/copy.h"
#include "ops/support/norms.h"

namespace tw::impl {
namespace {

using TensorQuadruple = std::tuple<Tensor, Tensor, Tensor, Tensor>;

/// (batch, channel, space), as a view whether the channels come first or last in memory.
Tensor withFlatSpace(const Tensor& tensor) {
  return ops::reshape(tensor, {tensor.size(0), tensor.size(1), sizeBetween(tensor.sizes(), 2, tensor.dim())});
}

/// Moves running statistics toward those of a batch, which were taken over `count` values.
void track(const Moments<Tensor>& running, const Moments<Tensor>& batch, Int count, double momentum) {
  const auto blend = [&](const Tensor& old, const Tensor& fresh, double factor) {
    if (old.defined()) ops::copy_(old, ops::add(ops::mul(contiguousWide(old), 1 - momentum), fresh, momentum * factor));
  };
  blend(running.mean, batch.mean, 1);
  blend(running.variance, batch.variance, static_cast<double>(count) / static_cast<double>(count - 1));
}

/// The last result is cuDNN's workspace, which is empty on a CPU.
TensorQuadruple withReserve(const TensorTriple& results) {
  return std::tuple_cat(results, std::tuple(Tensor::empty({0}, ScalarType::Byte)));
}

}  // namespace

TensorTriple native_batch_norm(const Tensor& input, const Tensor& weight, const Tensor& bias, const Tensor& mean,
                               const Tensor& variance, bool training, double momentum, double eps) {
  checkDimRange(TensorArg(input, "input", 1), 2, kMaxDimensions);
  const ScalarType dtype = checkParameters(
      input, {input.size(1)},
      {{weight, "weight", 2}, {bias, "bias", 3}, {mean, "running_mean", 4}, {variance, "running_var", 5}});
  if (!training) {
    TW_CHECK(mean.defined() && variance.defined(), "the running mean and variance are needed outside training");
    return {ChannelAffine::ofBatchNorm(weight, bias, mean, variance, eps).apply(input), Tensor::empty({0}, dtype),
            Tensor::empty({0}, dtype)};
  }
  TW_CHECK(input.numel() > 0, "{} has no statistics", input);
  const Moments<Tensor> kept = momentsAlong(withFlatSpace(input), 0);
  const Moments<Tensor> batch{ops::flatten(kept.mean), ops::flatten(kept.variance)};
  const Tensor output = ChannelAffine::ofBatchNorm(weight, bias, batch.mean, batch.variance, eps).apply(input);
  const Tensor savedMean = castTo(batch.mean, dtype);
  // PyTorch tracks the rounded mean in bfloat16, but not in float16.
  const Tensor& trackedMean = dtype == ScalarType::BFloat16 ? savedMean : batch.mean;
  track({mean, variance}, {trackedMean, batch.variance}, input.numel() / input.size(1), momentum);
  return {output, savedMean, castTo(ops::rsqrt(ops::add(batch.variance, eps)), dtype)};
}

Tensor batch_norm(const Tensor& input, const Tensor& weight, const Tensor& bias, const Tensor& mean,
                  const Tensor& variance, bool training, double momentum, double eps) {
  if (input.numel() == 0) return ops::clone(input);
  return std::get<0>(ops::native_batch_norm(input, weight, bias, mean, variance, training, momentum, eps));
}

TensorTriple internal_native_batch_norm_legit(const Tensor& input, const Tensor& weight, const Tensor& bias,
                                              bool training, double momentum, double eps) {
  return ops::native_batch_norm(input, weight, bias, {}, {}, training, momentum, eps);
}

TensorTriple internal_native_batch_norm_legit_no_training(const Tensor& input, const Tensor& weight, const Tensor& bias,
                                                          const Tensor& mean, const Tensor& variance, double momentum,
                                                          double eps) {
  return ops::native_batch_norm(input, weight, bias, mean, variance, false, momentum, eps);
}

std::tuple<Tensor, Tensor, Tensor, Tensor, Tensor> internal_native_batch_norm_legit_functional(
    const Tensor& input, const Tensor& weight, const Tensor& bias, const Tensor& mean, const Tensor& variance,
    bool training, double momentum, double eps) {
  const Tensor newMean = ops::clone(mean);
  const Tensor newVariance = ops::clone(variance);
  return std::tuple_cat(ops::native_batch_norm(input, weight, bias, newMean, newVariance, training, momentum, eps),
                        std::tuple(newMean, newVariance));
}

TensorQuadruple internal_batch_norm_with_update(const Tensor& input, const Tensor& weight, const Tensor& bias,
                                                const Tensor& mean, const Tensor& variance, double momentum,
                                                double eps) {
  return withReserve(ops::native_batch_norm(input, weight, bias, mean, variance, true, momentum, eps));
}

TensorQuadruple internal_batch_norm_no_update(const Tensor& input, const Tensor& weight, const Tensor& bias,
                                              const Tensor& mean, const Tensor& variance, double momentum, double eps) {
  return withReserve(ops::native_batch_norm(input, weight, bias, mean, variance, false, momentum, eps));
}

TensorQuadruple cudnn_batch_norm(const Tensor& input, const Tensor& weight, const Tensor& bias, const Tensor& mean,
                                 const Tensor& variance, bool training, double momentum, double eps) {
  return withReserve(ops::native_batch_norm(input, weight, bias, mean, variance, training, momentum, eps));
}

TensorTriple native_batch_norm_backward(const Tensor& gradient, const Tensor& input, const Tensor& weight,
                                        const Tensor& runningMean, const Tensor& runningVariance,
                                        const Tensor& savedMean, const Tensor& savedInverseDeviation, bool training,
                                        double eps, ListRef<bool> wanted) {
  checkDimRange(TensorArg(input, "input", 2), 2, kMaxDimensions);
  Shape dims = dimsBetween(0, input.dim());
  dims.eraseAt(1);
  const Tensor& mean = training ? savedMean : runningMean;
  const Tensor& spread = training ? savedInverseDeviation : runningVariance;
  TW_CHECK(mean.defined() && spread.defined(), "the {} statistics are needed", training ? "saved" : "running");
  const Int channels = input.size(1);
  const ScalarType dtype =
      checkParameters(input, {channels}, {{weight, "weight", 3}, {mean, "mean", 0}, {spread, "variance", 0}});
  const auto alongChannels = [&](const Tensor& values) {
    return values.defined() ? ops::reshape(contiguousWide(values), withSize(Shape(input.dim() - 1, 1), 0, channels))
                            : values;
  };
  const Tensor inverseDeviation = training ? alongChannels(spread) : ops::rsqrt(ops::add(alongChannels(spread), eps));
  const NormGradient norm{gradient, input, alongChannels(mean), inverseDeviation, alongChannels(weight)};
  // The kernel runs along each plane, so it is of no use where the channels come last.
  const Int area = sizeBetween(input.sizes(), 2, input.dim());
  if (!training || area < 4 || !input.isContiguous() || !norm.suitsKernel(wanted))
    return norm.compute(training ? IntList(dims) : IntList(), dims, {channels}, dtype, wanted);
  return norm.computeBy(
      [&](const kernels::NormGradients& operands) {
        kernels::batchNormGradients(operands, toIndex(input.size(0)), toIndex(channels), toIndex(area));
      },
      {channels}, wanted);
}

Tensor instance_norm(const Tensor& input, const Tensor& weight, const Tensor& bias, const Tensor& mean,
                     const Tensor& variance, bool usesInputStatistics, double momentum, double eps) {
  if (!usesInputStatistics || input.numel() == 0)
    return ops::batch_norm(input, weight, bias, mean, variance, false, momentum, eps);
  checkDimRange(TensorArg(input, "input", 1), 3, kMaxDimensions);
  checkParameters(input, {input.size(1)}, {{mean, "running_mean", 4}, {variance, "running_var", 5}});
  Tensor output = ops::group_norm(input, input.size(1), weight, bias, eps);
  if (mean.defined() || variance.defined()) {
    const GradMode unrecorded(false);
    const Tensor planes = castTo(withFlatSpace(input), wideTypeOf(input.dtype()));
    const auto [variances, means] = ops::var_mean(planes, IntList{2}, std::optional<Scalar>(0), false);
    track({mean, variance}, {ops::mean(means, IntList{0}), ops::mean(variances, IntList{0})}, planes.size(2), momentum);
  }
  return output;
}

}  // namespace tw::impl
