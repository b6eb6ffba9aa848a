- schema: cumsum(Tensor self, int dim, *, ScalarType? dtype=None) -> Tensor
  doc: The running sum along a dimension.
  tags: [inplace]
- schema: cumprod(Tensor self, int dim, *, ScalarType? dtype=None) -> Tensor
  doc: The running product along a dimension.
  tags: [inplace]
- schema: logcumsumexp(Tensor self, int dim) -> Tensor
  doc: The logarithm of the running sum of exponentials along a dimension, without overflow.
  overloads:
    - _logcumsumexp(Tensor self, int dim) -> Tensor
- schema: cummax(Tensor self, int dim) -> (Tensor values, Tensor indices)
  doc: The running maximum along a dimension, and its last position.
- schema: cummin(Tensor self, int dim) -> (Tensor values, Tensor indices)
  doc: The running minimum along a dimension, and its last position.
