- schema: erfc(Tensor self) -> Tensor
  doc: One minus the error function.
  overloads:
    - special_erfc(Tensor self) -> Tensor
  tags: [pointwise, inplace]
- schema: special_erfcx(Tensor self) -> Tensor
  doc: The function `erfc`, times the exponential of its argument's square.
  tags: [pointwise]
- schema: erfinv(Tensor self) -> Tensor
  doc: The inverse of the error function.
  overloads:
    - special_erfinv(Tensor self) -> Tensor
  tags: [pointwise, inplace]
- schema: special_ndtr(Tensor self) -> Tensor
  doc: The standard normal distribution function.
  tags: [pointwise]
- schema: special_log_ndtr(Tensor self) -> Tensor
  doc: The logarithm of the standard normal distribution function.
  tags: [pointwise]
- schema: special_ndtri(Tensor self) -> Tensor
  doc: The quantile function of the standard normal distribution.
  tags: [pointwise]
- schema: logit(Tensor self, float? eps=None) -> Tensor
  doc: The log-odds of probabilities, which are first kept `eps` away from 0 and 1.
  overloads:
    - special_logit(Tensor self, float? eps=None) -> Tensor
  tags: [pointwise, inplace]
- schema: special_expit(Tensor self) -> Tensor
  doc: The logistic sigmoid.
- schema: special_entr(Tensor self) -> Tensor
  doc: Each probability's contribution to an entropy.
  tags: [pointwise]
- schema: xlogy.Tensor(Tensor self, Tensor other) -> Tensor
  doc: Multiplies `self` by the logarithm of `other`, giving 0 where `self` is 0.
  overloads:
    - xlogy.Scalar_Other(Tensor self, Scalar other) -> Tensor
    - xlogy.Scalar_Self(Scalar self, Tensor other) -> Tensor
    - special_xlogy(Tensor self, Tensor other) -> Tensor
    - special_xlogy.other_scalar(Tensor self, Scalar other) -> Tensor
    - special_xlogy.self_scalar(Scalar self, Tensor other) -> Tensor
  tags: [pointwise, inplace]
- schema: special_xlog1py(Tensor self, Tensor other) -> Tensor
  doc: Multiplies `self` by the logarithm of one plus `other`, giving 0 where `self` is 0.
  overloads:
    - special_xlog1py.other_scalar(Tensor self, Scalar other) -> Tensor
    - special_xlog1py.self_scalar(Scalar self, Tensor other) -> Tensor
  tags: [pointwise]
