- schema: torch_wasm::manual_seed(int seed) -> ()
  doc: Restarts the stream of random numbers.
  tags: [random]
- schema: rand(SymInt[] size, *, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None) -> Tensor
  doc: Draws uniformly from 0 up to 1.
  tags: [random]
- schema: rand_like(Tensor self, *, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None, MemoryFormat? memory_format=None) -> Tensor
  doc: Draws a tensor like `self` uniformly from 0 up to 1.
  api: [function]
  tags: [random, reads_layout]
- schema: uniform_(Tensor(a!) self, float from=0., float to=1., *, Generator? generator=None) -> Tensor(a!)
  doc: Draws each element uniformly from `from` up to `to`.
  tags: [random, reads_layout]
  derivative:
    self: zeros_like(grad)
- schema: uniform(Tensor self, float from=0., float to=1., *, Generator? generator=None) -> Tensor
  doc: Like `uniform_`, into a new tensor.
  api: []
  tags: [random, reads_layout]
- schema: randn(SymInt[] size, *, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None) -> Tensor
  doc: Draws from the standard normal distribution.
  tags: [random]
- schema: randn_like(Tensor self, *, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None, MemoryFormat? memory_format=None) -> Tensor
  doc: Draws a tensor like `self` from the standard normal distribution.
  api: [function]
  tags: [random, reads_layout]
- schema: normal_(Tensor(a!) self, float mean=0., float std=1., *, Generator? generator=None) -> Tensor(a!)
  doc: Draws each element from a normal distribution.
  tags: [random, reads_layout]
  derivative:
    self: zeros_like(grad)
- schema: normal_functional(Tensor self, float mean=0., float std=1., *, Generator? generator=None) -> Tensor
  doc: Like `normal_`, into a new tensor.
  api: []
  tags: [random, reads_layout]
- schema: normal.Tensor_Tensor(Tensor mean, Tensor std, *, Generator? generator=None) -> Tensor
  doc: Draws each element from its own normal distribution.
  tags: [random]
  derivative:
    mean: zeros_like(grad)
    std: zeros_like(grad)
- schema: normal.float_Tensor(float mean, Tensor std, *, Generator? generator=None) -> Tensor
  doc: Draws each element from a normal distribution with its own standard deviation.
  tags: [random]
  derivative:
    std: zeros_like(grad)
- schema: normal.Tensor_float(Tensor mean, float std=1., *, Generator? generator=None) -> Tensor
  doc: Draws each element from a normal distribution with its own mean.
  tags: [random]
  derivative:
    mean: zeros_like(grad)
- schema: normal.float_float(float mean, float std, SymInt[] size, *, Generator? generator=None, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None) -> Tensor
  doc: Draws from a normal distribution.
  tags: [random]
- schema: randint(SymInt high, SymInt[] size, *, ScalarType? dtype=4, Layout? layout=None, Device? device=None, bool? pin_memory=None) -> Tensor
  doc: Draws integers from 0 up to `high`, which is left out.
  tags: [random]
- schema: randint.low(SymInt low, SymInt high, SymInt[] size, *, ScalarType? dtype=4, Layout? layout=None, Device? device=None, bool? pin_memory=None) -> Tensor
  doc: Draws integers from `low` up to `high`, which is left out.
  tags: [random]
- schema: randint_like(Tensor self, SymInt high, *, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None, MemoryFormat? memory_format=None) -> Tensor
  doc: Draws a tensor like `self` of integers from 0 up to `high`.
  api: [function]
  tags: [random, reads_layout]
- schema: randint_like.Tensor(Tensor self, Tensor high, *, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None, MemoryFormat? memory_format=None) -> Tensor
  doc: Draws a tensor like `self` of integers from 0 up to the value of `high`.
  api: [function]
  tags: [random, reads_layout]
- schema: randint_like.low_dtype(Tensor self, SymInt low, SymInt high, *, ScalarType? dtype=None, Layout? layout=None, Device? device=None, bool? pin_memory=None, MemoryFormat? memory_format=None) -> Tensor
  doc: Draws a tensor like `self` of integers from `low` up to `high`.
  api: [function]
  tags: [random, reads_layout]
- schema: random_(Tensor(a!) self, *, Generator? generator=None) -> Tensor(a!)
  doc: Draws each element from the integers from 0 on that the dtype holds without a gap.
  tags: [random, reads_layout]
  derivative:
    self: zeros_like(grad)
- schema: random_.to(Tensor(a!) self, int to, *, Generator? generator=None) -> Tensor(a!)
  doc: Draws each element from the integers from 0 up to `to`.
  tags: [random, reads_layout]
  derivative:
    self: zeros_like(grad)
- schema: random_.from(Tensor(a!) self, int from, int? to, *, Generator? generator=None) -> Tensor(a!)
  doc: Draws each element from the integers from `from` up to `to`, or up to the limit of the dtype.
  tags: [random, reads_layout]
  derivative:
    self: zeros_like(grad)
- schema: randperm(SymInt n, *, ScalarType? dtype=4, Layout? layout=None, Device? device=None, bool? pin_memory=None) -> Tensor
  doc: Shuffles the integers from 0 up to `n`.
  tags: [random]
