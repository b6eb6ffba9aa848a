- schema: torch_wasm::rotate_halves(Tensor input, Tensor cos, Tensor sin) -> Tensor
  doc: The rotary position embedding of a frozen program, `input * cos + cat([-second_half, first_half], -1) * sin`, in float32.
