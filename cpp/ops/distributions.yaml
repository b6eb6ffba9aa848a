- schema: bernoulli(Tensor self, *, Generator? generator=None) -> Tensor
  doc: Draws 1 with the probability that each element gives, else 0.
  tags: [random]
  derivative:
    self: zeros_like(grad)
- schema: bernoulli.p(Tensor self, float p, *, Generator? generator=None) -> Tensor
  doc: Draws a tensor like `self`, of 1 with the probability `p` and else 0.
  tags: [random]
- schema: bernoulli.Tensor(Tensor self, Tensor p, *, Generator? generator=None) -> Tensor
  doc: Like `bernoulli_`, into a new tensor.
  tags: [random, reads_layout]
- schema: bernoulli_.float(Tensor(a!) self, float p=0.5, *, Generator? generator=None) -> Tensor(a!)
  doc: Sets each element to 1 with the probability `p`, else to 0.
  tags: [random, reads_layout]
  derivative:
    self: zeros_like(grad)
- schema: bernoulli_.Tensor(Tensor(a!) self, Tensor p, *, Generator? generator=None) -> Tensor(a!)
  doc: Sets each element to 1 with its own probability, else to 0.
  tags: [random, reads_layout]
- schema: exponential_(Tensor(a!) self, float lambd=1., *, Generator? generator=None) -> Tensor(a!)
  doc: Draws each element from an exponential distribution with the rate `lambd`.
  tags: [random, reads_layout]
  derivative:
    self: zeros_like(grad)
- schema: exponential(Tensor self, float lambd=1., *, Generator? generator=None) -> Tensor
  doc: Like `exponential_`, into a new tensor.
  api: []
  tags: [random, reads_layout]
- schema: cauchy_(Tensor(a!) self, float median=0., float sigma=1., *, Generator? generator=None) -> Tensor(a!)
  doc: Draws each element from a Cauchy distribution.
  tags: [random, reads_layout]
  derivative:
    self: zeros_like(grad)
- schema: cauchy(Tensor self, float median=0., float sigma=1., *, Generator? generator=None) -> Tensor
  doc: Like `cauchy_`, into a new tensor.
  api: []
  tags: [random, reads_layout]
- schema: log_normal_(Tensor(a!) self, float mean=1., float std=2., *, Generator? generator=None) -> Tensor(a!)
  doc: Draws each element so that its logarithm is normal.
  tags: [random, reads_layout]
  derivative:
    self: zeros_like(grad)
- schema: log_normal(Tensor self, float mean=1., float std=2., *, Generator? generator=None) -> Tensor
  doc: Like `log_normal_`, into a new tensor.
  api: []
  tags: [random, reads_layout]
- schema: geometric_(Tensor(a!) self, float p, *, Generator? generator=None) -> Tensor(a!)
  doc: Draws each element as the number of trials up to the first success, which has the probability `p`.
  tags: [random, reads_layout]
  derivative:
    self: zeros_like(grad)
- schema: geometric(Tensor self, float p, *, Generator? generator=None) -> Tensor
  doc: Like `geometric_`, into a new tensor.
  api: []
  tags: [random, reads_layout]
- schema: poisson(Tensor self, Generator? generator=None) -> Tensor
  doc: Draws each element from a Poisson distribution with its own rate.
  api: [function]
  tags: [random]
- schema: multinomial(Tensor self, SymInt num_samples, bool replacement=False, *, Generator? generator=None) -> Tensor
  doc: Draws positions from each row, in proportion to its weights.
  tags: [random]
