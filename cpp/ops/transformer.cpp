#include "ops/transformer.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "ops/activation.h"
#include "ops/arithmetic.h"
#include "ops/attention.h"
#include "ops/comparison.h"
#include "ops/conversion.h"
#include "ops/matmul.h"
#include "ops/normalization.h"
#include "ops/reduction.h"
#include "ops/reshaping.h"
#include "ops/slicing.h"

namespace tw::impl {
namespace {

/// True where a key may not be seen, for scores of (batch, head, query, key).
Tensor hiddenKeys(const Tensor& mask, std::optional<Int> maskType) {
  constexpr Int kKeyPadding = 1;
  Tensor isHidden = ops::to(mask, ScalarType::Bool);
  if (mask.dim() != 2 || maskType.value_or(kKeyPadding) != kKeyPadding) return isHidden;
  return ops::reshape(isHidden, {mask.size(0), 1, 1, mask.size(1)});
}

}  // namespace

std::tuple<Tensor, Tensor> internal_native_multi_head_attention(const Tensor& query, const Tensor& key,
                                                                const Tensor& value, Int width, Int heads,
                                                                const Tensor& inputWeight, const Tensor& inputBias,
                                                                const Tensor& outputWeight, const Tensor& outputBias,
                                                                const Tensor& mask, bool needsWeights,
                                                                bool averagesWeights, std::optional<Int> maskType) {
  checkDim(TensorArg(query, "query", 1), 3);
  checkSize(TensorArg(query, "query", 1), 2, width);
  checkSize(TensorArg(key, "key", 2), query.sizes());
  checkSize(TensorArg(value, "value", 3), query.sizes());
  checkSize(TensorArg(inputWeight, "qkv_weight", 6), {3 * width, width});
  checkSize(TensorArg(inputBias, "qkv_bias", 7), {3 * width});
  TW_CHECK(heads > 0 && width % heads == 0, "a width of {} does not divide into {} heads", width, heads);
  const auto project = [&](const Tensor& input, Int part) {
    const Tensor projected = ops::linear(input, ops::narrow(inputWeight, 0, part * width, width),
                                         ops::narrow(inputBias, 0, part * width, width));
    return ops::transpose(ops::unflatten(projected, 2, {heads, width / heads}), 1, 2);
  };
  const Tensor queries = project(query, 0);
  const Tensor keys = project(key, 1);
  const Tensor values = project(value, 2);

  Tensor attended;
  Tensor weights;
  if (needsWeights || mask.defined()) {
    Tensor scores = ops::matmul(ops::div(queries, std::sqrt(queries.size(3))), ops::transpose(keys, 2, 3));
    if (mask.defined())
      scores = ops::masked_fill(scores, hiddenKeys(mask, maskType), -std::numeric_limits<double>::infinity());
    weights = ops::softmax(scores, -1);
    attended = ops::matmul(weights, values);
  } else {
    attended = ops::scaled_dot_product_attention(queries, keys, values);
  }
  const Tensor output = ops::linear(ops::flatten(ops::transpose(attended, 1, 2), 2), outputWeight, outputBias);
  if (!needsWeights) return {output, Tensor()};
  return {output, averagesWeights ? ops::mean(weights, IntList{1}) : weights};
}

Tensor internal_transformer_encoder_layer_fwd(const Tensor& source, Int width, Int heads, const Tensor& inputWeight,
                                              const Tensor& inputBias, const Tensor& outputWeight,
                                              const Tensor& outputBias, bool usesGelu, bool isNormFirst, double eps,
                                              const Tensor& normWeight1, const Tensor& normBias1,
                                              const Tensor& normWeight2, const Tensor& normBias2, const Tensor& weight1,
                                              const Tensor& bias1, const Tensor& weight2, const Tensor& bias2,
                                              const Tensor& mask, std::optional<Int> maskType) {
  const auto residual = [&](const Tensor& x, const Tensor& weight, const Tensor& bias, const auto& block) {
    const auto norm = [&](const Tensor& input) { return ops::layer_norm(input, {width}, weight, bias, eps); };
    const Tensor sum = ops::add(x, block(isNormFirst ? norm(x) : x));
    return isNormFirst ? sum : norm(sum);
  };
  const Tensor attended = residual(source, normWeight1, normBias1, [&](const Tensor& x) {
    return std::get<0>(ops::internal_native_multi_head_attention(
        x, x, x, width, heads, inputWeight, inputBias, outputWeight, outputBias, mask, false, false, maskType));
  });
  return residual(attended, normWeight2, normBias2, [&](const Tensor& x) {
    const Tensor hidden = ops::linear(x, weight1, bias1);
    return ops::linear(usesGelu ? ops::gelu(hidden) : ops::relu(hidden), weight2, bias2);
  });
}

}  // namespace tw::impl
