- schema: add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  doc: Adds `alpha` times `other`.
  overloads:
    - add.Scalar(Tensor self, Scalar other, Scalar alpha=1) -> Tensor
  tags: [pointwise, inplace, numbers]
  derivative:
    self: grad
    other: grad * conj(alpha)
- schema: sub.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  doc: Subtracts `alpha` times `other`.
  overloads:
    - sub.Scalar(Tensor self, Scalar other, Scalar alpha=1) -> Tensor
    - subtract.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
    - subtract.Scalar(Tensor self, Scalar other, Scalar alpha=1) -> Tensor
    - subtract_.Tensor(Tensor(a!) self, Tensor other, *, Scalar alpha=1) -> Tensor(a!)
    - subtract_.Scalar(Tensor(a!) self, Scalar other, Scalar alpha=1) -> Tensor(a!)
  tags: [pointwise, inplace, numbers]
  derivative:
    self: grad
    other: grad * -conj(alpha)
- schema: rsub.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  doc: Subtracts `alpha` times `self` from `other`.
  overloads:
    - rsub.Scalar(Tensor self, Scalar other, Scalar alpha=1) -> Tensor
  tags: [numbers]
  api: [function]
  derivative:
    self: grad * -conj(alpha)
    other: grad
- schema: mul.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Multiplies.
  overloads:
    - mul.Scalar(Tensor self, Scalar other) -> Tensor
    - multiply.Tensor(Tensor self, Tensor other) -> Tensor
    - multiply.Scalar(Tensor self, Scalar other) -> Tensor
    - multiply_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - multiply_.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace, numbers]
  derivative:
    self: grad * conj(other)
    other: grad * conj(self)
- schema: div.Tensor_mode(Tensor self, Tensor other, *, str? rounding_mode) -> Tensor
  doc: Divides. `roundingMode` is "trunc" or "floor" for a whole result.
  overloads:
    - div.Scalar_mode(Tensor self, Scalar other, *, str? rounding_mode) -> Tensor
    - div.Tensor(Tensor self, Tensor other) -> Tensor
    - div.Scalar(Tensor self, Scalar other) -> Tensor
    - divide.Tensor(Tensor self, Tensor other) -> Tensor
    - divide.Scalar(Tensor self, Scalar other) -> Tensor
    - divide.Tensor_mode(Tensor self, Tensor other, *, str? rounding_mode) -> Tensor
    - divide.Scalar_mode(Tensor self, Scalar other, *, str? rounding_mode) -> Tensor
    - divide_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - divide_.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
    - divide_.Tensor_mode(Tensor(a!) self, Tensor other, *, str? rounding_mode) -> Tensor(a!)
    - divide_.Scalar_mode(Tensor(a!) self, Scalar other, *, str? rounding_mode) -> Tensor(a!)
    - true_divide.Tensor(Tensor self, Tensor other) -> Tensor
    - true_divide.Scalar(Tensor self, Scalar other) -> Tensor
    - true_divide_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - true_divide_.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace, numbers]
  derivative:
    self: grad / conj(other) if rounding_mode == None else zeros_like(grad)
    other: -grad * conj(self / other / other) if rounding_mode == None else zeros_like(grad)
- schema: floor_divide(Tensor self, Tensor other) -> Tensor
  doc: Divides, rounding down.
  overloads:
    - floor_divide.Scalar(Tensor self, Scalar other) -> Tensor
    - floor_divide_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - floor_divide_.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, numbers]
- schema: remainder.Tensor(Tensor self, Tensor other) -> Tensor
  doc: The remainder with the sign of `other`, as in Python.
  overloads:
    - remainder.Scalar(Tensor self, Scalar other) -> Tensor
    - remainder.Scalar_Tensor(Scalar self, Tensor other) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad
    other: -grad * div(self, other, rounding_mode="floor")
- schema: fmod.Tensor(Tensor self, Tensor other) -> Tensor
  doc: The remainder with the sign of `self`, as in JS.
  overloads:
    - fmod.Scalar(Tensor self, Scalar other) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad
    other: -grad * div(self, other, rounding_mode="trunc")
- schema: pow.Tensor_Tensor(Tensor self, Tensor exponent) -> Tensor
  doc: Raises to a power.
  overloads:
    - pow.Scalar(Scalar self, Tensor exponent) -> Tensor
    - pow_.Tensor(Tensor(a!) self, Tensor exponent) -> Tensor(a!)
  tags: [pointwise]
  derivative:
    self: power_by_base(grad, self, exponent)
    exponent: power_by_exponent(grad, self, exponent, result)
- schema: pow.Tensor_Scalar(Tensor self, Scalar exponent) -> Tensor
  doc: Raises to a power.
  overloads:
    - pow_.Scalar(Tensor(a!) self, Scalar exponent) -> Tensor(a!)
  tags: [pointwise]
  derivative:
    self: zeros_like(grad) if exponent == 0 else grad * conj(self ** (exponent - 1) * exponent)
- schema: square(Tensor self) -> Tensor
  doc: Multiplies each element by itself.
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(self * 2)
- schema: neg(Tensor self) -> Tensor
  doc: Changes the sign.
  overloads:
    - negative(Tensor self) -> Tensor
    - negative_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    self: neg(grad)
- schema: abs(Tensor self) -> Tensor
  doc: The absolute value.
  overloads:
    - absolute(Tensor self) -> Tensor
    - absolute_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    self: grad * sgn(self)
- schema: reciprocal(Tensor self) -> Tensor
  doc: One divided by each element.
  tags: [pointwise, inplace]
  derivative:
    self: -grad * conj(result * result)
- schema: maximum(Tensor self, Tensor other) -> Tensor
  doc: The larger of each pair. NaN wins.
  overloads:
    - max.other(Tensor self, Tensor other) -> Tensor
  tags: [pointwise]
  derivative:
    self: share_of_winner(grad, self, other)
    other: share_of_winner(grad, other, self)
- schema: minimum(Tensor self, Tensor other) -> Tensor
  doc: The smaller of each pair. NaN wins.
  overloads:
    - min.other(Tensor self, Tensor other) -> Tensor
  tags: [pointwise]
  derivative:
    self: share_of_winner(grad, other, self)
    other: share_of_winner(grad, self, other)
- schema: clamp.Tensor(Tensor self, Tensor? min=None, Tensor? max=None) -> Tensor
  doc: Limits to a range.
  overloads:
    - clamp_min.Tensor(Tensor self, Tensor min) -> Tensor
    - clamp_max.Tensor(Tensor self, Tensor max) -> Tensor
    - clip.Tensor(Tensor self, Tensor? min=None, Tensor? max=None) -> Tensor
    - clamp_min_.Tensor(Tensor(a!) self, Tensor min) -> Tensor(a!)
    - clamp_max_.Tensor(Tensor(a!) self, Tensor max) -> Tensor(a!)
    - clip_.Tensor(Tensor(a!) self, Tensor? min=None, Tensor? max=None) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    one_sided: share_of_winner(grad, self, min) if min.defined else share_of_winner(grad, max, self)
    halved: where(((self == min) | (self == max)) & (min < max), grad / 2, grad)
    self: masked_fill(halved, (self < min) | (self > max), 0) if min.defined and max.defined else one_sided
    min: where((self <= min) & (min <= max) & (self != max), halved, 0) if max.defined else share_of_winner(grad, min, self)
    of_max: where(((self > max) & (min <= max)) | (max < min), grad, where((self == max) & (min < max), grad / 2, 0))
    max: of_max if min.defined else share_of_winner(grad, self, max)
- schema: clamp(Tensor self, Scalar? min=None, Scalar? max=None) -> Tensor
  doc: Limits to a range.
  overloads:
    - clamp_min(Tensor self, Scalar min) -> Tensor
    - clamp_max(Tensor self, Scalar max) -> Tensor
    - clip(Tensor self, Scalar? min=None, Scalar? max=None) -> Tensor
    - clamp_min_(Tensor(a!) self, Scalar min) -> Tensor(a!)
    - clamp_max_(Tensor(a!) self, Scalar max) -> Tensor(a!)
    - clip_(Tensor(a!) self, Scalar? min=None, Scalar? max=None) -> Tensor(a!)
  tags: [pointwise, inplace]
  derivative:
    above_min: grad if min == None else where(self > min, grad, 0)
    self: above_min if max == None else where(self < max, above_min, 0)
- schema: fmax(Tensor self, Tensor other) -> Tensor
  doc: The larger of each pair. NaN loses.
  tags: [pointwise]
  derivative:
    shared: where(self == other, grad / 2, grad)
    self: where((self >= other) | isnan(other), shared, 0)
    other: where((self > other) | isnan(other), 0, shared)
- schema: fmin(Tensor self, Tensor other) -> Tensor
  doc: The smaller of each pair. NaN loses.
  tags: [pointwise]
  derivative:
    shared: where(self == other, grad / 2, grad)
    self: where((self <= other) | isnan(other), shared, 0)
    other: where((self < other) | isnan(other), 0, shared)
- schema: positive(Tensor(a) self) -> Tensor(a)
  doc: The tensor itself.
- schema: sign(Tensor self) -> Tensor
  doc: Gives -1, 0 or 1 by the sign, and 0 for NaN.
  tags: [pointwise, inplace]
  derivative:
    self: zeros_like(grad)
- schema: sgn(Tensor self) -> Tensor
  doc: Like `sign`, and scales a complex number to magnitude 1.
  tags: [pointwise, inplace]
  derivative:
    self: where(self == 0, 0, (grad - result * result * conj(grad)) / (abs(self) * 2)) if self.is_complex else zeros_like(grad)
- schema: heaviside(Tensor self, Tensor values) -> Tensor
  doc: Gives 0 below zero, 1 above it, and `values` at it.
  tags: [pointwise, inplace]
- schema: float_power.Tensor_Tensor(Tensor self, Tensor exponent) -> Tensor
  doc: Raises to a power in double precision.
  overloads:
    - float_power.Tensor_Scalar(Tensor self, Scalar exponent) -> Tensor
    - float_power.Scalar(Scalar self, Tensor exponent) -> Tensor
    - float_power_.Tensor(Tensor(a!) self, Tensor exponent) -> Tensor(a!)
    - float_power_.Scalar(Tensor(a!) self, Scalar exponent) -> Tensor(a!)
  tags: [pointwise]
  derivative:
    self: power_by_base(grad, to(self, grad.dtype), to(exponent, grad.dtype))
    exponent: power_by_exponent(grad, self, exponent, result)
- schema: addcmul(Tensor self, Tensor tensor1, Tensor tensor2, *, Scalar value=1) -> Tensor
  doc: Adds `value` times the product of two tensors.
  tags: [pointwise, inplace]
  derivative:
    self: grad
    tensor1: grad * conj(tensor2 * value)
    tensor2: grad * conj(tensor1 * value)
- schema: addcdiv(Tensor self, Tensor tensor1, Tensor tensor2, *, Scalar value=1) -> Tensor
  doc: Adds `value` times the quotient of two tensors.
  tags: [pointwise, inplace]
  derivative:
    self: grad
    tensor1: grad * conj(value / tensor2)
    tensor2: -grad * conj(tensor1 * value / (tensor2 * tensor2))
- schema: lerp.Tensor(Tensor self, Tensor end, Tensor weight) -> Tensor
  doc: Goes the share `weight` of the way from `self` to `end`.
  overloads:
    - lerp.Scalar(Tensor self, Tensor end, Scalar weight) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad * conj(1 - weight)
    end: grad * conj(weight)
    weight: grad * conj(end - self)
- schema: gcd(Tensor self, Tensor other) -> Tensor
  doc: The greatest common divisor.
  tags: [pointwise, inplace]
- schema: lcm(Tensor self, Tensor other) -> Tensor
  doc: The least common multiple.
  tags: [pointwise, inplace]
