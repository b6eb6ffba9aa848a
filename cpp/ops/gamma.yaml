- schema: lgamma(Tensor self) -> Tensor
  doc: The logarithm of the gamma function's magnitude.
  overloads:
    - special_gammaln(Tensor self) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad * digamma(self)
- schema: digamma(Tensor self) -> Tensor
  doc: The derivative of `lgamma`.
  overloads:
    - special_digamma(Tensor self) -> Tensor
    - special_psi(Tensor self) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad * polygamma(1, self)
- schema: polygamma(int n, Tensor self) -> Tensor
  doc: The derivative of order `n` of `digamma`.
  overloads:
    - special_polygamma(int n, Tensor self) -> Tensor
    - polygamma_(Tensor(a!) self, int n) -> Tensor(a!)
  tags: [pointwise]
  derivative:
    self: grad * polygamma(n + 1, self)
- schema: mvlgamma(Tensor self, int p) -> Tensor
  doc: The logarithm of the multivariate gamma function of dimension `p`.
  overloads:
    - special_multigammaln(Tensor self, int p) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad * sum(digamma(as_column(self) - arange(p, dtype=self.dtype) / 2), -1)
- schema: igamma(Tensor self, Tensor other) -> Tensor
  doc: The regularized lower incomplete gamma function.
  overloads:
    - special_gammainc(Tensor self, Tensor other) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    other: grad * incomplete_gamma_slope(self, other)
- schema: igammac(Tensor self, Tensor other) -> Tensor
  doc: The regularized upper incomplete gamma function.
  overloads:
    - special_gammaincc(Tensor self, Tensor other) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    other: -grad * incomplete_gamma_slope(self, other)
- schema: special_zeta(Tensor self, Tensor other) -> Tensor
  doc: The Hurwitz zeta function.
  overloads:
    - special_zeta.other_scalar(Tensor self, Scalar other) -> Tensor
    - special_zeta.self_scalar(Scalar self, Tensor other) -> Tensor
  tags: [pointwise]
  derivative:
    other: -grad * self * special_zeta(self + 1, other)
