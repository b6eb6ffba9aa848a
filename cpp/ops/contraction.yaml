- schema: einsum(str equation, Tensor[] tensors, *, int[]? path=None) -> Tensor
  doc: Sums products of elements along the dimensions that an equation in Einstein's notation names.
  tags: [may_alias]
- schema: tensordot(Tensor self, Tensor other, int[] dims_self, int[] dims_other) -> Tensor
  doc: Sums products along pairs of dimensions, one from each tensor.
  api: [function]
- schema: inner(Tensor self, Tensor other) -> Tensor
  doc: Sums products along the last dimension of each tensor.
- schema: bilinear(Tensor input1, Tensor input2, Tensor weight, Tensor? bias=None) -> Tensor
  doc: Applies one bilinear form for each output feature, and adds `bias`.
  api: [functional]
- schema: _trilinear(Tensor i1, Tensor i2, Tensor i3, int[] expand1, int[] expand2, int[] expand3, int[] sumdim, int unroll_dim=1) -> Tensor
  doc: Multiplies three tensors with dimensions inserted, and sums along `sumdim`.
