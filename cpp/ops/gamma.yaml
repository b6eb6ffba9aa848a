- schema: lgamma(Tensor self) -> Tensor
  doc: The logarithm of the gamma function's magnitude.
  overloads:
    - special_gammaln(Tensor self) -> Tensor
  tags: [pointwise, inplace]
- schema: digamma(Tensor self) -> Tensor
  doc: The derivative of `lgamma`.
  overloads:
    - special_digamma(Tensor self) -> Tensor
    - special_psi(Tensor self) -> Tensor
  tags: [pointwise, inplace]
- schema: polygamma(int n, Tensor self) -> Tensor
  doc: The derivative of order `n` of `digamma`.
  overloads:
    - special_polygamma(int n, Tensor self) -> Tensor
    - polygamma_(Tensor(a!) self, int n) -> Tensor(a!)
  tags: [pointwise]
- schema: mvlgamma(Tensor self, int p) -> Tensor
  doc: The logarithm of the multivariate gamma function of dimension `p`.
  overloads:
    - special_multigammaln(Tensor self, int p) -> Tensor
  tags: [pointwise, inplace]
- schema: igamma(Tensor self, Tensor other) -> Tensor
  doc: The regularized lower incomplete gamma function.
  overloads:
    - special_gammainc(Tensor self, Tensor other) -> Tensor
  tags: [pointwise, inplace]
- schema: igammac(Tensor self, Tensor other) -> Tensor
  doc: The regularized upper incomplete gamma function.
  overloads:
    - special_gammaincc(Tensor self, Tensor other) -> Tensor
  tags: [pointwise, inplace]
- schema: special_zeta(Tensor self, Tensor other) -> Tensor
  doc: The Hurwitz zeta function.
  overloads:
    - special_zeta.other_scalar(Tensor self, Scalar other) -> Tensor
    - special_zeta.self_scalar(Scalar self, Tensor other) -> Tensor
  tags: [pointwise]
