- schema: relu(Tensor self) -> Tensor
  doc: Sets negative elements to zero.
  tags: [pointwise, inplace]
  api: [function, method, functional]
- schema: relu6(Tensor self) -> Tensor
  doc: Limits to the range from 0 to 6.
  tags: [pointwise, inplace]
  api: [functional]
- schema: hardtanh(Tensor self, Scalar min_val=-1, Scalar max_val=1) -> Tensor
  doc: Limits to a range.
  tags: [pointwise, inplace]
  api: [functional]
- schema: leaky_relu(Tensor self, Scalar negative_slope=0.01) -> Tensor
  doc: Scales negative elements.
  tags: [pointwise, inplace]
  api: [functional]
- schema: elu(Tensor self, Scalar alpha=1, Scalar scale=1, Scalar input_scale=1) -> Tensor
  doc: The exponential linear unit.
  tags: [pointwise, inplace]
  api: [functional]
- schema: sigmoid(Tensor self) -> Tensor
  doc: The logistic function.
  tags: [pointwise, inplace]
  api: [function, method, functional]
- schema: silu(Tensor self) -> Tensor
  doc: x times sigmoid(x).
  tags: [pointwise, inplace]
  api: [functional]
- schema: gelu(Tensor self, *, str approximate="none") -> Tensor
  doc: The Gaussian error linear unit. `approximate` is "none" or "tanh".
  tags: [pointwise, inplace]
  api: [functional]
- schema: hardsigmoid(Tensor self) -> Tensor
  doc: A piecewise linear sigmoid.
  tags: [pointwise, inplace]
  api: [functional]
- schema: hardswish(Tensor self) -> Tensor
  doc: x times hardsigmoid(x).
  tags: [pointwise, inplace]
  api: [functional]
- schema: softplus(Tensor self, Scalar beta=1, Scalar threshold=20) -> Tensor
  doc: log(1 + exp(beta x)) / beta, and x once beta x passes `threshold`.
  tags: [pointwise]
  api: [functional]
- schema: dropout(Tensor input, float p, bool train) -> Tensor
  doc: Gives the input itself, unless `train` is set.
  overloads:
    - feature_dropout(Tensor input, float p, bool train) -> Tensor
    - alpha_dropout(Tensor input, float p, bool train) -> Tensor
    - feature_alpha_dropout(Tensor input, float p, bool train) -> Tensor
    - dropout_(Tensor(a!) self, float p, bool train) -> Tensor(a!)
    - feature_dropout_(Tensor(a!) self, float p, bool train) -> Tensor(a!)
  tags: [may_alias, random]
  api: [function]
