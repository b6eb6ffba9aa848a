- schema: index.Tensor(Tensor self, Tensor?[] indices) -> Tensor
  doc: Advanced indexing with integer tensors and masks. A null index takes its whole dimension.
  overloads:
    - _unsafe_index.Tensor(Tensor self, Tensor?[] indices) -> Tensor
  api: []
  derivative:
    self: index_put_(blank(grad, self), indices, grad, True)
- schema: index_select(Tensor self, int dim, Tensor index) -> Tensor
  doc: Picks positions along a dimension.
  derivative:
    self: index_add_(blank(grad, self), dim, index, grad)
- schema: gather(Tensor self, int dim, Tensor index, *, bool sparse_grad=False) -> Tensor
  doc: For each element of `index`, picks the element of `self` at that position along `dim`.
  derivative:
    self: put_back(grad, self, dim, index)
- schema: embedding(Tensor weight, Tensor indices, SymInt padding_idx=-1, bool scale_grad_by_freq=False, bool sparse=False) -> Tensor
  doc: Looks up rows of `weight`.
  api: [function]
  derivative:
    weight: embedding_dense_backward(grad, indices, weight.shape[0], padding_idx, scale_grad_by_freq)
- schema: nonzero(Tensor self) -> Tensor
  doc: Gives the coordinates of the elements that are not zero, one in each row.
  overloads:
    - argwhere(Tensor self) -> Tensor
- schema: nonzero_numpy(Tensor self) -> Tensor[]
  doc: Gives the coordinates of the elements that are not zero, as one tensor for each dimension.
  api: []
- schema: where(Tensor condition) -> Tensor[]
  doc: Gives the coordinates of the elements that are true, as one tensor for each dimension.
  kernel: nonzero_numpy
- schema: nonzero_static(Tensor self, *, SymInt size, int fill_value=-1) -> Tensor
  doc: Like `nonzero`, cut or padded to `size` rows.
- schema: masked_select(Tensor self, Tensor mask) -> Tensor
  doc: Picks the elements where a mask is true, as a vector.
- schema: take(Tensor self, Tensor index) -> Tensor
  doc: Picks elements by their positions in the flattened tensor.
- schema: take_along_dim(Tensor self, Tensor indices, int? dim=None) -> Tensor
  doc: Like `gather`, with broadcasting. With no `dim`, both tensors are flattened.
- schema: one_hot(Tensor self, int num_classes=-1) -> Tensor
  doc: Turns each class number into a row of zeros with a single one.
  api: [functional]
- schema: _unsafe_masked_index(Tensor self, Tensor mask, Tensor?[] indices, Scalar fill) -> Tensor
  doc: Advanced indexing that gives `fill` where a mask is false, whatever the index is there.
- schema: _unsafe_masked_index_put_accumulate(Tensor self, Tensor mask, Tensor?[] indices, Tensor values) -> Tensor
  doc: Adds values by advanced indexing where a mask is true.
