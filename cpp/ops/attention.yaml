- schema: scaled_dot_product_attention(Tensor query, Tensor key, Tensor value, Tensor? attn_mask=None, float dropout_p=0., bool is_causal=False, *, float? scale=None, bool enable_gqa=False) -> Tensor
  doc: softmax(query key^T scale + mask) value. A bool mask says which keys may be seen.
  api: [functional]
- schema: torch_wasm::attend_heads(Tensor query, Tensor key, Tensor value, Tensor? terms, bool is_causal, float scale) -> Tensor
  doc: The attention kernel, on float32 tensors of (batch, head, row, column). `terms` are added to the scores.
  derivative:
    fused: torch_wasm::attend_heads_backward(grad, query, key, value, terms, is_causal, scale)
    all: attention_gradients(grad, query, key, value, terms, is_causal, scale) if recording() else fused
    query: all[0]
    key: all[1]
    value: all[2]
- schema: torch_wasm::attend_heads_backward(Tensor grad_output, Tensor query, Tensor key, Tensor value, Tensor? terms, bool is_causal, float scale) -> (Tensor, Tensor, Tensor)
  doc: The gradients of the query, the key and the value of `attend_heads`.
