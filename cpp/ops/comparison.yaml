- schema: eq.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Whether elements are equal.
  overloads:
    - eq.Scalar(Tensor self, Scalar other) -> Tensor
  tags: [pointwise, inplace]
- schema: ne.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Whether elements differ.
  overloads:
    - ne.Scalar(Tensor self, Scalar other) -> Tensor
    - not_equal.Tensor(Tensor self, Tensor other) -> Tensor
    - not_equal.Scalar(Tensor self, Scalar other) -> Tensor
    - not_equal_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - not_equal_.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace]
- schema: lt.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Whether `self` is less.
  overloads:
    - lt.Scalar(Tensor self, Scalar other) -> Tensor
    - less.Tensor(Tensor self, Tensor other) -> Tensor
    - less.Scalar(Tensor self, Scalar other) -> Tensor
    - less_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - less_.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace]
- schema: le.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Whether `self` is less or equal.
  overloads:
    - le.Scalar(Tensor self, Scalar other) -> Tensor
    - less_equal.Tensor(Tensor self, Tensor other) -> Tensor
    - less_equal.Scalar(Tensor self, Scalar other) -> Tensor
    - less_equal_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - less_equal_.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace]
- schema: gt.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Whether `self` is greater.
  overloads:
    - gt.Scalar(Tensor self, Scalar other) -> Tensor
    - greater.Tensor(Tensor self, Tensor other) -> Tensor
    - greater.Scalar(Tensor self, Scalar other) -> Tensor
    - greater_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - greater_.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace]
- schema: ge.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Whether `self` is greater or equal.
  overloads:
    - ge.Scalar(Tensor self, Scalar other) -> Tensor
    - greater_equal.Tensor(Tensor self, Tensor other) -> Tensor
    - greater_equal.Scalar(Tensor self, Scalar other) -> Tensor
    - greater_equal_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - greater_equal_.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace]
- schema: isnan(Tensor self) -> Tensor
  doc: Whether elements are NaN.
  tags: [pointwise]
- schema: isinf(Tensor self) -> Tensor
  doc: Whether elements are infinite.
  tags: [pointwise]
- schema: isfinite(Tensor self) -> Tensor
  doc: Whether elements are neither NaN nor infinite.
  tags: [pointwise]
- schema: where.self(Tensor condition, Tensor self, Tensor other) -> Tensor
  doc: Takes `self` where `condition` holds, and `other` elsewhere.
  overloads:
    - where.ScalarOther(Tensor condition, Tensor self, Scalar other) -> Tensor
    - where.ScalarSelf(Tensor condition, Scalar self, Tensor other) -> Tensor
    - where.Scalar(Tensor condition, Scalar self, Scalar other) -> Tensor
  tags: [pointwise]
  derivative:
    self: where(condition, grad, 0)
    other: where(condition, 0, grad)
- schema: masked_fill.Tensor(Tensor self, Tensor mask, Tensor value) -> Tensor
  doc: Puts `value` where `mask` holds.
  tags: [pointwise, inplace]
  derivative:
    self: masked_fill(grad, mask, 0)
    value: where(mask, grad, 0)
- schema: masked_fill.Scalar(Tensor self, Tensor mask, Scalar value) -> Tensor
  doc: Puts `value` where `mask` holds.
  tags: [pointwise, inplace]
  derivative:
    self: masked_fill(grad, mask, 0)
- schema: equal(Tensor self, Tensor other) -> bool
  doc: Whether two tensors have the same shape and values.
- schema: isposinf(Tensor self) -> Tensor
  doc: Whether elements are plus infinity.
  tags: [pointwise]
- schema: isneginf(Tensor self) -> Tensor
  doc: Whether elements are minus infinity.
  tags: [pointwise]
- schema: isreal(Tensor self) -> Tensor
  doc: Whether elements have no imaginary part.
  tags: [pointwise]
- schema: isclose(Tensor self, Tensor other, float rtol=1.0000000000000001e-05, float atol=1e-08, bool equal_nan=False) -> Tensor
  doc: Whether elements differ by at most `atol` plus `rtol` times the magnitude of `other`.
- schema: allclose(Tensor self, Tensor other, float rtol=1.0000000000000001e-05, float atol=1e-08, bool equal_nan=False) -> bool
  doc: Whether all elements are close, in the sense of `isclose`.
