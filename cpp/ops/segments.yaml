- schema: segment_reduce(Tensor data, str reduce, *, Tensor? lengths=None, Tensor? indices=None, Tensor? offsets=None, int axis=0, bool unsafe=False, Scalar? initial=None) -> Tensor
  doc: The "sum", "prod", "mean", "max" or "min" of each segment along `axis`, given their `lengths` or `offsets`.
