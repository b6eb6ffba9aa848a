- schema: special_bessel_j0(Tensor self) -> Tensor
  doc: The Bessel function of the first kind and order 0.
  tags: [pointwise]
  derivative:
    self: -grad * special_bessel_j1(self)
- schema: special_bessel_j1(Tensor self) -> Tensor
  doc: The Bessel function of the first kind and order 1.
  tags: [pointwise]
  derivative:
    self: grad * where(self == 0, 0.5, special_bessel_j0(self) - result / masked_fill(self, self == 0, 1))
- schema: special_bessel_y0(Tensor self) -> Tensor
  doc: The Bessel function of the second kind and order 0.
  tags: [pointwise]
  derivative:
    self: -grad * special_bessel_y1(self)
- schema: special_bessel_y1(Tensor self) -> Tensor
  doc: The Bessel function of the second kind and order 1.
  tags: [pointwise]
  derivative:
    self: grad * where(self == 0, inf, special_bessel_y0(self) - result / self)
- schema: special_spherical_bessel_j0(Tensor x) -> Tensor
  doc: The spherical Bessel function of the first kind and order 0.
  tags: [pointwise]
- schema: i0(Tensor self) -> Tensor
  doc: The modified Bessel function of the first kind and order 0.
  overloads:
    - special_i0(Tensor self) -> Tensor
    - special_modified_bessel_i0(Tensor self) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad * special_i1(self)
- schema: special_i1(Tensor self) -> Tensor
  doc: The modified Bessel function of the first kind and order 1.
  overloads:
    - special_modified_bessel_i1(Tensor self) -> Tensor
  tags: [pointwise]
  derivative:
    self: grad * where(self == 0, 0.5, i0(self) - result / masked_fill(self, self == 0, 1))
- schema: special_i0e(Tensor self) -> Tensor
  doc: The function `i0`, divided by the exponential of its argument's magnitude.
  tags: [pointwise]
  derivative:
    self: grad * (special_i1e(self) - sgn(self) * result)
- schema: special_i1e(Tensor self) -> Tensor
  doc: The function `i1`, divided by the exponential of its argument's magnitude.
  tags: [pointwise]
  derivative:
    self: grad * where(self == 0, 0.5, special_i0e(self) - result * (sgn(self) + 1 / masked_fill(self, self == 0, 1)))
- schema: special_modified_bessel_k0(Tensor self) -> Tensor
  doc: The modified Bessel function of the second kind and order 0.
  tags: [pointwise]
  derivative:
    self: -grad * special_modified_bessel_k1(self)
- schema: special_modified_bessel_k1(Tensor self) -> Tensor
  doc: The modified Bessel function of the second kind and order 1.
  tags: [pointwise]
  derivative:
    self: -grad * (special_modified_bessel_k0(self) + result / self)
- schema: special_scaled_modified_bessel_k0(Tensor x) -> Tensor
  doc: The function `modifiedBesselK0`, times the exponential of its argument.
  tags: [pointwise]
- schema: special_scaled_modified_bessel_k1(Tensor x) -> Tensor
  doc: The function `modifiedBesselK1`, times the exponential of its argument.
  tags: [pointwise]
- schema: special_airy_ai(Tensor x) -> Tensor
  doc: The Airy function Ai.
  tags: [pointwise]
