- schema: cumsum(Tensor self, int dim, *, ScalarType? dtype=None) -> Tensor
  doc: The running sum along a dimension.
  tags: [inplace]
  derivative:
    self: reversed_cumsum(grad, dim)
- schema: cumprod(Tensor self, int dim, *, ScalarType? dtype=None) -> Tensor
  doc: The running product along a dimension.
  tags: [inplace]
  derivative:
    self: cumprod_gradient(grad, to(self, grad.dtype), dim, result)
- schema: logcumsumexp(Tensor self, int dim) -> Tensor
  doc: The logarithm of the running sum of exponentials along a dimension, without overflow.
  overloads:
    - _logcumsumexp(Tensor self, int dim) -> Tensor
  derivative:
    signed: decayed_sum(relu(grad), self, dim, result) - decayed_sum(relu(-grad), self, dim, result)
    self: conj(decayed_sum(conj(grad), self, dim, result)) if grad.is_complex else signed
- schema: cummax(Tensor self, int dim) -> (Tensor values, Tensor indices)
  doc: The running maximum along a dimension, and its last position.
  derivative:
    self: put_back(grad, self, dim, result1)
- schema: cummin(Tensor self, int dim) -> (Tensor values, Tensor indices)
  doc: The running minimum along a dimension, and its last position.
  derivative:
    self: put_back(grad, self, dim, result1)
