- schema: scaled_dot_product_attention(Tensor query, Tensor key, Tensor value, Tensor? attn_mask=None, float dropout_p=0., bool is_causal=False, *, float? scale=None, bool enable_gqa=False) -> Tensor
  doc: softmax(query key^T scale + mask) value. A bool mask says which keys may be seen.
  api: [functional]
