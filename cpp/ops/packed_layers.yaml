- schema: torch_wasm::packed_linear(Tensor input, Tensor full_panels, Tensor last_panel, int outputs, Tensor? scale, Tensor? bias, Tensor? residual, float low, float high, int curve) -> Tensor
  doc: A linear layer of a frozen program, with packed weights and what follows it fused in.
- schema: torch_wasm::packed_embedding(Tensor indices, Tensor full_panels, Tensor last_panel, int outputs) -> Tensor
  doc: An embedding of a frozen program whose weight is tied to that of a linear layer.
- schema: torch_wasm::narrow_linear(Tensor input, Tensor words, int format, int outputs, int depth, Tensor? columns, Tensor? scale, Tensor? bias, Tensor? residual, float low, float high, int curve) -> Tensor
  doc: A linear layer of a frozen program, with weights of 16, 8 or 4 bits and what follows it fused in.
- schema: torch_wasm::narrow_embedding(Tensor indices, Tensor words, int format, int outputs, int depth, Tensor? columns=None) -> Tensor
  doc: An embedding of a frozen program, with weights of 16, 8 or 4 bits.
