- schema: linalg_pinv.atol_rtol_tensor(Tensor self, *, Tensor? atol=None, Tensor? rtol=None, bool hermitian=False) -> Tensor
  doc: Gives the pseudoinverse. Singular values up to `atol`, or `rtol` times the largest, count as zero.
  overloads:
    - linalg_pinv.atol_rtol_float(Tensor self, *, float? atol=None, float? rtol=None, bool hermitian=False) -> Tensor
  derivative:
    self: pseudoinverse_gradient(grad, self, result)
- schema: linalg_pinv.rcond_tensor(Tensor self, Tensor rcond, bool hermitian=False) -> Tensor
  doc: Gives the pseudoinverse. Singular values up to `rcond` times the largest count as zero.
  kernel: pseudoinverse
  overloads:
    - linalg_pinv(Tensor self, float rcond, bool hermitian=False) -> Tensor
    - pinverse(Tensor self, float rcond=1.0000000000000001e-15) -> Tensor
- schema: linalg_matrix_rank.atol_rtol_tensor(Tensor input, *, Tensor? atol=None, Tensor? rtol=None, bool hermitian=False) -> Tensor
  doc: Counts the singular values above both `atol` and `rtol` times the largest.
  overloads:
    - linalg_matrix_rank.atol_rtol_float(Tensor self, *, float? atol=None, float? rtol=None, bool hermitian=False) -> Tensor
- schema: linalg_matrix_rank.tol_tensor(Tensor input, Tensor tol, bool hermitian=False) -> Tensor
  doc: Counts the singular values above `tol`.
  kernel: matrix_rank_above
  overloads:
    - linalg_matrix_rank(Tensor self, float tol, bool hermitian=False) -> Tensor
- schema: linalg_lstsq(Tensor self, Tensor b, float? rcond=None, *, str? driver=None) -> (Tensor solution, Tensor residuals, Tensor rank, Tensor singular_values)
  doc: Gives the least-squares solution of least norm. `driver` decides only which other results are left empty.
