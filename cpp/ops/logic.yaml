- schema: logical_and(Tensor self, Tensor other) -> Tensor
  doc: Logical and, with zero as false.
  tags: [pointwise, inplace]
- schema: logical_or(Tensor self, Tensor other) -> Tensor
  doc: Logical or, with zero as false.
  tags: [pointwise, inplace]
- schema: logical_xor(Tensor self, Tensor other) -> Tensor
  doc: Logical exclusive or, with zero as false.
  tags: [pointwise, inplace]
- schema: logical_not(Tensor self) -> Tensor
  doc: Logical not, with zero as false.
  tags: [pointwise, inplace]
- schema: bitwise_and.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Bitwise and.
  overloads:
    - bitwise_and.Scalar(Tensor self, Scalar other) -> Tensor
    - bitwise_and.Scalar_Tensor(Scalar self, Tensor other) -> Tensor
    - __and__.Tensor(Tensor self, Tensor other) -> Tensor
    - __and__.Scalar(Tensor self, Scalar other) -> Tensor
    - __iand__.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - __iand__.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace]
- schema: bitwise_or.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Bitwise or.
  overloads:
    - bitwise_or.Scalar(Tensor self, Scalar other) -> Tensor
    - bitwise_or.Scalar_Tensor(Scalar self, Tensor other) -> Tensor
    - __or__.Tensor(Tensor self, Tensor other) -> Tensor
    - __or__.Scalar(Tensor self, Scalar other) -> Tensor
    - __ior__.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - __ior__.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace]
- schema: bitwise_xor.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Bitwise exclusive or.
  overloads:
    - bitwise_xor.Scalar(Tensor self, Scalar other) -> Tensor
    - bitwise_xor.Scalar_Tensor(Scalar self, Tensor other) -> Tensor
    - __xor__.Tensor(Tensor self, Tensor other) -> Tensor
    - __xor__.Scalar(Tensor self, Scalar other) -> Tensor
    - __ixor__.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - __ixor__.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace]
- schema: bitwise_not(Tensor self) -> Tensor
  doc: Bitwise not.
  tags: [pointwise, inplace]
