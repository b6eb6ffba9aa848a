- schema: sum.dim_IntList(Tensor self, int[1]? dim, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Adds up along dimensions, or along all.
  overloads:
    - sum(Tensor self, *, ScalarType? dtype=None) -> Tensor
- schema: mean.dim(Tensor self, int[1]? dim, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Averages along dimensions, or along all.
  overloads:
    - mean(Tensor self, *, ScalarType? dtype=None) -> Tensor
- schema: amax(Tensor self, int[1] dim=[], bool keepdim=False) -> Tensor
  doc: The largest value along dimensions, or along all.
- schema: amin(Tensor self, int[1] dim=[], bool keepdim=False) -> Tensor
  doc: The smallest value along dimensions, or along all.
- schema: max(Tensor self) -> Tensor
  doc: The largest element.
- schema: min(Tensor self) -> Tensor
  doc: The smallest element.
- schema: max.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  doc: The largest value along a dimension, and its first position.
- schema: min.dim(Tensor self, int dim, bool keepdim=False) -> (Tensor values, Tensor indices)
  doc: The smallest value along a dimension, and its first position.
- schema: argmax(Tensor self, int? dim=None, bool keepdim=False) -> Tensor
  doc: The first position of the largest value, along a dimension or in the flattened tensor.
- schema: argmin(Tensor self, int? dim=None, bool keepdim=False) -> Tensor
  doc: The first position of the smallest value, along a dimension or in the flattened tensor.
- schema: any.dims(Tensor self, int[]? dim=None, bool keepdim=False) -> Tensor
  doc: Whether any element is not zero.
  overloads:
    - any.dim(Tensor self, int dim, bool keepdim=False) -> Tensor
    - any(Tensor self) -> Tensor
- schema: all.dims(Tensor self, int[]? dim=None, bool keepdim=False) -> Tensor
  doc: Whether no element is zero.
  overloads:
    - all.dim(Tensor self, int dim, bool keepdim=False) -> Tensor
    - all(Tensor self) -> Tensor
