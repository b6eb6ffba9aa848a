- schema: complex(Tensor real, Tensor imag) -> Tensor
  doc: Makes complex numbers from their real and imaginary parts.
  api: [function]
  derivative:
    real: real(grad)
    imag: imag(grad)
- schema: polar(Tensor abs, Tensor angle) -> Tensor
  doc: Makes complex numbers from their magnitudes and angles.
  api: [function]
  derivative:
    abs: real(conj(grad) * polar(ones_like(angle), angle))
    angle: imag(grad * conj(result))
- schema: real(Tensor(a) self) -> Tensor(a)
  doc: Shows the real parts.
- schema: imag(Tensor(a) self) -> Tensor(a)
  doc: Shows the imaginary parts of a complex tensor.
- schema: angle(Tensor self) -> Tensor
  doc: Gives each number's angle in the complex plane, in radians.
  tags: [pointwise]
  derivative:
    self: where(self == 0, 0, complex(-imag(self), real(self)) * grad / abs(self) ** 2) if self.is_complex else zeros_like(grad)
- schema: conj(Tensor(a) self) -> Tensor(a)
  doc: Gives the complex conjugates as a copy, or a real tensor itself.
  overloads:
    - _conj(Tensor(a) self) -> Tensor(a)
- schema: conj_physical(Tensor self) -> Tensor
  doc: Gives the complex conjugates, or a real tensor itself.
  tags: [inplace, may_alias]
  kernel: conj
- schema: _conj_physical(Tensor self) -> Tensor
  doc: Gives the complex conjugates, always in new memory.
  overloads:
    - _conj_copy(Tensor self) -> Tensor
  derivative:
    self: conj(grad)
- schema: _neg_view(Tensor(a) self) -> Tensor(a)
  doc: Gives the negated elements, as a copy.
- schema: resolve_conj(Tensor(a) self) -> Tensor(a)
  doc: Gives the tensor itself, since conjugation and negation are never deferred.
  overloads:
    - resolve_neg(Tensor(a) self) -> Tensor(a)
- schema: is_conj(Tensor self) -> bool
  doc: Always false, since conjugation and negation are never deferred.
  overloads:
    - is_neg(Tensor self) -> bool
- schema: adjoint(Tensor(a) self) -> Tensor(a)
  doc: Swaps the last two dimensions, and conjugates. A complex tensor is copied.
  overloads:
    - mH(Tensor(a) self) -> Tensor(a)
- schema: matrix_H(Tensor(a) self) -> Tensor(a)
  doc: Transposes a matrix, and conjugates. A complex tensor is copied.
  api: []
