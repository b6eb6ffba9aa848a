- schema: im2col(Tensor self, int[2] kernel_size, int[2] dilation, int[2] padding, int[2] stride) -> Tensor
  doc: Copies each window of an image into a column.
  api: []
  derivative:
    self: col2im(grad, self.shape[-2:], kernel_size, dilation, padding, stride)
- schema: col2im(Tensor self, SymInt[2] output_size, int[2] kernel_size, int[2] dilation, int[2] padding, int[2] stride) -> Tensor
  doc: Adds columns up into the windows of an image.
  api: []
  derivative:
    self: im2col(grad, kernel_size, dilation, padding, stride)
