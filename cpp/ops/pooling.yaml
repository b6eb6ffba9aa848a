- schema: max_pool1d(Tensor self, int[1] kernel_size, int[1] stride=[], int[1] padding=[0], int[1] dilation=[1], bool ceil_mode=False) -> Tensor
  doc: The largest value in each window, in one dimension.
  api: [function, functional]
- schema: max_pool1d_with_indices(Tensor self, int[1] kernel_size, int[1] stride=[], int[1] padding=[0], int[1] dilation=[1], bool ceil_mode=False) -> (Tensor, Tensor)
  doc: Like `maxPool1d`, with the position of each value in its plane.
  api: [functional]
  derivative:
    self: unpool(grad, self, result1, 1)
- schema: max_pool2d(Tensor self, int[2] kernel_size, int[2] stride=[], int[2] padding=0, int[2] dilation=1, bool ceil_mode=False) -> Tensor
  doc: The largest value in each window, in two dimensions.
  api: [function, functional]
- schema: max_pool2d_with_indices(Tensor self, int[2] kernel_size, int[2] stride=[], int[2] padding=0, int[2] dilation=1, bool ceil_mode=False) -> (Tensor, Tensor)
  doc: Like `maxPool2d`, with the position of each value in its plane.
  api: [functional]
  derivative:
    self: unpool(grad, self, result1, 2)
- schema: max_pool2d_with_indices_backward(Tensor grad_output, Tensor self, int[2] kernel_size, int[2] stride, int[2] padding, int[2] dilation, bool ceil_mode, Tensor indices) -> Tensor
  doc: The gradient of `maxPool2dWithIndices`.
  api: []
- schema: max_pool3d(Tensor self, int[3] kernel_size, int[3] stride=[], int[3] padding=0, int[3] dilation=1, bool ceil_mode=False) -> Tensor
  doc: The largest value in each window, in three dimensions.
  api: [function, functional]
- schema: max_pool3d_with_indices(Tensor self, int[3] kernel_size, int[3] stride=[], int[3] padding=0, int[3] dilation=1, bool ceil_mode=False) -> (Tensor, Tensor)
  doc: Like `maxPool3d`, with the position of each value in its plane.
  api: [functional]
  derivative:
    self: unpool(grad, self, result1, 3)
- schema: max_pool3d_with_indices_backward(Tensor grad_output, Tensor self, int[3] kernel_size, int[3] stride, int[3] padding, int[3] dilation, bool ceil_mode, Tensor indices) -> Tensor
  doc: The gradient of `maxPool3dWithIndices`.
  api: []
- schema: adaptive_max_pool1d(Tensor self, int[1] output_size) -> (Tensor, Tensor)
  doc: The largest values of windows that give a result of `outputSize` in one dimension, and their positions.
  api: []
  derivative:
    self: unpool(grad, self, result1, 1)
- schema: adaptive_max_pool2d(Tensor self, int[2] output_size) -> (Tensor, Tensor)
  doc: The largest values of windows that give a result of `outputSize` in two dimensions, and their positions.
  api: []
  derivative:
    self: unpool(grad, self, result1, 2)
- schema: adaptive_max_pool3d(Tensor self, int[3] output_size) -> (Tensor, Tensor)
  doc: The largest values of windows that give a result of `outputSize` in three dimensions, and their positions.
  api: []
  derivative:
    self: unpool(grad, self, result1, 3)
- schema: fractional_max_pool2d(Tensor self, int[2] kernel_size, int[2] output_size, Tensor random_samples) -> (Tensor, Tensor)
  doc: Max pooling in two dimensions, at uneven strides that `randomSamples` decide.
  api: []
  derivative:
    self: unpool(grad, self, result1, 2)
- schema: fractional_max_pool3d(Tensor self, int[3] kernel_size, int[3] output_size, Tensor random_samples) -> (Tensor, Tensor)
  doc: Max pooling in three dimensions, at uneven strides that `randomSamples` decide.
  api: []
  derivative:
    self: unpool(grad, self, result1, 3)
- schema: max_unpool2d(Tensor self, Tensor indices, SymInt[2] output_size) -> Tensor
  doc: Puts values back where `maxPool2dWithIndices` found them, among zeros.
  api: []
- schema: max_unpool3d(Tensor self, Tensor indices, SymInt[3] output_size, int[3] stride, int[3] padding) -> Tensor
  doc: Puts values back where `maxPool3dWithIndices` found them, among zeros.
  api: []
