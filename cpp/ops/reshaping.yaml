- schema: view(Tensor(a) self, SymInt[] size) -> Tensor(a)
  doc: Shows the same elements in another shape. One size may be -1. Throws if the strides do not allow it.
  api: [method]
  derivative:
    self: reshape(grad, self.shape)
- schema: _unsafe_view(Tensor self, SymInt[] size) -> Tensor
  doc: A `view` of a tensor that nothing else refers to.
  tags: [may_alias]
  kernel: reshape
  derivative:
    self: reshape(grad, self.shape)
- schema: view.dtype(Tensor(a) self, ScalarType dtype) -> Tensor(a)
  doc: Shows the same bytes as another dtype.
  api: [method]
  tags: [reads_layout]
  derivative: constant
- schema: view_as(Tensor(a) self, Tensor other) -> Tensor(a)
  doc: Shows the same elements in the shape of `other`.
  api: [method]
- schema: reshape(Tensor(a) self, SymInt[] shape) -> Tensor(a)
  doc: Gives the same elements in another shape, as a view if the strides allow it. One size may be -1.
  derivative:
    self: reshape(grad, self.shape)
- schema: reshape_as(Tensor(a) self, Tensor other) -> Tensor(a)
  doc: Gives the same elements in the shape of `other`.
  api: [method]
- schema: flatten.using_ints(Tensor(a) self, int start_dim=0, int end_dim=-1) -> Tensor(a)
  doc: Merges a range of dimensions into one.
- schema: unflatten.int(Tensor(a) self, int dim, SymInt[] sizes) -> Tensor(a)
  doc: Splits one dimension into several.
- schema: squeeze(Tensor(a) self) -> Tensor(a)
  doc: Removes every dimension of size 1.
  tags: [inplace]
  derivative:
    self: reshape(grad, self.shape)
- schema: squeeze.dims(Tensor(a) self, int[] dim) -> Tensor(a)
  doc: Removes those of the given dimensions that have size 1.
  overloads:
    - squeeze.dim(Tensor(a) self, int dim) -> Tensor(a)
  tags: [inplace]
  derivative:
    self: reshape(grad, self.shape)
- schema: unsqueeze(Tensor(a) self, int dim) -> Tensor(a)
  doc: Inserts a dimension of size 1.
  tags: [inplace]
  derivative:
    self: reshape(grad, self.shape)
- schema: permute(Tensor(a) self, int[] dims) -> Tensor(a)
  doc: Reorders the dimensions.
  derivative:
    self: permute(grad, inverse_order(dims))
- schema: transpose.int(Tensor(a) self, int dim0, int dim1) -> Tensor(a)
  doc: Swaps two dimensions.
  overloads:
    - swapaxes(Tensor(a) self, int axis0, int axis1) -> Tensor(a)
    - swapdims(Tensor(a) self, int dim0, int dim1) -> Tensor(a)
    - transpose_(Tensor(a!) self, int dim0, int dim1) -> Tensor(a!)
    - swapaxes_(Tensor(a!) self, int axis0, int axis1) -> Tensor(a!)
    - swapdims_(Tensor(a!) self, int dim0, int dim1) -> Tensor(a!)
  derivative:
    self: transpose(grad, dim0, dim1)
- schema: t(Tensor(a) self) -> Tensor(a)
  doc: Transposes a matrix.
  tags: [inplace]
  derivative:
    self: t(grad)
- schema: movedim.intlist(Tensor(a) self, int[] source, int[] destination) -> Tensor(a)
  doc: Moves dimensions to new positions, and keeps the others in order.
  overloads:
    - movedim.int(Tensor(a) self, int source, int destination) -> Tensor(a)
    - moveaxis.intlist(Tensor(a) self, int[] source, int[] destination) -> Tensor(a)
    - moveaxis.int(Tensor(a) self, int source, int destination) -> Tensor(a)
- schema: expand(Tensor(a) self, SymInt[] size, *, bool implicit=False) -> Tensor(a)
  doc: Repeats dimensions of size 1 without copying. A size of -1 stays as it is.
  api: [method]
  derivative:
    self: grad
- schema: broadcast_to(Tensor(a) self, SymInt[] size) -> Tensor(a)
  doc: Shows a tensor at a shape that it broadcasts to.
  kernel: expand
  derivative:
    self: grad
- schema: expand_as(Tensor(a) self, Tensor other) -> Tensor(a)
  doc: Shows a tensor at the shape of `other`.
  api: [method]
- schema: as_strided(Tensor(a) self, SymInt[] size, SymInt[] stride, SymInt? storage_offset=None) -> Tensor(a)
  doc: Shows the storage with any sizes and strides.
  tags: [inplace, reads_layout]
  derivative:
    self: strided_gradient(grad, self.meta, stride, storage_offset)
- schema: alias(Tensor(a) self) -> Tensor(a)
  doc: Gives another view of the whole tensor.
  overloads:
    - lift_fresh(Tensor(a) self) -> Tensor(a)
  api: []
  derivative:
    self: grad
- schema: detach(Tensor(a) self) -> Tensor(a)
  doc: Gives a view that autograd does not follow.
  tags: [inplace]
  derivative: constant
- schema: view_as_real(Tensor(a) self) -> Tensor(a)
  doc: Shows a complex tensor as a real one, with the two parts along a new last dimension.
  api: [function]
  derivative:
    self: view_as_complex(clone(grad, memory_format="contiguous_format"))
- schema: view_as_complex(Tensor(a) self) -> Tensor(a)
  doc: Shows a real tensor whose last dimension has size 2 as a complex one.
  api: [function]
  tags: [reads_layout]
  derivative:
    self: view_as_real(grad)
- schema: ravel(Tensor(a) self) -> Tensor(a)
  doc: Gives the elements in one contiguous dimension.
- schema: numpy_T(Tensor(a) self) -> Tensor(a)
  doc: Reverses the order of the dimensions, as Python's `x.T` does.
  api: []
- schema: mT(Tensor(a) self) -> Tensor(a)
  doc: Swaps the last two dimensions, as Python's `x.mT` does.
  api: []
- schema: atleast_1d(Tensor self) -> Tensor
  doc: Shows a tensor with no dimensions as a vector.
  api: [function]
  tags: [may_alias]
- schema: atleast_1d.Sequence(Tensor[] tensors) -> Tensor[]
  doc: Gives each tensor at least one dimension.
  tags: [may_alias]
- schema: atleast_2d(Tensor self) -> Tensor
  doc: Shows a tensor with fewer than two dimensions as one row.
  api: [function]
  tags: [may_alias]
- schema: atleast_2d.Sequence(Tensor[] tensors) -> Tensor[]
  doc: Gives each tensor at least two dimensions.
  tags: [may_alias]
- schema: atleast_3d(Tensor self) -> Tensor
  doc: Shows a vector as `[1, n, 1]`, and a matrix as `[m, n, 1]`.
  api: [function]
  tags: [may_alias]
- schema: atleast_3d.Sequence(Tensor[] tensors) -> Tensor[]
  doc: Gives each tensor at least three dimensions.
  tags: [may_alias]
- schema: broadcast_tensors(Tensor[] tensors) -> Tensor[]
  doc: Shows tensors at the shape that they all broadcast to.
  tags: [may_alias]
- schema: meshgrid(Tensor[] tensors) -> Tensor[]
  doc: Spreads each vector over a grid that has one dimension for each of them.
  tags: [may_alias]
- schema: meshgrid.indexing(Tensor[] tensors, *, str indexing) -> Tensor[]
  doc: Spreads each vector over a grid. With `"xy"` in place of `"ij"`, the first two dimensions are swapped.
  tags: [may_alias]
- schema: resize_(Tensor(a!) self, SymInt[] size, *, MemoryFormat? memory_format=None) -> Tensor(a!)
  doc: Shows the storage at another size. If that needs more memory, the tensor moves to a larger copy and leaves its views behind.
  tags: [reads_layout]
- schema: resize_as_(Tensor(a!) self, Tensor the_template, *, MemoryFormat? memory_format=None) -> Tensor(a!)
  doc: Resizes to the shape of another tensor.
  tags: [reads_layout]
