- schema: special_chebyshev_polynomial_t(Tensor x, Tensor n) -> Tensor
  doc: The Chebyshev polynomial of the first kind and degree `n`.
  overloads:
    - special_chebyshev_polynomial_t.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_chebyshev_polynomial_t.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
- schema: special_chebyshev_polynomial_u(Tensor x, Tensor n) -> Tensor
  doc: The Chebyshev polynomial of the second kind and degree `n`.
  overloads:
    - special_chebyshev_polynomial_u.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_chebyshev_polynomial_u.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
- schema: special_chebyshev_polynomial_v(Tensor x, Tensor n) -> Tensor
  doc: The Chebyshev polynomial of the third kind and degree `n`.
  overloads:
    - special_chebyshev_polynomial_v.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_chebyshev_polynomial_v.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
- schema: special_chebyshev_polynomial_w(Tensor x, Tensor n) -> Tensor
  doc: The Chebyshev polynomial of the fourth kind and degree `n`.
  overloads:
    - special_chebyshev_polynomial_w.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_chebyshev_polynomial_w.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
- schema: special_shifted_chebyshev_polynomial_t(Tensor x, Tensor n) -> Tensor
  doc: The Chebyshev polynomial of the first kind and degree `n`, moved to the interval from 0 to 1.
  overloads:
    - special_shifted_chebyshev_polynomial_t.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_shifted_chebyshev_polynomial_t.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
- schema: special_shifted_chebyshev_polynomial_u(Tensor x, Tensor n) -> Tensor
  doc: The Chebyshev polynomial of the second kind and degree `n`, moved to the interval from 0 to 1.
  overloads:
    - special_shifted_chebyshev_polynomial_u.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_shifted_chebyshev_polynomial_u.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
- schema: special_shifted_chebyshev_polynomial_v(Tensor x, Tensor n) -> Tensor
  doc: The Chebyshev polynomial of the third kind and degree `n`, moved to the interval from 0 to 1.
  overloads:
    - special_shifted_chebyshev_polynomial_v.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_shifted_chebyshev_polynomial_v.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
- schema: special_shifted_chebyshev_polynomial_w(Tensor x, Tensor n) -> Tensor
  doc: The Chebyshev polynomial of the fourth kind and degree `n`, moved to the interval from 0 to 1.
  overloads:
    - special_shifted_chebyshev_polynomial_w.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_shifted_chebyshev_polynomial_w.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
- schema: special_hermite_polynomial_h(Tensor x, Tensor n) -> Tensor
  doc: The physicist's Hermite polynomial of degree `n`.
  overloads:
    - special_hermite_polynomial_h.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_hermite_polynomial_h.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
- schema: special_hermite_polynomial_he(Tensor x, Tensor n) -> Tensor
  doc: The probabilist's Hermite polynomial of degree `n`.
  overloads:
    - special_hermite_polynomial_he.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_hermite_polynomial_he.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
- schema: special_laguerre_polynomial_l(Tensor x, Tensor n) -> Tensor
  doc: The Laguerre polynomial of degree `n`.
  overloads:
    - special_laguerre_polynomial_l.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_laguerre_polynomial_l.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
- schema: special_legendre_polynomial_p(Tensor x, Tensor n) -> Tensor
  doc: The Legendre polynomial of degree `n`.
  overloads:
    - special_legendre_polynomial_p.x_scalar(Scalar x, Tensor n) -> Tensor
    - special_legendre_polynomial_p.n_scalar(Tensor x, Scalar n) -> Tensor
  tags: [pointwise]
