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

}  // namespace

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
  const bool isRecorded = query.isRecorded() || key.isRecorded() || value.isRecorded() || mask.isRecorded();
  if (query.dtype() == ScalarType::Double || dropout > 0 || isRecorded) {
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

  // Laid out like the query, whose heads usually lie side by side, so that merging them afterwards copies nothing.
  const Shape sizes = withSize(q.sizes(), -1, v.size(-1));
  const bool headsAreInner = query.dim() == 4 && q.stride(1) != 0 && q.stride(1) < q.stride(2);
  const Tensor output = Tensor::empty(
      {sizes, stridesInOrder(sizes, headsAreInner ? Shape{0, 2, 1, 3} : Shape{0, 1, 2, 3})}, ScalarType::Float);
  if (output.hasValues()) {
    kernels::attend({toIndex(q.size(0)), toIndex(q.size(1)), toIndex(q.size(1) / k.size(1)), toIndex(queries),
                     toIndex(keys), toIndex(q.size(3)), toIndex(v.size(3)), arrayOf<const float>(q),
                     arrayOf<const float>(k), arrayOf<const float>(v), arrayOf<const float>(terms),
                     arrayOf<float>(output), static_cast<float>(factor), isCausal});
  }
  leading.append(IntList{queries, v.size(-1)});
  return castTo(ops::view(output, leading), query.dtype());
}

}  // namespace tw::impl
