- schema: exp(Tensor self) -> Tensor
  doc: e to the power of each element.
  tags: [pointwise, inplace]
- schema: log(Tensor self) -> Tensor
  doc: The natural logarithm.
  tags: [pointwise, inplace]
- schema: sqrt(Tensor self) -> Tensor
  doc: The square root.
  tags: [pointwise, inplace]
- schema: rsqrt(Tensor self) -> Tensor
  doc: One over the square root.
  tags: [pointwise, inplace]
- schema: sin(Tensor self) -> Tensor
  doc: The sine.
  tags: [pointwise, inplace]
- schema: cos(Tensor self) -> Tensor
  doc: The cosine.
  tags: [pointwise, inplace]
- schema: tanh(Tensor self) -> Tensor
  doc: The hyperbolic tangent.
  tags: [pointwise, inplace]
- schema: erf(Tensor self) -> Tensor
  doc: The error function.
  tags: [pointwise, inplace]
- schema: floor(Tensor self) -> Tensor
  doc: Rounds down.
  tags: [pointwise, inplace]
- schema: ceil(Tensor self) -> Tensor
  doc: Rounds up.
  tags: [pointwise, inplace]
- schema: trunc(Tensor self) -> Tensor
  doc: Rounds toward zero.
  tags: [pointwise, inplace]
- schema: round(Tensor self) -> Tensor
  doc: Rounds to the nearest whole number, and halves to the even one.
  tags: [pointwise, inplace]
