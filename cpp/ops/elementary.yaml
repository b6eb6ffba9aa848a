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
  overloads:
    - special_erf(Tensor self) -> Tensor
  tags: [pointwise, inplace]
- schema: floor(Tensor self) -> Tensor
  doc: Rounds down.
  tags: [pointwise, inplace]
- schema: ceil(Tensor self) -> Tensor
  doc: Rounds up.
  tags: [pointwise, inplace]
- schema: trunc(Tensor self) -> Tensor
  doc: Rounds toward zero.
  overloads:
    - fix(Tensor self) -> Tensor
    - fix_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
- schema: round(Tensor self) -> Tensor
  doc: Rounds to the nearest whole number, and halves to the even one.
  tags: [pointwise, inplace]
- schema: round.decimals(Tensor self, *, int decimals) -> Tensor
  doc: Rounds to a number of decimal places, which may be negative.
  tags: [pointwise, inplace]
- schema: special_round(Tensor self, *, int decimals=0) -> Tensor
  doc: Rounds to a number of decimal places, or to a whole number.
  tags: [pointwise]
- schema: frac(Tensor self) -> Tensor
  doc: The part after the point, with the element's sign.
  tags: [pointwise, inplace]
- schema: exp2(Tensor self) -> Tensor
  doc: Two to the power of each element.
  overloads:
    - special_exp2(Tensor self) -> Tensor
  tags: [pointwise, inplace]
- schema: expm1(Tensor self) -> Tensor
  doc: The exponential minus one, accurate near zero.
  overloads:
    - special_expm1(Tensor self) -> Tensor
  tags: [pointwise, inplace]
- schema: log2(Tensor self) -> Tensor
  doc: The logarithm to base 2.
  tags: [pointwise, inplace]
- schema: log10(Tensor self) -> Tensor
  doc: The logarithm to base 10.
  tags: [pointwise, inplace]
- schema: log1p(Tensor self) -> Tensor
  doc: The logarithm of one plus each element, accurate near zero.
  overloads:
    - special_log1p(Tensor self) -> Tensor
  tags: [pointwise, inplace]
- schema: logaddexp(Tensor self, Tensor other) -> Tensor
  doc: The logarithm of the sum of two exponentials.
  tags: [pointwise]
- schema: logaddexp2(Tensor self, Tensor other) -> Tensor
  doc: The logarithm to base 2 of the sum of two powers of 2.
  tags: [pointwise]
