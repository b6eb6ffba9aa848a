- schema: select.int(Tensor(a) self, int dim, SymInt index) -> Tensor(a)
  doc: Views one position of a dimension, without that dimension.
  derivative:
    whole: blank(grad, self)
    self: written(whole, select(whole, dim, index), grad)
- schema: slice.Tensor(Tensor(a) self, int dim=0, SymInt? start=None, SymInt? end=None, SymInt step=1) -> Tensor(a)
  doc: Views every `step`-th position from `start` up to `end` along a dimension, by Python's rules for slices.
  derivative:
    whole: blank(grad, self)
    self: written(whole, slice(whole, dim, start, end, step), grad)
- schema: narrow(Tensor(a) self, int dim, SymInt start, SymInt length) -> Tensor(a)
  doc: Views `length` positions of a dimension from `start` on.
- schema: narrow.Tensor(Tensor(a) self, int dim, Tensor start, SymInt length) -> Tensor(a)
  doc: Views `length` positions of a dimension, from a start that a tensor holds.
- schema: split.Tensor(Tensor(a -> *) self, SymInt split_size, int dim=0) -> Tensor(a)[]
  doc: Views a tensor as pieces of one size. The last may be smaller.
  derivative:
    self: cat(grads, dim)
- schema: split_with_sizes(Tensor(a -> *) self, SymInt[] split_sizes, int dim=0) -> Tensor(a)[]
  doc: Views a tensor as pieces of the given sizes.
  overloads:
    - split.sizes(Tensor(a -> *) self, SymInt[] split_size, int dim=0) -> Tensor(a)[]
  derivative:
    self: cat(grads, dim)
- schema: chunk(Tensor(a -> *) self, int chunks, int dim=0) -> Tensor(a)[]
  doc: Views a tensor as at most `chunks` pieces of one size. The last may be smaller.
- schema: unsafe_split.Tensor(Tensor self, SymInt split_size, int dim=0) -> Tensor[]
  doc: A `split` whose pieces autograd does not treat as views.
  kernel: split
  tags: [may_alias]
  derivative:
    self: cat(grads, dim)
- schema: unsafe_split_with_sizes(Tensor self, SymInt[] split_sizes, int dim=0) -> Tensor[]
  doc: A `split_with_sizes` whose pieces autograd does not treat as views.
  kernel: split_with_sizes
  tags: [may_alias]
  derivative:
    self: cat(grads, dim)
- schema: unsafe_chunk(Tensor self, int chunks, int dim=0) -> Tensor[]
  doc: A `chunk` whose pieces autograd does not treat as views.
  kernel: chunk
  tags: [may_alias]
- schema: tensor_split.sections(Tensor(a -> *) self, SymInt sections, int dim=0) -> Tensor(a)[]
  doc: Views a tensor as exactly `sections` pieces, whose sizes differ by at most one.
- schema: tensor_split.indices(Tensor(a -> *) self, SymInt[] indices, int dim=0) -> Tensor(a)[]
  doc: Views the pieces between cuts at the given positions.
- schema: tensor_split.tensor_indices_or_sections(Tensor(a -> *) self, Tensor tensor_indices_or_sections, int dim=0) -> Tensor(a)[]
  doc: Splits by a number of sections, or at positions, that a tensor holds.
- schema: hsplit.int(Tensor(a -> *) self, int sections) -> Tensor(a)[]
  doc: Views equal pieces along the second dimension, or a vector's only one.
- schema: hsplit.array(Tensor(a -> *) self, int[] indices) -> Tensor(a)[]
  doc: Views the pieces between cuts along the second dimension, or a vector's only one.
- schema: vsplit.int(Tensor(a -> *) self, int sections) -> Tensor(a)[]
  doc: Views equal pieces along the first dimension.
- schema: vsplit.array(Tensor(a -> *) self, int[] indices) -> Tensor(a)[]
  doc: Views the pieces between cuts along the first dimension.
- schema: dsplit.int(Tensor(a -> *) self, int sections) -> Tensor(a)[]
  doc: Views equal pieces along the third dimension.
- schema: dsplit.array(Tensor(a -> *) self, int[] indices) -> Tensor(a)[]
  doc: Views the pieces between cuts along the third dimension.
- schema: unbind.int(Tensor(a -> *) self, int dim=0) -> Tensor(a)[]
  doc: Views each position of a dimension, without that dimension.
  derivative:
    self: stack(grads, dim)
- schema: diagonal(Tensor(a) self, int offset=0, int dim1=0, int dim2=1) -> Tensor(a)
  doc: Views a diagonal of two dimensions as a new last dimension.
  derivative:
    whole: blank(grad, self)
    self: written(whole, diagonal(whole, offset, dim1, dim2), grad)
- schema: unfold(Tensor(a) self, int dimension, int size, int step) -> Tensor(a)
  doc: Views the windows of `size` along a dimension, `step` apart, as a new last dimension.
  api: [method]
  derivative:
    self: unfold_backward(grad, self.shape, dimension, size, step)
