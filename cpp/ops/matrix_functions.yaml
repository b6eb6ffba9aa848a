- schema: linalg_matrix_power(Tensor self, int n) -> Tensor
  doc: Raises square matrices to a whole power, which inverts them if it is negative.
  overloads:
    - matrix_power(Tensor self, int n) -> Tensor
- schema: linalg_matrix_exp(Tensor self) -> Tensor
  doc: Gives the exponential of square matrices.
  overloads:
    - matrix_exp(Tensor self) -> Tensor
  derivative:
    size: self.shape[-1]
    block: cat([cat([mH(self), grad], -1), cat([zeros_like(grad), mH(self)], -1)], -2)
    self: slice(slice(linalg_matrix_exp(block), -2, 0, size), -1, size)
- schema: linalg_matrix_sqrth(Tensor self) -> Tensor
  doc: Gives the square root of Hermitian positive-definite matrices. The lower triangle is read.
  derivative:
    self: through_root(grad, result)
- schema: linalg_polar(Tensor A) -> (Tensor U, Tensor H)
  doc: Factors matrices that are not wide into one with orthonormal columns, times a Hermitian one.
  derivative:
    divided: linalg_solve(result1, grad, left=False)
    A: divided + A @ through_root(grad1 - mH(result) @ divided, result1) * 2
- schema: linalg_tensorinv(Tensor self, int ind=2) -> Tensor
  doc: Gives the inverse under `tensordot` along the first `ind` dimensions.
- schema: linalg_tensorsolve(Tensor self, Tensor other, int[]? dims=None) -> Tensor
  doc: Finds the tensor whose `tensordot` with `self` is `other`. `dims` are first moved to the end of `self`.
- schema: linalg_vander(Tensor x, *, SymInt? N=None) -> Tensor
  doc: Gives the Vandermonde matrix, whose columns are the rising powers of `x`.
- schema: vander(Tensor x, int? N=None, bool increasing=False) -> Tensor
  doc: Gives the Vandermonde matrix of one vector, by default with falling powers.
- schema: linalg_diagonal(Tensor(a) A, *, int offset=0, int dim1=-2, int dim2=-1) -> Tensor(a)
  doc: Like `diagonal`, by default along the last two dimensions.
