- schema: flip(Tensor self, int[] dims) -> Tensor
  doc: Reverses the order along the given dimensions.
  derivative:
    self: flip(grad, dims)
- schema: fliplr(Tensor self) -> Tensor
  doc: Reverses the order along the second dimension.
- schema: flipud(Tensor self) -> Tensor
  doc: Reverses the order along the first dimension.
- schema: rot90(Tensor self, int k=1, int[] dims=[0, 1]) -> Tensor
  doc: Turns by `k` right angles, from the first of two dimensions toward the second.
- schema: roll(Tensor self, SymInt[1] shifts, int[1] dims=[]) -> Tensor
  doc: Shifts along dimensions, and what leaves one end enters at the other. With no `dims`, along the flattened tensor.
- schema: pixel_shuffle(Tensor self, int upscale_factor) -> Tensor
  doc: Turns groups of channels into square blocks of pixels.
  api: [function, functional]
- schema: pixel_unshuffle(Tensor self, int downscale_factor) -> Tensor
  doc: Turns square blocks of pixels into groups of channels.
  api: [function, functional]
- schema: channel_shuffle(Tensor self, SymInt groups) -> Tensor
  doc: Interleaves groups of channels.
  overloads:
    - native_channel_shuffle(Tensor self, SymInt groups) -> Tensor
  api: [function, functional]
