#include "ops/attention.h"

#include <cmath>

#include "core/tensor_arg.h"
#include "kernels/attention.h"
#include "ops/activation.h"
#include "ops/arithmetic.h"
#include "ops/comparison.h"
#include "ops/conversion.h"
#include "ops/creation.h"
#include "ops/diagonals.h"
#include "ops/dropout.h"
#include "ops/joining.h"
#include "ops/matmul.h"
#include "ops/reshaping.h"
#include "ops/support/copy.h"

namespace tw::impl {
namespace {

/// Broadcasts to `leading` dimensions, and merges them into (batch, head). Rows become contiguous.
Tensor asHeads(const Tensor& tensor, Shape leading, Int rows, Int columns) {
  const Shape merged{sizeBetween(leading, 0, std::ssize(leading) - 1), leading.empty() ? 1 : leading.back(), rows,
                     columns};
  leading.append(IntList{rows, columns});
  const Tensor heads = ops::reshape(broadcastTo(castTo(tensor, ScalarType::Float), leading), merged);
  return heads.stride(-1) == 1 ? heads : tw::contiguous(heads);
}

template <typename Element>
kernels::HeadArray<Element> arrayOf(const Tensor& heads) {
  if (!heads.defined()) return {};
  return {heads.data<float>(), toIndex(heads.stride(0)), toIndex(heads.stride(1)), toIndex(heads.stride(2))};
}

/// A mask as terms to add. What it only repeats is converted once.
Tensor additiveMask(const Tensor& mask) {
  if (mask.dtype() != ScalarType::Bool) return mask;
  Shape sizes(mask.sizes());
  for (Int dim = 0; dim + 1 < mask.dim(); ++dim) {
    if (mask.stride(dim) == 0) sizes[dim] = std::min<Int>(sizes[dim], 1);
  }
  return broadcastTo(ops::where(mask.view(sizes, mask.strides()), 0.0, -std::numeric_limits<double>::infinity()),
                     mask.sizes());
}

/// For what the kernel does not do: double precision, and dropout.
Tensor attendStepByStep(const Tensor& query, const Tensor& key, const Tensor& value, const Tensor& mask, double dropout,
                        bool isCausal, double factor, bool sharesHeads) {
  const ScalarType wide = wideTypeOf(query.dtype());
  const auto forQueryHeads = [&](const Tensor& tensor) {
    return ops::to(sharesHeads ? ops::repeat_interleave(tensor, query.size(-3) / tensor.size(-3), -3) : tensor, wide);
  };
  Tensor scores = ops::mul(ops::matmul(ops::to(query, wide), ops::transpose(forQueryHeads(key), -2, -1)), factor);
  if (mask.defined()) scores = ops::add(scores, broadcastTo(additiveMask(mask), scores.sizes()));
  if (isCausal) scores = ops::add(scores, additiveMask(ops::tril(ops::ones(scores.sizes().last(2), ScalarType::Bool))));
  const Tensor weights = ops::dropout(ops::internal_safe_softmax(scores, -1), dropout, true);
  return ops::to(ops::matmul(weights, forQueryHeads(value)), query.dtype());
}

/// Laid out like `model`, whose heads usually lie side by side, so that merging them afterwards copies nothing.
Tensor emptyHeads(const Tensor& model, Int columns) {
  const Shape sizes = withSize(model.sizes(), -1, columns);
  const bool headsAreInner = model.stride(1) != 0 && model.stride(1) < model.stride(2);
  return Tensor::empty({sizes, stridesInOrder(sizes, headsAreInner ? Shape{0, 2, 1, 3} : Shape{0, 1, 2, 3})},
                       ScalarType::Float);
}

void checkHeads(const TensorArg& heads, IntList sizes) {
  checkDtype(heads, {ScalarType::Float});
  checkSize(heads, sizes);
  TW_CHECK(heads->size(3) <= 1 || heads->stride(3) == 1 || heads->numel() == 0, "the rows of {} must be contiguous",
           heads);
}

void checkAllHeads(const Tensor& q, const Tensor& k, const Tensor& v, const Tensor& terms) {
  checkHeads({q, "query", 1}, {q.size(0), q.size(1), q.size(2), q.size(3)});
  checkHeads({k, "key", 2}, {q.size(0), k.size(1), k.size(2), q.size(3)});
  checkHeads({v, "value", 3}, {q.size(0), k.size(1), k.size(2), v.size(3)});
  if (terms.defined()) checkHeads({terms, "terms", 4}, {q.size(0), q.size(1), q.size(2), k.size(2)});
  TW_CHECK(k.size(1) == q.size(1) || (k.size(1) > 0 && q.size(1) % k.size(1) == 0),
           "the heads of {} do not divide those of {}", k, q);
}

kernels::Attention describeHeads(const Tensor& q, const Tensor& k, const Tensor& v, const Tensor& terms,
                                 const Tensor& output, bool isCausal, double scale) {
  return {toIndex(q.size(0)),
          toIndex(q.size(1)),
          toIndex(q.size(1) / k.size(1)),
          toIndex(q.size(2)),
          toIndex(k.size(2)),
          toIndex(q.size(3)),
          toIndex(v.size(3)),
          arrayOf<const float>(q),
          arrayOf<const float>(k),
          arrayOf<const float>(v),
          arrayOf<const float>(terms),
          arrayOf<float>(output),
          static_cast<float>(scale),
          isCausal};
}

}  // namespace

Tensor attend_heads(const Tensor& query, const Tensor& key, const Tensor& value, const Tensor& terms, bool isCausal,
                    double scale) {
  checkAllHeads(query, key, value, terms);
  Tensor output = emptyHeads(query, value.size(3));
  if (output.hasValues()) kernels::attend(describeHeads(query, key, value, terms, output, isCausal, scale));
  return output;
}

std::tuple<Tensor, Tensor, Tensor> attend_heads_backward(const Tensor& gradient, const Tensor& query, const Tensor& key,
                                                         const Tensor& value, const Tensor& terms, bool isCausal,
                                                         double scale) {
  checkAllHeads(query, key, value, terms);
  checkSize(TensorArg(key, "key", 3), 1, query.size(1));
  const Tensor ofOutput = gradient.stride(-1) == 1 ? gradient : tw::contiguous(gradient);
  checkHeads({ofOutput, "grad_output", 1}, withSize(query.sizes(), -1, value.size(3)));
  const Tensor ofQuery = emptyHeads(query, query.size(3));
  const Tensor ofKey = ops::zero_(emptyHeads(key, key.size(3)));
  const Tensor ofValue = ops::zero_(emptyHeads(value, value.size(3)));
  if (ofOutput.hasValues() && ofValue.hasValues()) {
    kernels::attendBackward(
        describeHeads(query, key, value, terms, {}, isCausal, scale),
        {arrayOf<const float>(ofOutput), arrayOf<float>(ofQuery), arrayOf<float>(ofKey), arrayOf<float>(ofValue)});
  } else {
    ops::zero_(ofQuery);
  }
  return {ofQuery, ofKey, ofValue};
}

Tensor scaled_dot_product_attention(const Tensor& query, const Tensor& key, const Tensor& value, const Tensor& mask,
                                    double dropout, bool isCausal, std::optional<double> scale, bool sharesHeads) {
  const TensorArg args[] = {{query, "query", 1}, {key, "key", 2}, {value, "value", 3}};
  for (const TensorArg& arg : args) {
    checkDimRange(arg, sharesHeads ? 3 : 2, kMaxDimensions);
    checkSameDtype(arg, args[0]);
  }
  checkSize(args[1], -1, query.size(-1));
  checkSize(args[2], -2, key.size(-2));
  if (mask.defined()) checkDtype({mask, "attn_mask", 4}, {ScalarType::Bool, ScalarType::Float, query.dtype()});
  checkFloating(args[0]);
  TW_CHECK(dropout >= 0 && dropout <= 1, "expected 'dropout_p' to lie between 0 and 1, but got {}", dropout);
  const double factor = scale.value_or(1 / std::sqrt(std::max<Int>(query.size(-1), 1)));

  const auto leadingOf = [](const Tensor& tensor) { return tensor.sizes().first(tensor.dim() - 2); };
  Shape keyLeading = broadcastSizes(leadingOf(key), leadingOf(value));
  const Int keyHeads = sharesHeads ? keyLeading.back() : 1;
  TW_CHECK(!sharesHeads || (keyHeads > 0 && query.size(-3) % keyHeads == 0),
           "{} key heads do not divide {} query heads", keyHeads, query.size(-3));
  // The backward kernel takes neither shared heads nor a mask that is trained.
  const bool isBeyondKernel =
      mask.isRecorded() || (sharesHeads && (query.isRecorded() || key.isRecorded() || value.isRecorded()));
  if (query.dtype() == ScalarType::Double || dropout > 0 || isBeyondKernel) {
    return attendStepByStep(query, key, value, mask, dropout, isCausal, factor, sharesHeads);
  }
  if (sharesHeads) keyLeading.back() = 1;
  Shape leading = broadcastSizes(leadingOf(query), keyLeading);
  keyLeading = sharesHeads ? withSize(leading, -1, keyHeads) : leading;

  const Int queries = query.size(-2);
  const Int keys = key.size(-2);
  const Tensor q = asHeads(query, leading, queries, query.size(-1));
  const Tensor k = asHeads(key, keyLeading, keys, key.size(-1));
  const Tensor v = asHeads(value, keyLeading, keys, value.size(-1));
  const Tensor terms = mask.defined() ? asHeads(additiveMask(mask), leading, queries, keys) : Tensor();

  const Tensor output = ops::attend_heads(q, k, v, terms, isCausal, factor);
  leading.append(IntList{queries, v.size(-1)});
  return castTo(ops::view(output, leading), query.dtype());
}

}  // namespace tw::impl
