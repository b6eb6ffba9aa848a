- schema: avg_pool1d(Tensor self, int[1] kernel_size, int[1] stride=[], int[1] padding=[0], bool ceil_mode=False, bool count_include_pad=True) -> Tensor
  doc: The mean of each window, in one dimension.
  api: [function, functional]
- schema: avg_pool2d(Tensor self, int[2] kernel_size, int[2] stride=[], int[2] padding=0, bool ceil_mode=False, bool count_include_pad=True, int? divisor_override=None) -> Tensor
  doc: The mean of each window, in two dimensions.
  api: [functional]
- schema: avg_pool2d_backward(Tensor grad_output, Tensor self, int[2] kernel_size, int[2] stride, int[2] padding, bool ceil_mode, bool count_include_pad, int? divisor_override) -> Tensor
  doc: The gradient of `avgPool2d`.
  api: []
- schema: avg_pool3d(Tensor self, int[3] kernel_size, int[3] stride=[], int[3] padding=0, bool ceil_mode=False, bool count_include_pad=True, int? divisor_override=None) -> Tensor
  doc: The mean of each window, in three dimensions.
  api: [functional]
- schema: avg_pool3d_backward(Tensor grad_output, Tensor self, int[3] kernel_size, int[3] stride, int[3] padding, bool ceil_mode, bool count_include_pad, int? divisor_override) -> Tensor
  doc: The gradient of `avgPool3d`.
  api: []
- schema: adaptive_avg_pool1d(Tensor self, int[1] output_size) -> Tensor
  doc: The means of windows that give a result of `outputSize`, in one dimension.
  api: [functional]
- schema: adaptive_avg_pool2d(Tensor self, SymInt[2] output_size) -> Tensor
  doc: The means of windows that give a result of `outputSize`, in two dimensions.
  overloads:
    - _adaptive_avg_pool2d(Tensor self, SymInt[2] output_size) -> Tensor
  api: [functional]
- schema: adaptive_avg_pool3d(Tensor self, SymInt[3] output_size) -> Tensor
  doc: The means of windows that give a result of `outputSize`, in three dimensions.
  overloads:
    - _adaptive_avg_pool3d(Tensor self, SymInt[3] output_size) -> Tensor
  api: [functional]
- schema: _adaptive_avg_pool2d_backward(Tensor grad_output, Tensor self) -> Tensor
  doc: The gradient of `adaptiveAvgPool2d`.
- schema: _adaptive_avg_pool3d_backward(Tensor grad_output, Tensor self) -> Tensor
  doc: The gradient of `adaptiveAvgPool3d`.
