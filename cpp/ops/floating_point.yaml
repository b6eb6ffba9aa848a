- schema: signbit(Tensor self) -> Tensor
  doc: Whether the sign bit is set, as it is in -0.
  tags: [pointwise]
- schema: copysign.Tensor(Tensor self, Tensor other) -> Tensor
  doc: The magnitude of `self` with the sign of `other`.
  overloads:
    - copysign.Scalar(Tensor self, Scalar other) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: where(self == 0, 0, grad * sign(self) * sign(result))
    other: zeros_like(grad)
- schema: nextafter(Tensor self, Tensor other) -> Tensor
  doc: The next number that the dtype can hold, in the direction of `other`.
  tags: [inplace]
  derivative:
    self: where(self == other, 0, grad)
    other: zeros_like(grad)
- schema: frexp.Tensor(Tensor self) -> (Tensor mantissa, Tensor exponent)
  doc: Splits into a mantissa, whose magnitude is from 0.5 up to 1, and a power of two.
  derivative:
    self: grad / exp2(to(result1, grad.dtype))
- schema: ldexp.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Multiplies by two to the power of `other`.
  overloads:
    - ldexp_(Tensor(a!) self, Tensor other) -> Tensor(a!)
- schema: nan_to_num(Tensor self, float? nan=None, float? posinf=None, float? neginf=None) -> Tensor
  doc: Replaces NaN and the infinities, by default with 0 and the dtype's extremes.
  tags: [pointwise, inplace]
  derivative:
    self: grad * isfinite(self)
