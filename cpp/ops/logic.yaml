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
- schema: bitwise_left_shift.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Shifts bits to the left.
  overloads:
    - bitwise_left_shift.Tensor_Scalar(Tensor self, Scalar other) -> Tensor
    - bitwise_left_shift.Scalar_Tensor(Scalar self, Tensor other) -> Tensor
    - bitwise_left_shift_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - bitwise_left_shift_.Tensor_Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
    - __lshift__.Tensor(Tensor self, Tensor other) -> Tensor
    - __lshift__.Scalar(Tensor self, Scalar other) -> Tensor
    - __ilshift__.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - __ilshift__.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise]
- schema: bitwise_right_shift.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Shifts bits to the right, keeping the sign.
  overloads:
    - bitwise_right_shift.Tensor_Scalar(Tensor self, Scalar other) -> Tensor
    - bitwise_right_shift.Scalar_Tensor(Scalar self, Tensor other) -> Tensor
    - bitwise_right_shift_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - bitwise_right_shift_.Tensor_Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
    - __rshift__.Tensor(Tensor self, Tensor other) -> Tensor
    - __rshift__.Scalar(Tensor self, Scalar other) -> Tensor
    - __irshift__.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - __irshift__.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise]
