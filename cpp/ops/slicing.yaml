- schema: select.int(Tensor(a) self, int dim, SymInt index) -> Tensor(a)
  doc: Views one position of a dimension, without that dimension.
- schema: slice.Tensor(Tensor(a) self, int dim=0, SymInt? start=None, SymInt? end=None, SymInt step=1) -> Tensor(a)
  doc: Views every `step`-th position from `start` up to `end` along a dimension, by Python's rules for slices.
- schema: narrow(Tensor(a) self, int dim, SymInt start, SymInt length) -> Tensor(a)
  doc: Views `length` positions of a dimension from `start` on.
- schema: split.Tensor(Tensor(a -> *) self, SymInt split_size, int dim=0) -> Tensor(a)[]
  doc: Views a tensor as pieces of one size. The last may be smaller.
- schema: split_with_sizes(Tensor(a -> *) self, SymInt[] split_sizes, int dim=0) -> Tensor(a)[]
  doc: Views a tensor as pieces of the given sizes.
  overloads:
    - split.sizes(Tensor(a -> *) self, SymInt[] split_size, int dim=0) -> Tensor(a)[]
- schema: chunk(Tensor(a -> *) self, int chunks, int dim=0) -> Tensor(a)[]
  doc: Views a tensor as at most `chunks` pieces of one size. The last may be smaller.
- schema: unbind.int(Tensor(a -> *) self, int dim=0) -> Tensor(a)[]
  doc: Views each position of a dimension, without that dimension.
- schema: diagonal(Tensor(a) self, int offset=0, int dim1=0, int dim2=1) -> Tensor(a)
  doc: Views a diagonal of two dimensions as a new last dimension.
- schema: unfold(Tensor(a) self, int dimension, int size, int step) -> Tensor(a)
  doc: Views the windows of `size` along a dimension, `step` apart, as a new last dimension.
  api: [method]
