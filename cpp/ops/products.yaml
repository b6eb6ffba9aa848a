- schema: dot(Tensor self, Tensor tensor) -> Tensor
  doc: Sums the products of two vectors' elements.
- schema: vdot(Tensor self, Tensor other) -> Tensor
  doc: Like `dot`, with the first vector conjugated.
- schema: linalg_vecdot(Tensor x, Tensor y, *, int dim=-1) -> Tensor
  doc: Takes `vdot` along one dimension of two broadcast tensors.
- schema: mv(Tensor self, Tensor vec) -> Tensor
  doc: Multiplies a matrix by a vector.
- schema: addmv(Tensor self, Tensor mat, Tensor vec, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  doc: Gives `beta` times `self` plus `alpha` times the product of a matrix and a vector.
  tags: [inplace]
- schema: outer(Tensor self, Tensor vec2) -> Tensor
  doc: Multiplies each element of one vector by each of another.
  overloads:
    - ger(Tensor self, Tensor vec2) -> Tensor
- schema: addr(Tensor self, Tensor vec1, Tensor vec2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  doc: Gives `beta` times `self` plus `alpha` times the outer product of two vectors.
  tags: [inplace]
- schema: addbmm(Tensor self, Tensor batch1, Tensor batch2, *, Scalar beta=1, Scalar alpha=1) -> Tensor
  doc: Gives `beta` times `self` plus `alpha` times the sum of a batch of matrix products.
  tags: [inplace]
- schema: kron(Tensor self, Tensor other) -> Tensor
  doc: Gives the Kronecker product, in which each element of `self` scales a copy of `other`.
- schema: linalg_cross(Tensor self, Tensor other, *, int dim=-1) -> Tensor
  doc: Takes the cross products of vectors of length 3.
- schema: cross(Tensor self, Tensor other, int? dim=None) -> Tensor
  doc: Takes cross products, by default along the first dimension of size 3.
- schema: linalg_multi_dot(Tensor[] tensors) -> Tensor
  doc: Multiplies a chain of matrices in the cheapest order. The first and the last may be vectors.
- schema: chain_matmul(Tensor[] matrices) -> Tensor
  doc: Multiplies a chain of matrices in the cheapest order.
