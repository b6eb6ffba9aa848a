- schema: relu(Tensor self) -> Tensor
  doc: Sets negative elements to zero.
  tags: [pointwise, inplace]
  api: [function, method, functional]
  derivative:
    self: threshold_backward(grad, result, 0)
- schema: relu6(Tensor self) -> Tensor
  doc: Limits to the range from 0 to 6.
  tags: [pointwise, inplace]
  api: [functional]
  derivative:
    self: hardtanh_backward(grad, result, 0, 6)
- schema: hardtanh(Tensor self, Scalar min_val=-1, Scalar max_val=1) -> Tensor
  doc: Limits to a range.
  tags: [pointwise, inplace]
  api: [functional]
  derivative:
    self: hardtanh_backward(grad, result, min_val, max_val)
- schema: leaky_relu(Tensor self, Scalar negative_slope=0.01) -> Tensor
  doc: Scales negative elements.
  tags: [pointwise, inplace]
  api: [functional]
  derivative:
    self: where(self > 0, grad, grad * negative_slope)
- schema: prelu(Tensor self, Tensor weight) -> Tensor
  doc: Scales negative elements by one slope, or by one for each channel.
  api: [function, method, functional]
- schema: _prelu_kernel(Tensor self, Tensor weight) -> Tensor
  doc: The form of `prelu` whose slopes broadcast.
  tags: [pointwise]
  derivative:
    self: where(self > 0, grad, grad * weight)
    weight: where(self > 0, 0, grad * self)
- schema: elu(Tensor self, Scalar alpha=1, Scalar scale=1, Scalar input_scale=1) -> Tensor
  doc: The exponential linear unit.
  tags: [pointwise, inplace]
  api: [functional]
  derivative:
    self: elu_gradient(grad, self, alpha, scale, input_scale)
- schema: celu(Tensor self, Scalar alpha=1.) -> Tensor
  doc: The exponential linear unit whose derivative is continuous.
  tags: [pointwise, inplace]
  api: [function, functional]
  derivative:
    self: elu_gradient(grad, self, alpha, 1, 1 / alpha)
- schema: selu(Tensor self) -> Tensor
  doc: The self-normalizing exponential linear unit.
  tags: [pointwise, inplace]
  api: [function, functional]
  derivative:
    self: elu_gradient(grad, self, 1.6732632423543772, 1.0507009873554805, 1)
- schema: sigmoid(Tensor self) -> Tensor
  doc: The logistic function.
  tags: [pointwise, inplace]
  api: [function, method, functional]
  derivative:
    self: sigmoid_backward(grad, result)
- schema: silu(Tensor self) -> Tensor
  doc: x times sigmoid(x).
  tags: [pointwise, inplace]
  api: [functional]
  derivative:
    gate: sigmoid(self)
    self: addcmul(grad * conj(gate), sigmoid_backward(grad, gate), conj(self))
- schema: gelu(Tensor self, *, str approximate="none") -> Tensor
  doc: The Gaussian error linear unit. `approximate` is "none" or "tanh".
  tags: [pointwise, inplace]
  api: [functional]
  derivative:
    self: grad * gelu_slope(self, approximate) if recording() else gelu_backward(grad, self, approximate=approximate)
- schema: hardsigmoid(Tensor self) -> Tensor
  doc: A piecewise linear sigmoid.
  tags: [pointwise, inplace]
  api: [functional]
  derivative:
    self: where(abs(self) < 3, grad / 6, 0)
- schema: hardswish(Tensor self) -> Tensor
  doc: x times hardsigmoid(x).
  tags: [pointwise, inplace]
  api: [functional]
  derivative:
    self: hardswish_backward(grad, self)
- schema: softplus(Tensor self, Scalar beta=1, Scalar threshold=20) -> Tensor
  doc: log(1 + exp(beta x)) / beta, and x once beta x passes `threshold`.
  tags: [pointwise]
  api: [functional]
  derivative:
    self: where(self * beta > threshold, grad, grad * sigmoid(self * beta))
- schema: log_sigmoid(Tensor self) -> Tensor
  doc: The logarithm of `sigmoid`, without its underflow.
  tags: [pointwise]
  api: [functional]
  derivative:
    self: grad * sigmoid(-self)
- schema: log_sigmoid_forward(Tensor self) -> (Tensor output, Tensor buffer)
  doc: Gives `logSigmoid`, and the exponential that its derivative needs.
  api: []
- schema: mish(Tensor self) -> Tensor
  doc: x times tanh(softplus(x)).
  tags: [pointwise, inplace]
  api: [functional]
  derivative:
    bend: tanh(softplus(self))
    self: grad * (bend + self * sigmoid(self) * (1 - bend * bend))
- schema: glu(Tensor self, int dim=-1) -> Tensor
  doc: The first half of a dimension, times the sigmoid of the second.
  api: [functional]
- schema: threshold(Tensor self, Scalar threshold, Scalar value) -> Tensor
  doc: Puts `value` in place of elements that are at most `threshold`.
  tags: [pointwise, inplace]
  api: [function, functional]
  derivative:
    self: threshold_backward(grad, self, threshold)
- schema: hardshrink(Tensor self, Scalar lambd=0.5) -> Tensor
  doc: Sets elements within `lambd` of zero to zero.
  tags: [pointwise]
  api: [function, method, functional]
  derivative:
    self: where(abs(self) <= lambd, 0, grad)
- schema: softshrink(Tensor self, Scalar lambd=0.5) -> Tensor
  doc: Moves elements toward zero, by at most `lambd`.
  tags: [pointwise]
  api: [functional]
  derivative:
    self: where(abs(self) <= lambd, 0, grad)
- schema: _safe_softmax(Tensor self, int dim, ScalarType? dtype=None) -> Tensor
  doc: Like `softmax`, but a row of nothing but minus infinity gives zeros.
  derivative:
    self: _softmax_backward_data(grad, result, dim, grad.dtype)
- schema: special_softmax(Tensor self, int dim, ScalarType? dtype=None) -> Tensor
  doc: Turns values into probabilities along a dimension.
- schema: special_log_softmax(Tensor self, int dim, *, ScalarType? dtype=None) -> Tensor
  doc: The logarithm of `softmax`, without its loss of precision.
