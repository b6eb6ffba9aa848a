- schema: sym_size.int(Tensor self, int dim) -> SymInt
  doc: The size of a dimension.
  api: []
- schema: sym_numel(Tensor self) -> SymInt
  doc: The number of elements.
  api: []
- schema: sym_stride.int(Tensor self, int dim) -> SymInt
  doc: The stride of a dimension.
  tags: [reads_layout]
  api: []
- schema: sym_storage_offset(Tensor self) -> SymInt
  doc: The offset into the storage.
  tags: [reads_layout]
  api: []
- schema: sym_is_contiguous(Tensor self, MemoryFormat memory_format=0) -> SymBool
  doc: Whether a tensor is contiguous in a memory format.
  tags: [reads_layout]
  api: []
- schema: is_same_size(Tensor self, Tensor other) -> bool
  doc: Whether two tensors have the same shape.
- schema: is_nonzero(Tensor self) -> bool
  doc: Whether the only element of a tensor is not zero.
- schema: _assert_async(Tensor self) -> ()
  doc: Throws unless the only element of a tensor is true.
- schema: _assert_async.msg(Tensor self, str assert_msg) -> ()
  doc: Throws the message unless the only element of a tensor is true.
- schema: _assert_tensor_metadata(Tensor a, SymInt[]? size=None, SymInt[]? stride=None, ScalarType? dtype=None, *, Device? device=None, Layout? layout=None) -> ()
  doc: Throws unless a tensor has the given sizes and dtype.
- schema: _assert_scalar(Scalar self, str assert_msg) -> ()
  doc: Throws the message unless a number is true.
- schema: sym_constrain_range(Scalar size, *, int? min=None, int? max=None) -> ()
  doc: Throws unless a number lies in a range.
  overloads:
    - sym_constrain_range_for_size(Scalar size, *, int? min=None, int? max=None) -> ()
  api: []
- schema: torch_wasm::python_scalar(str function, Scalar[] operands) -> Scalar
  doc: Applies one of Python's operators to plain numbers, as programs with dynamic shapes do.
