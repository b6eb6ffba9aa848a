- schema: cat(Tensor[] tensors, int dim=0) -> Tensor
  doc: Joins tensors along a dimension that they have.
  overloads:
    - concat(Tensor[] tensors, int dim=0) -> Tensor
    - concatenate(Tensor[] tensors, int dim=0) -> Tensor
- schema: stack(Tensor[] tensors, int dim=0) -> Tensor
  doc: Joins tensors of one shape along a new dimension.
- schema: repeat(Tensor self, SymInt[] repeats) -> Tensor
  doc: Tiles a tensor, `repeats[i]` times along dimension `i`.
  api: [method]
- schema: constant_pad_nd(Tensor self, SymInt[] pad, Scalar value=0) -> Tensor
  doc: Pads with a value. `pad` holds the amounts before and after each dimension, from the last backwards.
  api: [function]
