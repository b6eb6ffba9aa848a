- schema: _embedding_bag(Tensor weight, Tensor indices, Tensor offsets, bool scale_grad_by_freq=False, int mode=0, bool sparse=False, Tensor? per_sample_weights=None, bool include_last_offset=False, int padding_idx=-1) -> (Tensor, Tensor, Tensor, Tensor)
  doc: The form of `embeddingBag` that decomposed programs call.
  overloads:
    - _embedding_bag_forward_only(Tensor weight, Tensor indices, Tensor offsets, bool scale_grad_by_freq=False, int mode=0, bool sparse=False, Tensor? per_sample_weights=None, bool include_last_offset=False, int padding_idx=-1) -> (Tensor, Tensor, Tensor, Tensor)
  derivative:
    bags: searchsorted(offsets, arange(indices.numel), right=True) - 1
    counts: unsupported("scale_grad_by_freq") if scale_grad_by_freq else as_column(indices != padding_idx)
    shares: constant_pad_nd(grad / as_column(clamp_min(result2, 1)) if mode == 1 else grad, [0, 0, 0, 1])
    each: index_select(shares, 0, bags) * counts
    summed: index_add_(blank(grad, weight), 0, indices, each * as_column(per_sample_weights) if per_sample_weights.defined else each)
    weight: put_back(grad * as_column(result2 > 0), weight, 0, to(result3, int64)) if mode == 2 else summed
    per_sample_weights: sum(each * index_select(weight, 0, indices), 1)
- schema: embedding_bag.padding_idx(Tensor weight, Tensor indices, Tensor offsets, bool scale_grad_by_freq, int mode, bool sparse, Tensor? per_sample_weights, bool include_last_offset, int? padding_idx) -> (Tensor, Tensor, Tensor, Tensor)
  doc: The sum, mean or maximum of each bag of rows, and what a backward pass needs.
  overloads:
    - embedding_bag(Tensor weight, Tensor indices, Tensor offsets, bool scale_grad_by_freq=False, int mode=0, bool sparse=False, Tensor? per_sample_weights=None, bool include_last_offset=False) -> (Tensor, Tensor, Tensor, Tensor)
  api: [function]
