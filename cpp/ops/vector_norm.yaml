- schema: linalg_vector_norm(Tensor self, Scalar ord=2, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: The norm of order `ord` along dimensions, or along all.
  derivative:
    norm: unreduce(result, self, dim)
    each: unreduce(grad, self, dim)
    self: norm_gradient(each / sum(abs(self) == norm, dim, True) if ord == inf or ord == -inf else each, self, ord, norm)
- schema: norm.ScalarOpt_dim(Tensor self, Scalar? p, int[1] dim, bool keepdim=False) -> Tensor
  doc: The `p`-norm along dimensions.
- schema: norm.ScalarOpt_dim_dtype(Tensor self, Scalar? p, int[1] dim, bool keepdim, *, ScalarType dtype) -> Tensor
  doc: The `p`-norm along dimensions, computed in `dtype`.
- schema: norm.Scalar(Tensor self, Scalar p=2) -> Tensor
  doc: The `p`-norm of all elements.
- schema: norm.ScalarOpt_dtype(Tensor self, Scalar? p, *, ScalarType dtype) -> Tensor
  doc: The `p`-norm of all elements, computed in `dtype`.
- schema: dist(Tensor self, Tensor other, Scalar p=2) -> Tensor
  doc: The `p`-norm of a difference.
- schema: renorm(Tensor self, Scalar p, int dim, Scalar maxnorm) -> Tensor
  doc: Scales down each slice along a dimension whose `p`-norm is over `maxnorm`.
  tags: [inplace]
