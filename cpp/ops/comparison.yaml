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
  tags: [pointwise, inplace]
- schema: lt.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Whether `self` is less.
  overloads:
    - lt.Scalar(Tensor self, Scalar other) -> Tensor
    - less.Tensor(Tensor self, Tensor other) -> Tensor
    - less.Scalar(Tensor self, Scalar other) -> Tensor
  tags: [pointwise, inplace]
- schema: le.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Whether `self` is less or equal.
  overloads:
    - le.Scalar(Tensor self, Scalar other) -> Tensor
    - less_equal.Tensor(Tensor self, Tensor other) -> Tensor
    - less_equal.Scalar(Tensor self, Scalar other) -> Tensor
  tags: [pointwise, inplace]
- schema: gt.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Whether `self` is greater.
  overloads:
    - gt.Scalar(Tensor self, Scalar other) -> Tensor
    - greater.Tensor(Tensor self, Tensor other) -> Tensor
    - greater.Scalar(Tensor self, Scalar other) -> Tensor
  tags: [pointwise, inplace]
- schema: ge.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Whether `self` is greater or equal.
  overloads:
    - ge.Scalar(Tensor self, Scalar other) -> Tensor
    - greater_equal.Tensor(Tensor self, Tensor other) -> Tensor
    - greater_equal.Scalar(Tensor self, Scalar other) -> Tensor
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
- schema: masked_fill.Tensor(Tensor self, Tensor mask, Tensor value) -> Tensor
  doc: Puts `value` where `mask` holds.
  tags: [pointwise, inplace]
- schema: masked_fill.Scalar(Tensor self, Tensor mask, Scalar value) -> Tensor
  doc: Puts `value` where `mask` holds.
  tags: [pointwise, inplace]
- schema: equal(Tensor self, Tensor other) -> bool
  doc: Whether two tensors have the same shape and values.
