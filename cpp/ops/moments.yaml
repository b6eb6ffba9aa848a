- schema: var.correction(Tensor self, int[1]? dim=None, *, Scalar? correction=None, bool keepdim=False) -> Tensor
  doc: The variance along dimensions, or along all. The divisor is the count less `correction`, or less 1.
  overloads:
    - var.dim(Tensor self, int[1]? dim, bool unbiased=True, bool keepdim=False) -> Tensor
- schema: var(Tensor self, bool unbiased=True) -> Tensor
  doc: The variance of all elements.
- schema: std.correction(Tensor self, int[1]? dim=None, *, Scalar? correction=None, bool keepdim=False) -> Tensor
  doc: The standard deviation along dimensions, or along all. The divisor is the count less `correction`, or less 1.
  overloads:
    - std.dim(Tensor self, int[1]? dim, bool unbiased=True, bool keepdim=False) -> Tensor
  kernel: standardDeviation
- schema: std(Tensor self, bool unbiased=True) -> Tensor
  doc: The standard deviation of all elements.
  kernel: standardDeviation
- schema: var_mean.correction(Tensor self, int[1]? dim=None, *, Scalar? correction=None, bool keepdim=False) -> (Tensor, Tensor)
  doc: The variance and the mean along dimensions, or along all. The divisor is the count less `correction`, or less 1.
  overloads:
    - var_mean.dim(Tensor self, int[1]? dim, bool unbiased=True, bool keepdim=False) -> (Tensor, Tensor)
  api: [function]
  derivative:
    of_spread: variance_gradient(grad, self, dim, correction)
    of_mean: mean_gradient(grad1, self, dim)
    self: of_mean if not grad.defined else of_spread + of_mean if grad1.defined else of_spread
- schema: var_mean(Tensor self, bool unbiased=True) -> (Tensor, Tensor)
  doc: The variance and the mean of all elements.
  api: [function]
- schema: std_mean.correction(Tensor self, int[1]? dim=None, *, Scalar? correction=None, bool keepdim=False) -> (Tensor, Tensor)
  doc: The standard deviation and the mean along dimensions, or along all. The divisor is the count less `correction`, or less 1.
  overloads:
    - std_mean.dim(Tensor self, int[1]? dim, bool unbiased=True, bool keepdim=False) -> (Tensor, Tensor)
  api: [function]
  derivative:
    of_spread: variance_gradient(masked_fill(grad / (result * 2), result == 0, 0), self, dim, correction)
    of_mean: mean_gradient(grad1, self, dim)
    self: of_mean if not grad.defined else of_spread + of_mean if grad1.defined else of_spread
- schema: std_mean(Tensor self, bool unbiased=True) -> (Tensor, Tensor)
  doc: The standard deviation and the mean of all elements.
  api: [function]
- schema: cov(Tensor self, *, int correction=1, Tensor? fweights=None, Tensor? aweights=None) -> Tensor
  doc: The covariance matrix of rows, whose columns may have frequencies and weights.
- schema: corrcoef(Tensor self) -> Tensor
  doc: The matrix of Pearson's correlation coefficients between rows.
