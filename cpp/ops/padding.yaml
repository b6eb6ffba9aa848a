- schema: pad(Tensor self, SymInt[] pad, str mode="constant", float? value=None) -> Tensor
  doc: Pads in the mode `constant`, `reflect`, `replicate` or `circular`. `pad` holds the amounts before and after each dimension, from the last backwards.
  api: [functional]
- schema: constant_pad_nd(Tensor self, SymInt[] pad, Scalar value=0) -> Tensor
  doc: Pads with a value. `pad` holds the amounts before and after each dimension, from the last backwards.
  api: [function]
  derivative:
    self: constant_pad_nd(grad, negated(pad))
- schema: reflection_pad1d(Tensor self, SymInt[2] padding) -> Tensor
  doc: Pads the last dimension with a mirror image.
  api: []
- schema: reflection_pad2d(Tensor self, SymInt[4] padding) -> Tensor
  doc: Pads the last two dimensions with a mirror image.
  api: []
- schema: reflection_pad3d(Tensor self, SymInt[6] padding) -> Tensor
  doc: Pads the last three dimensions with a mirror image.
  api: []
- schema: replication_pad1d(Tensor self, SymInt[2] padding) -> Tensor
  doc: Pads the last dimension by repeating the edge.
  api: []
- schema: replication_pad2d(Tensor self, SymInt[4] padding) -> Tensor
  doc: Pads the last two dimensions by repeating the edge.
  api: []
- schema: replication_pad3d(Tensor self, SymInt[6] padding) -> Tensor
  doc: Pads the last three dimensions by repeating the edge.
  api: []
- schema: _pad_circular(Tensor self, SymInt[] pad) -> Tensor
  doc: Pads each side with what lies at the other.
