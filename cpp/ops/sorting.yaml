- schema: sort(Tensor self, int dim=-1, bool descending=False) -> (Tensor values, Tensor indices)
  doc: Sorts along a dimension. Equal elements keep their order, and NaN counts as largest.
  derivative:
    self: put_back(grad, self, dim, result1)
- schema: sort.stable(Tensor self, *, bool? stable, int dim=-1, bool descending=False) -> (Tensor values, Tensor indices)
  doc: Sorts along a dimension, which is always stable.
  derivative:
    self: put_back(grad, self, dim, result1)
- schema: argsort(Tensor self, int dim=-1, bool descending=False) -> Tensor
  doc: The positions that would sort along a dimension.
- schema: argsort.stable(Tensor self, *, bool stable, int dim=-1, bool descending=False) -> Tensor
  doc: The positions that would sort along a dimension, which is always stable.
- schema: msort(Tensor self) -> Tensor
  doc: Sorts along the first dimension.
- schema: topk(Tensor self, SymInt k, int dim=-1, bool largest=True, bool sorted=True) -> (Tensor values, Tensor indices)
  doc: The `k` largest or smallest values along a dimension, in order, and their positions.
  derivative:
    self: put_back(grad, self, dim, result1)
