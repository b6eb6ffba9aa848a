- schema: index_put_(Tensor(a!) self, Tensor?[] indices, Tensor values, bool accumulate=False) -> Tensor(a!)
  doc: Assigns, or with `accumulate` adds, by advanced indexing. A null index takes its whole dimension.
  derivative:
    self: grad if accumulate else index_put(grad, indices, new_zeros(grad, []))
    values: index(grad, indices)
- schema: index_put(Tensor self, Tensor?[] indices, Tensor values, bool accumulate=False) -> Tensor
  doc: Like `index_put_`, on a copy.
  overloads:
    - _unsafe_index_put(Tensor self, Tensor?[] indices, Tensor values, bool accumulate=False) -> Tensor
- schema: index_add_(Tensor(a!) self, int dim, Tensor index, Tensor source, *, Scalar alpha=1) -> Tensor(a!)
  doc: Adds `alpha` times each slice of `source` at its position in `index`.
  derivative:
    self: grad
    source: reshape(index_select(atleast_1d(grad), dim, index), source.shape) * conj(alpha)
- schema: index_add(Tensor self, int dim, Tensor index, Tensor source, *, Scalar alpha=1) -> Tensor
  doc: Like `index_add_`, on a copy.
- schema: index_copy_(Tensor(a!) self, int dim, Tensor index, Tensor source) -> Tensor(a!)
  doc: Copies each slice of `source` to its position in `index`.
  derivative:
    self: index_fill(grad, dim, index, 0)
    source: reshape(index_select(atleast_1d(grad), dim, index), source.shape)
- schema: index_copy(Tensor self, int dim, Tensor index, Tensor source) -> Tensor
  doc: Like `index_copy_`, on a copy.
- schema: index_fill_.int_Tensor(Tensor(a!) self, int dim, Tensor index, Tensor value) -> Tensor(a!)
  doc: Sets the slices at the positions in `index` to one value.
  overloads:
    - index_fill_.int_Scalar(Tensor(a!) self, int dim, Tensor index, Scalar value) -> Tensor(a!)
  derivative:
    self: index_fill(grad, dim, index, 0)
    value: grad - index_fill(grad, dim, index, 0)
- schema: index_fill.int_Tensor(Tensor self, int dim, Tensor index, Tensor value) -> Tensor
  doc: Like `index_fill_`, on a copy.
  overloads:
    - index_fill.int_Scalar(Tensor self, int dim, Tensor index, Scalar value) -> Tensor
- schema: index_reduce_(Tensor(a!) self, int dim, Tensor index, Tensor source, str reduce, *, bool include_self=True) -> Tensor(a!)
  doc: Reduces each slice of `source` into its position in `index`, by `prod`, `mean`, `amax` or `amin`.
  derivative:
    places: expand(reshape(index, with_size(kept_shape(source.shape, None), dim, -1)), source.shape)
    share: reduced_share(grad, self, dim, places, source, reduce, include_self, result)
    self: reduced_into(share, self, dim, places, reduce, include_self, result)
    source: reduced_from(share, source, dim, places, reduce, result)
- schema: index_reduce(Tensor self, int dim, Tensor index, Tensor source, str reduce, *, bool include_self=True) -> Tensor
  doc: Like `index_reduce_`, on a copy.
- schema: scatter_.src(Tensor(a!) self, int dim, Tensor index, Tensor src) -> Tensor(a!)
  doc: Writes each element of `src` to the position along `dim` that `index` gives.
  overloads:
    - scatter_.value(Tensor(a!) self, int dim, Tensor index, Scalar value) -> Tensor(a!)
  derivative:
    self: scatter(grad, dim, index, 0)
    src: padded_to(gather(grad, dim, index), src)
- schema: scatter.src(Tensor self, int dim, Tensor index, Tensor src) -> Tensor
  doc: Like `scatter_`, on a copy.
  overloads:
    - scatter.value(Tensor self, int dim, Tensor index, Scalar value) -> Tensor
- schema: scatter_.reduce(Tensor(a!) self, int dim, Tensor index, Tensor src, *, str reduce) -> Tensor(a!)
  doc: Scatters, and combines with what is there by `add` or `multiply`.
  overloads:
    - scatter_.value_reduce(Tensor(a!) self, int dim, Tensor index, Scalar value, *, str reduce) -> Tensor(a!)
- schema: scatter.reduce(Tensor self, int dim, Tensor index, Tensor src, *, str reduce) -> Tensor
  doc: Like `scatter_`, on a copy.
  overloads:
    - scatter.value_reduce(Tensor self, int dim, Tensor index, Scalar value, *, str reduce) -> Tensor
- schema: scatter_add_(Tensor(a!) self, int dim, Tensor index, Tensor src) -> Tensor(a!)
  doc: Adds each element of `src` at the position along `dim` that `index` gives.
  derivative:
    self: grad
    src: padded_to(gather(grad, dim, index), src)
- schema: scatter_add(Tensor self, int dim, Tensor index, Tensor src) -> Tensor
  doc: Like `scatter_add_`, on a copy.
- schema: scatter_reduce_.two(Tensor(a!) self, int dim, Tensor index, Tensor src, str reduce, *, bool include_self=True) -> Tensor(a!)
  doc: Scatters, and reduces what meets by `sum`, `prod`, `mean`, `amax` or `amin`.
  derivative:
    used: used_part(src, index)
    share: reduced_share(grad, self, dim, index, used, reduce, include_self, result)
    self: reduced_into(share, self, dim, index, reduce, include_self, result)
    src: padded_to(reduced_from(share, used, dim, index, reduce, result), src)
- schema: scatter_reduce.two(Tensor self, int dim, Tensor index, Tensor src, str reduce, *, bool include_self=True) -> Tensor
  doc: Like `scatter_reduce_`, on a copy.
- schema: masked_scatter_(Tensor(a!) self, Tensor mask, Tensor source) -> Tensor(a!)
  doc: Writes the elements of `source`, in order, where a mask is true.
  derivative:
    taken: masked_select(grad, mask)
    self: masked_fill(grad, mask, 0)
    source: reshape(constant_pad_nd(taken, [0, source.numel - taken.numel]), source.shape)
- schema: masked_scatter(Tensor self, Tensor mask, Tensor source) -> Tensor
  doc: Like `masked_scatter_`, on a copy.
- schema: put_(Tensor(a!) self, Tensor index, Tensor source, bool accumulate=False) -> Tensor(a!)
  doc: Assigns, or with `accumulate` adds, at positions in the flattened tensor.
  derivative:
    self: grad if accumulate else put(grad, index, new_zeros(grad, index.shape))
    source: reshape(take(grad, index), source.shape)
- schema: put(Tensor self, Tensor index, Tensor source, bool accumulate=False) -> Tensor
  doc: Like `put_`, on a copy.
- schema: select_scatter(Tensor self, Tensor src, int dim, SymInt index) -> Tensor
  doc: Copies `self`, with `src` in place of what `select` shows.
  derivative:
    self: select_scatter(grad, blank(grad, src), dim, index)
    src: select(grad, dim, index)
- schema: slice_scatter(Tensor self, Tensor src, int dim=0, SymInt? start=None, SymInt? end=None, SymInt step=1) -> Tensor
  doc: Copies `self`, with `src` in place of what `slice` shows.
  derivative:
    self: slice_scatter(grad, blank(grad, src), dim, start, end, step)
    src: slice(grad, dim, start, end, step)
- schema: diagonal_scatter(Tensor self, Tensor src, int offset=0, int dim1=0, int dim2=1) -> Tensor
  doc: Copies `self`, with `src` in place of what `diagonal` shows.
- schema: as_strided_scatter(Tensor self, Tensor src, SymInt[] size, SymInt[] stride, SymInt? storage_offset=None) -> Tensor
  doc: Copies `self`, with `src` in place of what `as_strided` shows.
  tags: [reads_layout]
- schema: unfold_backward(Tensor grad_in, SymInt[] input_sizes, int dim, int size, int step) -> Tensor
  doc: Sums windows back into the places that `unfold` took them from.
  api: []
- schema: embedding_dense_backward(Tensor grad_output, Tensor indices, SymInt num_weights, SymInt padding_idx, bool scale_grad_by_freq) -> Tensor
  doc: The gradient of the weight of `embedding`.
  api: []
  derivative:
    rows: index_select(grad, 0, flatten(indices)) * as_column(flatten(indices) != padding_idx)
    grad_output: unsupported("scale_grad_by_freq") if scale_grad_by_freq else reshape(rows, grad_output.shape)
- schema: embedding_renorm_(Tensor(a!) self, Tensor indices, float max_norm, float norm_type) -> Tensor(a!)
  doc: Scales down those of the given rows whose norm is above `max_norm`.
  api: [function]
- schema: embedding_renorm(Tensor self, Tensor indices, float max_norm, float norm_type) -> Tensor
  doc: Like `embedding_renorm_`, on a copy.
  api: []
