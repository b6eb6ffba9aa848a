- schema: geqrf(Tensor self) -> (Tensor a, Tensor tau)
  doc: Gives the QR factorization in compact form, with Householder reflectors below the diagonal of R.
- schema: linalg_householder_product(Tensor input, Tensor tau) -> Tensor
  doc: Gives the first columns of Q, from the result of `geqrf`.
  overloads:
    - orgqr(Tensor self, Tensor input2) -> Tensor
- schema: ormqr(Tensor self, Tensor input2, Tensor input3, bool left=True, bool transpose=False) -> Tensor
  doc: Multiplies a matrix by Q or by its adjoint, from the result of `geqrf`.
- schema: linalg_qr(Tensor A, str mode="reduced") -> (Tensor Q, Tensor R)
  doc: Factors matrices into orthonormal columns and an upper triangle. `mode` is "reduced", "complete" or "r".
  derivative:
    is_open: mode == "r" or mode == "complete" and A.shape[-2] > A.shape[-1]
    A: unsupported("this mode of linalg_qr") if is_open else qr_gradient(grad, grad1, result, result1)
- schema: qr(Tensor self, bool some=True) -> (Tensor Q, Tensor R)
  doc: The older form of `linalg.qr`.
