- schema: cat(Tensor[] tensors, int dim=0) -> Tensor
  doc: Joins tensors along a dimension that they have.
  overloads:
    - concat(Tensor[] tensors, int dim=0) -> Tensor
    - concatenate(Tensor[] tensors, int dim=0) -> Tensor
  derivative:
    tensors: pieces(grad, tensors.meta, dim)
- schema: stack(Tensor[] tensors, int dim=0) -> Tensor
  doc: Joins tensors of one shape along a new dimension.
- schema: hstack(Tensor[] tensors) -> Tensor
  doc: Joins tensors along their second dimension, or vectors end to end.
- schema: vstack(Tensor[] tensors) -> Tensor
  doc: Joins tensors along their first dimension, taking vectors as rows.
  overloads:
    - row_stack(Tensor[] tensors) -> Tensor
- schema: dstack(Tensor[] tensors) -> Tensor
  doc: Joins tensors along their third dimension.
- schema: column_stack(Tensor[] tensors) -> Tensor
  doc: Joins tensors along their second dimension, taking vectors as columns.
- schema: block_diag(Tensor[] tensors) -> Tensor
  doc: Places matrices along the diagonal of a matrix of zeros.
- schema: cartesian_prod(Tensor[] tensors) -> Tensor
  doc: Gives every way to take one element from each vector, one in each row.
  tags: [may_alias]
- schema: combinations(Tensor self, int r=2, bool with_replacement=False) -> Tensor
  doc: Gives every choice of `r` elements of a vector, one in each row.
  api: [function]
- schema: _chunk_cat(Tensor[] tensors, int dim, int num_chunks) -> Tensor
  doc: Pads each tensor and cuts it into chunks, then joins the flattened chunks that have the same number.
- schema: repeat(Tensor self, SymInt[] repeats) -> Tensor
  doc: Tiles a tensor, `repeats[i]` times along dimension `i`.
  api: [method]
  derivative:
    self: repeat_gradient(grad, self.shape, repeats)
- schema: tile(Tensor self, SymInt[] dims) -> Tensor
  doc: Like `repeat`, but leading dimensions may be left out.
- schema: repeat_interleave.self_int(Tensor self, SymInt repeats, int? dim=None, *, SymInt? output_size=None) -> Tensor
  doc: Repeats each position of a dimension, or with no `dim` each element.
- schema: repeat_interleave.self_Tensor(Tensor self, Tensor repeats, int? dim=None, *, SymInt? output_size=None) -> Tensor
  doc: Repeats each position of a dimension its own number of times.
- schema: repeat_interleave.Tensor(Tensor repeats, *, SymInt? output_size=None) -> Tensor
  doc: Gives each number `i`, `repeats[i]` times.
