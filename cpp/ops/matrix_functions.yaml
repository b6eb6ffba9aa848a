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
