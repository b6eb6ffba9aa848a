- schema: sum.dim_IntList(Tensor self, int[1]? dim, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Adds up along dimensions, or along all.
  overloads:
    - sum(Tensor self, *, ScalarType? dtype=None) -> Tensor
  derivative:
    self: spread(grad, self, dim)
- schema: mean.dim(Tensor self, int[1]? dim, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Averages along dimensions, or along all.
  overloads:
    - mean(Tensor self, *, ScalarType? dtype=None) -> Tensor
  derivative:
    self: mean_gradient(grad, self, dim)
- schema: sum_to_size(Tensor self, SymInt[] size) -> Tensor
  doc: Adds up along the dimensions that broadcasting from `size` would add or stretch.
  tags: [may_alias]
  api: [method]
- schema: nansum(Tensor self, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Like `sum`, leaving out NaN.
- schema: nanmean(Tensor self, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Like `mean`, leaving out NaN.
- schema: prod(Tensor self, *, ScalarType? dtype=None) -> Tensor
  doc: The product of all elements.
  derivative:
    self: reshape(product_gradient(grad, flatten(self), 0, result), self.shape)
- schema: prod.dim_int(Tensor self, int dim, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: The product along a dimension.
  derivative:
    self: grad if self.ndim == 0 else product_gradient(unreduce(grad, self, dim), self, dim, unreduce(result, self, dim))
- schema: logsumexp(Tensor self, int[1] dim, bool keepdim=False) -> Tensor
  doc: The logarithm of the sum of exponentials along dimensions, without overflow.
  overloads:
    - special_logsumexp(Tensor self, int[1] dim, bool keepdim=False) -> Tensor
  derivative:
    self: unreduce(grad, self, dim) * conj(exp(self - unreduce(result, self, dim)))
- schema: count_nonzero.dim_IntList(Tensor self, int[] dim) -> Tensor
  doc: Counts the elements that are not zero along dimensions.
- schema: count_nonzero(Tensor self, int? dim=None) -> Tensor
  doc: Counts the elements that are not zero along a dimension, or along all.
- schema: hash_tensor(Tensor self, int[1] dim=[], *, bool keepdim=False, int mode=0) -> Tensor
  doc: The exclusive or of the elements' bits, once they are widened to 64.
- schema: aminmax(Tensor self, *, int? dim=None, bool keepdim=False) -> (Tensor min, Tensor max)
  doc: The smallest and the largest value along a dimension, or along all.
- schema: amax(Tensor self, int[1] dim=[], bool keepdim=False) -> Tensor
  doc: The largest value along dimensions, or along all.
  derivative:
    self: share_among(grad, self, dim, self == unreduce(result, self, dim))
- schema: amin(Tensor self, int[1] dim=[], bool keepdim=False) -> Tensor
  doc: The smallest value along dimensions, or along all.
  derivative:
    self: share_among(grad, self, dim, self == unreduce(result, self, dim))
- schema: max(Tensor self) -> Tensor
  doc: The largest element.
  derivative:
    self: share_among_equals(grad, self, result)
- schema: min(Tensor self) -> Tensor
  doc: The smallest element.
  derivative:
    self: share_among_equals(grad, self, result)
- schema: max.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  doc: The largest value along a dimension, and its first position.
  derivative:
    self: put_back_reduced(grad, self, dim, result1)
- schema: min.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  doc: The smallest value along a dimension, and its first position.
  derivative:
    self: put_back_reduced(grad, self, dim, result1)
- schema: argmax(Tensor self, int? dim=None, bool keepdim=False) -> Tensor
  doc: The first position of the largest value, along a dimension or in the flattened tensor.
- schema: argmin(Tensor self, int? dim=None, bool keepdim=False) -> Tensor
  doc: The first position of the smallest value, along a dimension or in the flattened tensor.
- schema: any.dims(Tensor self, int[]? dim=None, bool keepdim=False) -> Tensor
  doc: Whether any element is not zero.
  overloads:
    - any.dim(Tensor self, int dim, bool keepdim=False) -> Tensor
    - any(Tensor self) -> Tensor
    - _is_any_true(Tensor self) -> Tensor
- schema: all.dims(Tensor self, int[]? dim=None, bool keepdim=False) -> Tensor
  doc: Whether no element is zero.
  overloads:
    - all.dim(Tensor self, int dim, bool keepdim=False) -> Tensor
    - all(Tensor self) -> Tensor
    - _is_all_true(Tensor self) -> Tensor
