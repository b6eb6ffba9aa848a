- schema: index.Tensor(Tensor self, Tensor?[] indices) -> Tensor
  doc: Advanced indexing with integer tensors and masks. A null index takes its whole dimension.
  overloads:
    - _unsafe_index.Tensor(Tensor self, Tensor?[] indices) -> Tensor
  api: []
- schema: index_select(Tensor self, int dim, Tensor index) -> Tensor
  doc: Picks positions along a dimension.
- schema: gather(Tensor self, int dim, Tensor index, *, bool sparse_grad=False) -> Tensor
  doc: For each element of `index`, picks the element of `self` at that position along `dim`.
- schema: embedding(Tensor weight, Tensor indices, SymInt padding_idx=-1, bool scale_grad_by_freq=False, bool sparse=False) -> Tensor
  doc: Looks up rows of `weight`.
  api: [function]
- schema: nonzero(Tensor self) -> Tensor
  doc: Gives the coordinates of the elements that are not zero, one in each row.
