- schema: add.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  doc: Adds `alpha` times `other`.
  overloads:
    - add.Scalar(Tensor self, Scalar other, Scalar alpha=1) -> Tensor
  tags: [pointwise, inplace, numbers]
- schema: sub.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  doc: Subtracts `alpha` times `other`.
  overloads:
    - sub.Scalar(Tensor self, Scalar other, Scalar alpha=1) -> Tensor
    - subtract.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
    - subtract.Scalar(Tensor self, Scalar other, Scalar alpha=1) -> Tensor
    - subtract_.Tensor(Tensor(a!) self, Tensor other, *, Scalar alpha=1) -> Tensor(a!)
    - subtract_.Scalar(Tensor(a!) self, Scalar other, Scalar alpha=1) -> Tensor(a!)
  tags: [pointwise, inplace, numbers]
- schema: rsub.Tensor(Tensor self, Tensor other, *, Scalar alpha=1) -> Tensor
  doc: Subtracts `alpha` times `self` from `other`.
  overloads:
    - rsub.Scalar(Tensor self, Scalar other, Scalar alpha=1) -> Tensor
  tags: [numbers]
  api: [function]
- schema: mul.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Multiplies.
  overloads:
    - mul.Scalar(Tensor self, Scalar other) -> Tensor
    - multiply.Tensor(Tensor self, Tensor other) -> Tensor
    - multiply.Scalar(Tensor self, Scalar other) -> Tensor
    - multiply_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - multiply_.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace, numbers]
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
    - true_divide.Tensor(Tensor self, Tensor other) -> Tensor
    - true_divide.Scalar(Tensor self, Scalar other) -> Tensor
    - true_divide_.Tensor(Tensor(a!) self, Tensor other) -> Tensor(a!)
    - true_divide_.Scalar(Tensor(a!) self, Scalar other) -> Tensor(a!)
  tags: [pointwise, inplace, numbers]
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
- schema: fmod.Tensor(Tensor self, Tensor other) -> Tensor
  doc: The remainder with the sign of `self`, as in JS.
  overloads:
    - fmod.Scalar(Tensor self, Scalar other) -> Tensor
  tags: [pointwise, inplace]
- schema: pow.Tensor_Tensor(Tensor self, Tensor exponent) -> Tensor
  doc: Raises to a power.
  overloads:
    - pow.Scalar(Scalar self, Tensor exponent) -> Tensor
    - pow_.Tensor(Tensor(a!) self, Tensor exponent) -> Tensor(a!)
  tags: [pointwise]
- schema: pow.Tensor_Scalar(Tensor self, Scalar exponent) -> Tensor
  doc: Raises to a power.
  overloads:
    - pow_.Scalar(Tensor(a!) self, Scalar exponent) -> Tensor(a!)
  tags: [pointwise]
- schema: square(Tensor self) -> Tensor
  doc: Multiplies each element by itself.
  tags: [pointwise, inplace]
- schema: neg(Tensor self) -> Tensor
  doc: Changes the sign.
  overloads:
    - negative(Tensor self) -> Tensor
    - negative_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
- schema: abs(Tensor self) -> Tensor
  doc: The absolute value.
  overloads:
    - absolute(Tensor self) -> Tensor
    - absolute_(Tensor(a!) self) -> Tensor(a!)
  tags: [pointwise, inplace]
- schema: reciprocal(Tensor self) -> Tensor
  doc: One divided by each element.
  tags: [pointwise, inplace]
- schema: maximum(Tensor self, Tensor other) -> Tensor
  doc: The larger of each pair. NaN wins.
  overloads:
    - max.other(Tensor self, Tensor other) -> Tensor
  tags: [pointwise]
- schema: minimum(Tensor self, Tensor other) -> Tensor
  doc: The smaller of each pair. NaN wins.
  overloads:
    - min.other(Tensor self, Tensor other) -> Tensor
  tags: [pointwise]
- schema: clamp.Tensor(Tensor self, Tensor? min=None, Tensor? max=None) -> Tensor
  doc: Limits to a range.
  overloads:
    - clamp(Tensor self, Scalar? min=None, Scalar? max=None) -> Tensor
    - clamp_min.Tensor(Tensor self, Tensor min) -> Tensor
    - clamp_min(Tensor self, Scalar min) -> Tensor
    - clamp_max.Tensor(Tensor self, Tensor max) -> Tensor
    - clamp_max(Tensor self, Scalar max) -> Tensor
    - clip.Tensor(Tensor self, Tensor? min=None, Tensor? max=None) -> Tensor
    - clip(Tensor self, Scalar? min=None, Scalar? max=None) -> Tensor
    - clamp_min_.Tensor(Tensor(a!) self, Tensor min) -> Tensor(a!)
    - clamp_min_(Tensor(a!) self, Scalar min) -> Tensor(a!)
    - clamp_max_.Tensor(Tensor(a!) self, Tensor max) -> Tensor(a!)
    - clamp_max_(Tensor(a!) self, Scalar max) -> Tensor(a!)
    - clip_.Tensor(Tensor(a!) self, Tensor? min=None, Tensor? max=None) -> Tensor(a!)
    - clip_(Tensor(a!) self, Scalar? min=None, Scalar? max=None) -> Tensor(a!)
  tags: [pointwise, inplace]
