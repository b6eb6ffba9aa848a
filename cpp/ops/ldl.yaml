- schema: linalg_ldl_factor_ex(Tensor self, *, bool hermitian=False, bool check_errors=False) -> (Tensor LD, Tensor pivots, Tensor info)
  doc: Like `linalg.ldlFactor`, with the position of the first zero pivot in `info`, counted from 1, or 0.
- schema: linalg_ldl_factor(Tensor self, *, bool hermitian=False) -> (Tensor LD, Tensor pivots)
  doc: Factors symmetric or Hermitian matrices, which may be indefinite, into the compact form of LAPACK's `sytrf`.
- schema: linalg_ldl_solve(Tensor LD, Tensor pivots, Tensor B, *, bool hermitian=False) -> Tensor
  doc: Solves a system, given the result of `linalg.ldlFactor` for its matrix.
