- schema: mm(Tensor self, Tensor mat2) -> Tensor
  doc: Multiplies two matrices.
  derivative:
    self: mm(grad, mH(mat2))
    mat2: t(mm(t(grad), conj(self))) if mat2.is_transposed else mm(mH(self), grad)
- schema: bmm(Tensor self, Tensor mat2) -> Tensor
  doc: Multiplies two batches of matrices.
  derivative:
    self: bmm(grad, mH(mat2))
    mat2: bmm(mH(self), grad)
- schema: matmul(Tensor self, Tensor other) -> Tensor
  doc: Multiplies vectors, matrices or broadcast batches of matrices.
  overloads:
    - linalg_matmul(Tensor self, Tensor other) -> Tensor
- schema: addmm(Tensor self, Tensor mat1, Tensor mat2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  doc: Gives `beta` times `self` plus `alpha` times the product of two matrices.
  tags: [inplace]
  derivative:
    scaled: grad * conj(alpha)
    self: grad * conj(beta)
    mat1: mm(scaled, mH(mat2))
    mat2: t(mm(t(scaled), conj(mat1))) if mat2.is_transposed else mm(mH(mat1), scaled)
- schema: baddbmm(Tensor self, Tensor batch1, Tensor batch2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  doc: Gives `beta` times `self` plus `alpha` times the product of two batches of matrices.
  tags: [inplace]
  derivative:
    scaled: grad * conj(alpha)
    self: grad * conj(beta)
    batch1: bmm(scaled, mH(batch2))
    batch2: bmm(mH(batch1), scaled)
- schema: linear(Tensor input, Tensor weight, Tensor? bias=None) -> Tensor
  doc: Multiplies by the transpose of `weight`, and adds `bias`.
  api: [functional]
  derivative:
    rows: rows_of(grad if weight.ndim == 2 else as_column(grad))
    input: reshape(mm(rows, conj(atleast_2d(weight))), input.shape)
    weight: reshape(mm(t(rows), conj(rows_of(input))), weight.shape)
    bias: grad
