- schema: copy_(Tensor(a!) self, Tensor src, bool non_blocking=False) -> Tensor(a!)
  doc: Copies `src` into `self`, broadcasting and converting it.
  derivative:
    self: zeros_like(grad)
    src: grad
- schema: copy(Tensor self, Tensor src, bool non_blocking=False) -> Tensor
  doc: Gives what `copy_` would make of `self`, as a new tensor.
  api: []
- schema: clone(Tensor self, *, MemoryFormat? memory_format=None) -> Tensor
  doc: Copies a tensor.
  overloads:
    - lift_fresh_copy(Tensor self) -> Tensor
  derivative:
    self: grad
- schema: contiguous(Tensor(a) self, *, MemoryFormat memory_format=0) -> Tensor(a)
  doc: Gives `self` if it is contiguous, else a contiguous copy.
  api: [method]
- schema: to.dtype_layout(Tensor(a) self, *, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None, bool non_blocking=False, bool copy=False, MemoryFormat? memory_format=None) -> Tensor(a)
  doc: Gives `self` if it has this dtype and device, else a converted copy.
  api: [method]
  overloads:
    - to.dtype(Tensor(a) self, ScalarType dtype, bool non_blocking=False, bool copy=False, MemoryFormat? memory_format=None) -> Tensor(a)
    - to.device(Tensor(a) self, Device device, ScalarType dtype, bool non_blocking=False, bool copy=False, MemoryFormat? memory_format=None) -> Tensor(a)
- schema: to.other(Tensor(a) self, Tensor other, bool non_blocking=False, bool copy=False, MemoryFormat? memory_format=None) -> Tensor(a)
  doc: Converts to the dtype of another tensor.
  api: [method]
- schema: type_as(Tensor self, Tensor other) -> Tensor
  doc: Converts to the dtype of another tensor.
  api: [method]
  tags: [may_alias]
- schema: _to_copy(Tensor self, *, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None, bool non_blocking=False, MemoryFormat? memory_format=None) -> Tensor
  doc: Makes a converted copy.
  derivative:
    self: grad
- schema: _local_scalar_dense(Tensor self) -> Scalar
  doc: Gives the only element of a tensor as a number.
  overloads:
    - item(Tensor self) -> Scalar
  api: []
