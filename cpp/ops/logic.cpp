#include "ops/logic.h"

#include "ops/support/pointwise.h"

namespace tw::impl {
namespace {

template <typename Combine>
Tensor combineTruths(Out out, const Tensor& self, const Tensor& other, Combine combine) {
  return pointwise<kBool>(out, combine, castTo(self, ScalarType::Bool), castTo(other, ScalarType::Bool));
}

/// Any other count, even a negative one, shifts every bit out.
bool isWithinWord(Int count) { return count >= 0 && count < 64; }

}  // namespace

Tensor logical_and(Out out, const Tensor& self, const Tensor& other) {
  return combineTruths(out, self, other, std::logical_and<>());
}

Tensor logical_or(Out out, const Tensor& self, const Tensor& other) {
  return combineTruths(out, self, other, std::logical_or<>());
}

Tensor logical_xor(Out out, const Tensor& self, const Tensor& other) {
  return combineTruths(out, self, other, std::not_equal_to<>());
}

Tensor logical_not(Out out, const Tensor& self) {
  return pointwise<kBool>(out, std::logical_not<>(), castTo(self, ScalarType::Bool));
}

Tensor bitwise_and(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kIntegral>(out, std::bit_and<>(), self, other);
}

Tensor bitwise_or(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kIntegral>(out, std::bit_or<>(), self, other);
}

Tensor bitwise_xor(Out out, const Tensor& self, const Tensor& other) {
  return pointwise<kIntegral>(out, std::bit_xor<>(), self, other);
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
