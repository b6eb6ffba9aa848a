- schema: kthvalue(Tensor self, SymInt k, int dim=-1, bool keepdim=False) -> (Tensor values, Tensor indices)
  doc: The `k`th smallest value along a dimension, counting from 1, and its position.
  derivative:
    self: put_back_reduced(grad, self, dim, result1)
- schema: median(Tensor self) -> Tensor
  doc: The middle element, or the lower of the middle two. NaN wins.
  derivative:
    self: share_among_equals(grad, self, result)
- schema: median.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  doc: The median along a dimension, and its position.
  derivative:
    self: put_back_reduced(grad, self, dim, result1)
- schema: nanmedian(Tensor self) -> Tensor
  doc: Like `median`, leaving out NaN.
  derivative:
    self: share_among_equals(grad, self, result)
- schema: nanmedian.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  doc: The median along a dimension, leaving out NaN, and its position.
  derivative:
    self: put_back_reduced(grad, self, dim, result1)
- schema: mode(Tensor self, int dim=-1, bool keepdim=False) -> (Tensor values, Tensor indices)
  doc: The smallest of the commonest values along a dimension, and its last position.
  derivative:
    self: put_back_reduced(grad, self, dim, result1)
- schema: quantile(Tensor self, Tensor q, int? dim=None, bool keepdim=False, *, str interpolation="linear") -> Tensor
  doc: Quantiles along a dimension, or of all elements. `interpolation` is "linear", "lower", "higher", "midpoint" or "nearest".
  overloads:
    - quantile.scalar(Tensor self, float q, int? dim=None, bool keepdim=False, *, str interpolation="linear") -> Tensor
- schema: nanquantile(Tensor self, Tensor q, int? dim=None, bool keepdim=False, *, str interpolation="linear") -> Tensor
  doc: Like `quantile`, leaving out NaN.
  overloads:
    - nanquantile.scalar(Tensor self, float q, int? dim=None, bool keepdim=False, *, str interpolation="linear") -> Tensor
