- schema: erfc(Tensor self) -> Tensor
  doc: One minus the error function.
  overloads:
    - special_erfc(Tensor self) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad * exp(-self * self) * -1.1283791670955126
- schema: special_erfcx(Tensor self) -> Tensor
  doc: The function `erfc`, times the exponential of its argument's square.
  tags: [pointwise]
  derivative:
    self: grad * (self * result * 2 - 1.1283791670955126)
- schema: erfinv(Tensor self) -> Tensor
  doc: The inverse of the error function.
  overloads:
    - special_erfinv(Tensor self) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: grad * exp(result * result) / 1.1283791670955126
- schema: special_ndtr(Tensor self) -> Tensor
  doc: The standard normal distribution function.
  tags: [pointwise]
  derivative:
    self: grad * normal_density(self)
- schema: special_log_ndtr(Tensor self) -> Tensor
  doc: The logarithm of the standard normal distribution function.
  tags: [pointwise]
  derivative:
    self: grad * exp(self * self * -0.5 - result) / 2.5066282746310002
- schema: special_ndtri(Tensor self) -> Tensor
  doc: The quantile function of the standard normal distribution.
  tags: [pointwise]
  derivative:
    self: grad / normal_density(result)
- schema: logit(Tensor self, float? eps=None) -> Tensor
  doc: The log-odds of probabilities, which are first kept `eps` away from 0 and 1.
  overloads:
    - special_logit(Tensor self, float? eps=None) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    slope: grad / (self * (1 - self))
    self: where((self < 0) | (self > 1), nan, slope) if eps == None else where((self < eps) | (self > 1 - eps), 0, slope)
- schema: special_expit(Tensor self) -> Tensor
  doc: The logistic sigmoid.
- schema: special_entr(Tensor self) -> Tensor
  doc: Each probability's contribution to an entropy.
  tags: [pointwise]
  derivative:
    self: -grad * (log(self) + 1)
- schema: xlogy.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Multiplies `self` by the logarithm of `other`, giving 0 where `self` is 0.
  overloads:
    - xlogy.Scalar_Other(Tensor self, Scalar other) -> Tensor
    - xlogy.Scalar_Self(Scalar self, Tensor other) -> Tensor
    - special_xlogy(Tensor self, Tensor other) -> Tensor
    - special_xlogy.other_scalar(Tensor self, Scalar other) -> Tensor
    - special_xlogy.self_scalar(Scalar self, Tensor other) -> Tensor
  tags: [pointwise, inplace]
  derivative:
    self: masked_fill(xlogy(grad, other), (self == 0) & (other <= 0), 0)
    other: grad * self / other
- schema: special_xlog1py(Tensor self, Tensor other) -> Tensor
  doc: Multiplies `self` by the logarithm of one plus `other`, giving 0 where `self` is 0.
  overloads:
    - special_xlog1py.other_scalar(Tensor self, Scalar other) -> Tensor
    - special_xlog1py.self_scalar(Scalar self, Tensor other) -> Tensor
  tags: [pointwise]
  derivative:
    self: masked_fill(special_xlog1py(grad, other), (self == 0) & (other <= -1), 0)
    other: grad * self / (other + 1)
