- schema: linalg_lu_factor_ex(Tensor A, *, bool pivot=True, bool check_errors=False) -> (Tensor LU, Tensor pivots, Tensor info)
  doc: Like `linalg.luFactor`, with the position of the first zero pivot in `info`, counted from 1, or 0.
  derivative:
    parts: lu_unpack(result, result1)
    rank: parts[1].shape[-1]
    A: lu_gradient(slice(grad, -1, 0, rank), slice(grad, -2, 0, rank), parts[0], parts[1], parts[2])
- schema: linalg_lu_factor(Tensor A, *, bool pivot=True) -> (Tensor LU, Tensor pivots)
  doc: Gives the LU factors in one matrix, and the row swapped with each row, counted from 1.
- schema: _lu_with_info(Tensor self, bool pivot=True, bool check_errors=True) -> (Tensor LU, Tensor pivots, Tensor info)
  doc: The older form of `linalg.luFactorEx`.
- schema: lu_unpack(Tensor LU_data, Tensor LU_pivots, bool unpack_data=True, bool unpack_pivots=True) -> (Tensor P, Tensor L, Tensor U)
  doc: Turns the result of `linalg.luFactor` into a permutation matrix and two triangular ones.
  api: [function]
- schema: linalg_lu(Tensor A, *, bool pivot=True) -> (Tensor P, Tensor L, Tensor U)
  doc: Factors matrices into a permutation, a lower triangle with a unit diagonal, and an upper triangle.
- schema: linalg_lu_solve(Tensor LU, Tensor pivots, Tensor B, *, bool left=True, bool adjoint=False) -> Tensor
  doc: Solves a system, given the result of `linalg.luFactor` for its matrix.
  derivative:
    parts: lu_unpack(LU, pivots)
    of_values: linalg_lu_solve(LU, pivots, grad, left=left, adjoint=not adjoint)
    outer: solved_outer(of_values, result, left)
    unpermuted: mT(parts[0]) @ (mH(outer) if adjoint else outer)
    LU: tril(unpermuted @ mH(parts[2]), -1) + triu(mH(parts[1]) @ unpermuted)
    B: of_values
- schema: lu_solve(Tensor self, Tensor LU_data, Tensor LU_pivots) -> Tensor
  doc: The older form of `linalg.luSolve`, which takes the right-hand side first.
- schema: _linalg_solve_ex(Tensor A, Tensor B, *, bool left=True, bool check_errors=False) -> (Tensor result, Tensor LU, Tensor pivots, Tensor info)
  doc: Like `linalg.solveEx`, with the factorization.
  derivative:
    is_vector: grad.ndim < A.ndim or B.ndim == 1
    of_values: linalg_solve(mH(A), as_column(grad) if is_vector else grad, left=left)
    A: solved_outer(of_values, as_column(result) if is_vector else result, left)
    B: squeeze(of_values, -1) if is_vector else of_values
- schema: linalg_solve_ex(Tensor A, Tensor B, *, bool left=True, bool check_errors=False) -> (Tensor result, Tensor info)
  doc: Like `linalg.solve`, with an `info` that is not 0 for a singular matrix.
- schema: linalg_solve(Tensor A, Tensor B, *, bool left=True) -> Tensor
  doc: Solves `A X = B` for a square `A`, or `X A = B` unless `left`.
- schema: linalg_inv_ex(Tensor A, *, bool check_errors=False) -> (Tensor inverse, Tensor info)
  doc: Like `linalg.inv`, with an `info` that is not 0 for a singular matrix.
  derivative:
    A: -(mH(result) @ grad @ mH(result))
- schema: linalg_inv(Tensor A) -> Tensor
  doc: Inverts square matrices.
  overloads:
    - inverse(Tensor self) -> Tensor
- schema: _linalg_det(Tensor A) -> (Tensor result, Tensor LU, Tensor pivots)
  doc: Gives determinants, with the factorization.
  tags: [reads_layout]
  derivative:
    A: determinant_gradient(grad, A, result)
- schema: linalg_det(Tensor A) -> Tensor
  doc: Gives the determinants of square matrices.
  overloads:
    - det(Tensor self) -> Tensor
- schema: _linalg_slogdet(Tensor A) -> (Tensor sign, Tensor logabsdet, Tensor LU, Tensor pivots)
  doc: Like `linalg.slogdet`, with the factorization.
  tags: [reads_layout]
  derivative:
    turn: grad * conj(result)
    A: per_matrix(grad1 + turn - real(turn)) * inverse_adjoint(A)
- schema: linalg_slogdet(Tensor A) -> (Tensor sign, Tensor logabsdet)
  doc: Gives each determinant's sign, and the logarithm of its magnitude.
  overloads:
    - slogdet(Tensor self) -> (Tensor sign, Tensor logabsdet)
- schema: logdet(Tensor self) -> Tensor
  doc: Gives the logarithm of each determinant.
- schema: _linalg_check_errors(Tensor info, str api_name, *, bool is_matrix) -> ()
  doc: Throws unless every status in `info` is 0.
