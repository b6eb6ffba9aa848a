- schema: grid_sampler(Tensor input, Tensor grid, int interpolation_mode, int padding_mode, bool align_corners) -> Tensor
  doc: Reads images or volumes at the points of a grid, whose coordinates run from -1 to 1.
  api: [function]
- schema: grid_sampler_2d(Tensor input, Tensor grid, int interpolation_mode, int padding_mode, bool align_corners) -> Tensor
  doc: The form of `gridSampler` for images.
  api: [function]
- schema: grid_sampler_3d(Tensor input, Tensor grid, int interpolation_mode, int padding_mode, bool align_corners) -> Tensor
  doc: The form of `gridSampler` for volumes.
  api: [function]
- schema: affine_grid_generator(Tensor theta, SymInt[] size, bool align_corners) -> Tensor
  doc: The grid on which `gridSampler` applies a batch of affine maps.
  api: [function]
