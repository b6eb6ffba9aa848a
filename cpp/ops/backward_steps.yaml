- schema: threshold_backward(Tensor grad_output, Tensor self, Scalar threshold) -> Tensor
  doc: The gradient of `threshold` and of `relu`.
  api: []
  derivative:
    grad_output: threshold_backward(grad, self, threshold)
    self: zeros_like(grad)
- schema: hardtanh_backward(Tensor grad_output, Tensor self, Scalar min_val, Scalar max_val) -> Tensor
  doc: The gradient of `hardtanh` and of `relu6`.
  api: []
  derivative:
    grad_output: hardtanh_backward(grad, self, min_val, max_val)
    self: zeros_like(grad)
- schema: hardswish_backward(Tensor grad_output, Tensor self) -> Tensor
  doc: The gradient of `hardswish`.
  api: []
  derivative:
    grad_output: hardswish_backward(grad, self)
    self: where(abs(self) < 3, grad * grad_output / 3, 0)
- schema: sigmoid_backward(Tensor grad_output, Tensor output) -> Tensor
  doc: The gradient of `sigmoid`, from its result.
  api: []
  derivative:
    grad_output: sigmoid_backward(grad, conj(output))
    output: conj(grad) * grad_output * conj(1 - output * 2)
- schema: tanh_backward(Tensor grad_output, Tensor output) -> Tensor
  doc: The gradient of `tanh`, from its result.
  api: []
  derivative:
    grad_output: tanh_backward(grad, conj(output))
    output: conj(grad) * grad_output * conj(output * -2)
- schema: gelu_backward(Tensor grad_output, Tensor self, *, str approximate="none") -> Tensor
  doc: The gradient of `gelu`.
  api: []
- schema: torch_wasm::resample_axis(Tensor self, int dim, int size, int[] targets, int[] sources, float[] weights) -> Tensor
  doc: Adds weighted slices along a dimension to those of a result. Autograd sees pooling and interpolation as steps of this.
  derivative:
    self: torch_wasm::resample_axis(grad, dim, self.shape[dim], sources, targets, weights)
