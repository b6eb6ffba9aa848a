- schema: tan(Tensor self) -> Tensor
  doc: The tangent.
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(result * result + 1)
- schema: asin(Tensor self) -> Tensor
  doc: The inverse sine.
  overloads:
    - arcsin(Tensor self) -> Tensor
    - arcsin_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(rsqrt(1 - self * self))
- schema: acos(Tensor self) -> Tensor
  doc: The inverse cosine.
  overloads:
    - arccos(Tensor self) -> Tensor
    - arccos_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    self: -grad * conj(rsqrt(1 - self * self))
- schema: atan(Tensor self) -> Tensor
  doc: The inverse tangent.
  overloads:
    - arctan(Tensor self) -> Tensor
    - arctan_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    self: grad / conj(self * self + 1)
- schema: sinh(Tensor self) -> Tensor
  doc: The hyperbolic sine.
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(cosh(self))
- schema: cosh(Tensor self) -> Tensor
  doc: The hyperbolic cosine.
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(sinh(self))
- schema: asinh(Tensor self) -> Tensor
  doc: The inverse hyperbolic sine.
  overloads:
    - arcsinh(Tensor self) -> Tensor
    - arcsinh_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(rsqrt(self * self + 1))
- schema: acosh(Tensor self) -> Tensor
  doc: The inverse hyperbolic cosine.
  overloads:
    - arccosh(Tensor self) -> Tensor
    - arccosh_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(rsqrt(self + 1) * rsqrt(self - 1) if self.is_complex else rsqrt(self * self - 1))
- schema: atanh(Tensor self) -> Tensor
  doc: The inverse hyperbolic tangent.
  overloads:
    - arctanh(Tensor self) -> Tensor
    - arctanh_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    self: grad / conj(1 - self * self)
- schema: atan2(Tensor self, Tensor other) -> Tensor
  doc: The angle of the point with `self` as y and `other` as x.
  overloads:
    - arctan2(Tensor self, Tensor other) -> Tensor
    - arctan2_(Tensor(a!) self, Tensor other) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    scaled: masked_fill(grad / (self * self + other * other), (self == 0) & (other == 0), 0)
    self: scaled * other
    other: -scaled * self
- schema: atan2.out(Tensor self, Tensor other, *, Tensor(a!) out) -> Tensor(a!)
  doc: Writes `atan2` into `out`, which is resized if need be.
  kernel: atan2Into
  api: []
- schema: hypot(Tensor self, Tensor other) -> Tensor
  doc: The hypotenuse of a right triangle with these legs.
  tags: [pointwise, inplace]
  derivative:
    self: grad * self / result
    other: grad * other / result
- schema: sinc(Tensor self) -> Tensor
  doc: The sine of pi times x, divided by pi times x.
  overloads:
    - special_sinc(Tensor self) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: where(self == 0, 0, grad * conj((cos(self * pi) - result) / self))
- schema: deg2rad(Tensor self) -> Tensor
  doc: Converts degrees to radians.
  tags: [pointwise, inplace]
  derivative:
    self: deg2rad(grad)
- schema: rad2deg(Tensor self) -> Tensor
  doc: Converts radians to degrees.
  tags: [pointwise, inplace]
  derivative:
    self: rad2deg(grad)
