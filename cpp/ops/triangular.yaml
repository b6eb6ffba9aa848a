- schema: linalg_solve_triangular(Tensor self, Tensor B, *, bool upper, bool left=True, bool unitriangular=False) -> Tensor
  doc: Solves a system with a triangular matrix, whose other triangle is not read.
  derivative:
    of_values: linalg_solve_triangular(mH(self), grad, upper=not upper, left=left, unitriangular=unitriangular)
    self: triangle_of(solved_outer(of_values, result, left), upper, unitriangular)
    B: of_values
- schema: triangular_solve(Tensor self, Tensor A, bool upper=True, bool transpose=False, bool unitriangular=False) -> (Tensor solution, Tensor cloned_coefficient)
  doc: The older form of `linalg.solveTriangular`, which takes the right-hand side first and also gives a copy of `A`.
- schema: linalg_cholesky_ex(Tensor self, *, bool upper=False, bool check_errors=False) -> (Tensor L, Tensor info)
  doc: Like `linalg.cholesky`, with the order of the first leading minor that is not positive in `info`, or 0.
  derivative:
    self: cholesky_gradient(mH(grad), mH(result)) if upper else cholesky_gradient(grad, result)
- schema: linalg_cholesky(Tensor self, *, bool upper=False) -> Tensor
  doc: Factors Hermitian positive-definite matrices into a triangular matrix and its adjoint.
  overloads:
    - cholesky(Tensor self, bool upper=False) -> Tensor
- schema: cholesky_solve(Tensor self, Tensor input2, bool upper=False) -> Tensor
  doc: Solves a system, given its right-hand side and the Cholesky factor of its matrix.
  derivative:
    of_values: cholesky_solve(grad, input2, upper)
    both: of_values @ mH(result) + result @ mH(of_values)
    self: of_values
    input2: -(triu(triu(input2) @ both) if upper else tril(both @ tril(input2)))
- schema: cholesky_inverse(Tensor self, bool upper=False) -> Tensor
  doc: Inverts matrices, given their Cholesky factors.
  derivative:
    both: result @ (grad + mH(grad)) @ result
    self: -(self @ both if upper else both @ self)
