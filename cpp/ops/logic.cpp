#include "ops/logic.h"

#include "ops/support/pointwise.h"

namespace tw::impl {
namespace {

template <typename Combine>
Tensor combineTruths(Out out, const Tensor& self, const Tensor& other, Combine combine) {
  const Tensor a = castTo(self, ScalarType::Bool);
  const Tensor b = other.isSame(self) ? a : castTo(other, ScalarType::Bool);
  if (out.tensor || a.sizes() != b.sizes() || !a.isContiguous() || !b.isContiguous())
    return pointwise<kBool>(out, combine, a, b);
  // Masks of one shape need not be widened to int64 and back.
  Tensor result = Tensor::empty(a.sizes(), ScalarType::Bool);
  if (!result.hasValues()) return result;
  vectorLoop(toIndex(result.numel()),
             [combine, left = a.bytes(), right = b.bytes(), to = result.data<bool>()](std::size_t i) {
               to[i] = combine(loadElement<bool>(left + i), loadElement<bool>(right + i));
             });
  return result;
}

template <typename Combine>
Tensor combineBits(Out out, const Tensor& self, const Tensor& other, Combine combine) {
  if (resultType(self, other) == ScalarType::Bool) return combineTruths(out, self, other, combine);
  return pointwise<kInteger>(out, combine, self, other);
}

/// Any other count, even a negative one, shifts every bit out.
bool isWithinWord(Int count) { return count >= 0 && count < 64; }

}  // namespace

Tensor logical_and(Out out, const Tensor& self, const Tensor& other) {
  return combineTruths(out, self, other, std::bit_and<>());
}

Tensor logical_or(Out out, const Tensor& self, const Tensor& other) {
  return combineTruths(out, self, other, std::bit_or<>());
}

Tensor logical_xor(Out out, const Tensor& self, const Tensor& other) {
  return combineTruths(out, self, other, std::bit_xor<>());
}

Tensor logical_not(Out out, const Tensor& self) {
  return combineTruths(out, self, self, [](bool truth, bool) { return !truth; });
}

Tensor bitwise_and(Out out, const Tensor& self, const Tensor& other) {
  return combineBits(out, self, other, std::bit_and<>());
}

Tensor bitwise_or(Out out, const Tensor& self, const Tensor& other) {
  return combineBits(out, self, other, std::bit_or<>());
}

Tensor bitwise_xor(Out out, const Tensor& self, const Tensor& other) {
  return combineBits(out, self, other, std::bit_xor<>());
}

Tensor bitwise_not(Out out, const Tensor& self) {
  return self.dtype() == ScalarType::Bool ? logical_not(out, self) : pointwise<kInteger>(out, std::bit_not<>(), self);
}

Tensor bitwise_left_shift(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kInteger>(
      out, [](Int bits, Int count) { return isWithinWord(count) ? bits << count : 0; }, self, other);
}

Tensor bitwise_right_shift(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kInteger>(
      out, [](Int bits, Int count) { return bits >> (isWithinWord(count) ? count : 63); }, self, other);
}

}  // namespace tw::impl
