- schema: exp(Tensor self) -> Tensor
  doc: e to the power of each element.
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(result)
- schema: log(Tensor self) -> Tensor
  doc: The natural logarithm.
  tags: [pointwise, inplace]
  derivative:
    self: grad / conj(self)
- schema: sqrt(Tensor self) -> Tensor
  doc: The square root.
  tags: [pointwise, inplace]
  derivative:
    self: grad / conj(result * 2)
- schema: rsqrt(Tensor self) -> Tensor
  doc: One over the square root.
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(result * result * result * -0.5)
- schema: sin(Tensor self) -> Tensor
  doc: The sine.
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(cos(self))
- schema: cos(Tensor self) -> Tensor
  doc: The cosine.
  tags: [pointwise, inplace]
  derivative:
    self: -grad * conj(sin(self))
- schema: tanh(Tensor self) -> Tensor
  doc: The hyperbolic tangent.
  tags: [pointwise, inplace]
  derivative:
    self: tanh_backward(grad, result)
- schema: erf(Tensor self) -> Tensor
  doc: The error function.
  overloads:
    - special_erf(Tensor self) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad * exp(-self * self) * 1.1283791670955126
- schema: floor(Tensor self) -> Tensor
  doc: Rounds down.
  tags: [pointwise, inplace]
  derivative:
    self: zeros_like(grad)
- schema: ceil(Tensor self) -> Tensor
  doc: Rounds up.
  tags: [pointwise, inplace]
  derivative:
    self: zeros_like(grad)
- schema: trunc(Tensor self) -> Tensor
  doc: Rounds toward zero.
  overloads:
    - fix(Tensor self) -> Tensor
    - fix_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    self: zeros_like(grad)
- schema: round(Tensor self) -> Tensor
  doc: Rounds to the nearest whole number, and halves to the even one.
  tags: [pointwise, inplace]
  derivative:
    self: zeros_like(grad)
- schema: round.decimals(Tensor self, *, int decimals) -> Tensor
  doc: Rounds to a number of decimal places, which may be negative.
  tags: [pointwise, inplace]
  derivative:
    self: zeros_like(grad)
- schema: special_round(Tensor self, *, int decimals=0) -> Tensor
  doc: Rounds to a number of decimal places, or to a whole number.
  tags: [pointwise]
  derivative:
    self: zeros_like(grad)
- schema: frac(Tensor self) -> Tensor
  doc: The part after the point, with the element's sign.
  tags: [pointwise, inplace]
  derivative:
    self: grad
- schema: exp2(Tensor self) -> Tensor
  doc: Two to the power of each element.
  overloads:
    - special_exp2(Tensor self) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(result) * 0.6931471805599453
- schema: expm1(Tensor self) -> Tensor
  doc: The exponential minus one, accurate near zero.
  overloads:
    - special_expm1(Tensor self) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(result + 1)
- schema: log2(Tensor self) -> Tensor
  doc: The logarithm to base 2.
  tags: [pointwise, inplace]
  derivative:
    self: grad / conj(self * 0.6931471805599453)
- schema: log10(Tensor self) -> Tensor
  doc: The logarithm to base 10.
  tags: [pointwise, inplace]
  derivative:
    self: grad / conj(self * 2.302585092994046)
- schema: log1p(Tensor self) -> Tensor
  doc: The logarithm of one plus each element, accurate near zero.
  overloads:
    - special_log1p(Tensor self) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad / conj(self + 1)
- schema: logaddexp(Tensor self, Tensor other) -> Tensor
  doc: The logarithm of the sum of two exponentials.
  tags: [pointwise]
  derivative:
    self: grad / conj(exp(other - self) + 1)
    other: grad / conj(exp(self - other) + 1)
- schema: logaddexp2(Tensor self, Tensor other) -> Tensor
  doc: The logarithm to base 2 of the sum of two powers of 2.
  tags: [pointwise]
  derivative:
    self: grad / (exp2(other - self) + 1)
    other: grad / (exp2(self - other) + 1)
