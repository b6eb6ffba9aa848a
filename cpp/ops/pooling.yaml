- schema: max_pool2d(Tensor self, int[2] kernel_size, int[2] stride=[], int[2] padding=0, int[2] dilation=1, bool ceil_mode=False) -> Tensor
  doc: The largest value in each window.
  api: [function, functional]
- schema: avg_pool2d(Tensor self, int[2] kernel_size, int[2] stride=[], int[2] padding=0, bool ceil_mode=False, bool count_include_pad=True, int? divisor_override=None) -> Tensor
  doc: The mean of each window.
  api: [functional]
- schema: adaptive_avg_pool2d(Tensor self, SymInt[2] output_size) -> Tensor
  doc: The means of windows that give a result of `outputSize`.
  overloads:
    - _adaptive_avg_pool2d(Tensor self, SymInt[2] output_size) -> Tensor
  api: [functional]
