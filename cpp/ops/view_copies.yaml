- schema: alias_copy(Tensor self) -> Tensor
  doc: Copies what `alias` shows.
  overloads:
    - detach_copy(Tensor self) -> Tensor
  api: [function]
- schema: view_copy(Tensor self, SymInt[] size) -> Tensor
  doc: Copies what `view` shows.
  api: [function]
- schema: view_copy.dtype(Tensor self, ScalarType dtype) -> Tensor
  doc: Copies what `view` shows.
  api: [function]
  tags: [reads_layout]
- schema: as_strided_copy(Tensor self, SymInt[] size, SymInt[] stride, SymInt? storage_offset=None) -> Tensor
  doc: Copies what `as_strided` shows.
  api: [function]
  tags: [reads_layout]
- schema: expand_copy(Tensor self, SymInt[] size, *, bool implicit=False) -> Tensor
  doc: Copies what `expand` shows.
  api: [function]
- schema: permute_copy(Tensor self, int[] dims) -> Tensor
  doc: Copies what `permute` shows.
  api: [function]
- schema: transpose_copy.int(Tensor self, int dim0, int dim1) -> Tensor
  doc: Copies what `transpose` shows.
  api: [function]
- schema: t_copy(Tensor self) -> Tensor
  doc: Copies what `t` shows.
  api: [function]
- schema: squeeze_copy(Tensor self) -> Tensor
  doc: Copies what `squeeze` shows.
  api: [function]
- schema: squeeze_copy.dims(Tensor self, int[] dim) -> Tensor
  doc: Copies what `squeeze` shows.
  overloads:
    - squeeze_copy.dim(Tensor self, int dim) -> Tensor
  api: [function]
- schema: unsqueeze_copy(Tensor self, int dim) -> Tensor
  doc: Copies what `unsqueeze` shows.
  api: [function]
- schema: view_as_real_copy(Tensor self) -> Tensor
  doc: Copies what `view_as_real` shows.
  api: [function]
- schema: view_as_complex_copy(Tensor self) -> Tensor
  doc: Copies what `view_as_complex` shows.
  api: [function]
  tags: [reads_layout]
- schema: select_copy.int(Tensor self, int dim, SymInt index) -> Tensor
  doc: Copies what `select` shows.
  api: [function]
- schema: slice_copy.Tensor(Tensor self, int dim=0, SymInt? start=None, SymInt? end=None, SymInt step=1) -> Tensor
  doc: Copies what `slice` shows.
  api: [function]
- schema: narrow_copy(Tensor self, int dim, SymInt start, SymInt length) -> Tensor
  doc: Copies what `narrow` shows.
- schema: diagonal_copy(Tensor self, int offset=0, int dim1=0, int dim2=1) -> Tensor
  doc: Copies what `diagonal` shows.
  api: [function]
- schema: unfold_copy(Tensor self, int dimension, int size, int step) -> Tensor
  doc: Copies what `unfold` shows.
  api: [function]
- schema: split_copy.Tensor(Tensor self, SymInt split_size, int dim=0) -> Tensor[]
  doc: Copies what `split` shows.
  api: [function]
- schema: split_with_sizes_copy(Tensor self, SymInt[] split_sizes, int dim=0) -> Tensor[]
  doc: Copies what `split_with_sizes` shows.
  api: [function]
- schema: unbind_copy.int(Tensor self, int dim=0) -> Tensor[]
  doc: Copies what `unbind` shows.
  api: [function]
