- schema: mm(Tensor self, Tensor mat2) -> Tensor
  doc: Multiplies two matrices.
- schema: bmm(Tensor self, Tensor mat2) -> Tensor
  doc: Multiplies two batches of matrices.
- schema: matmul(Tensor self, Tensor other) -> Tensor
  doc: Multiplies vectors, matrices or broadcast batches of matrices.
  overloads:
    - linalg_matmul(Tensor self, Tensor other) -> Tensor
- schema: addmm(Tensor self, Tensor mat1, Tensor mat2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  doc: Gives `beta` times `self` plus `alpha` times the product of two matrices.
  tags: [inplace]
- schema: baddbmm(Tensor self, Tensor batch1, Tensor batch2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  doc: Gives `beta` times `self` plus `alpha` times the product of two batches of matrices.
  tags: [inplace]
- schema: linear(Tensor input, Tensor weight, Tensor? bias=None) -> Tensor
  doc: Multiplies by the transpose of `weight`, and adds `bias`.
  api: [functional]
