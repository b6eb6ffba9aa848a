- schema: dropout(Tensor input, float p, bool train) -> Tensor
  doc: In training, zeroes each element with the probability `p` and scales up the rest. Otherwise gives the input itself.
  api: [function]
  tags: [inplace, may_alias, random, reads_layout]
- schema: feature_dropout(Tensor input, float p, bool train) -> Tensor
  doc: Dropout of whole channels.
  api: [function]
  tags: [inplace, may_alias, random]
- schema: alpha_dropout(Tensor input, float p, bool train) -> Tensor
  doc: Dropout that keeps the mean and the variance of what `selu` gives.
  api: [function]
  tags: [inplace, may_alias, random, reads_layout]
- schema: feature_alpha_dropout(Tensor input, float p, bool train) -> Tensor
  doc: Alpha dropout of whole channels.
  api: [function]
  tags: [inplace, may_alias, random]
- schema: native_dropout(Tensor input, float p, bool? train) -> (Tensor, Tensor)
  doc: Dropout that also gives the mask of the elements that it kept.
  api: [function]
  tags: [random, reads_layout]
- schema: native_dropout_backward(Tensor grad_output, Tensor mask, float scale) -> Tensor
  doc: The gradient of `native_dropout`.
  api: []
- schema: rrelu(Tensor self, Scalar lower=0.125, Scalar upper=0.33333333333333331, bool training=False, Generator? generator=None) -> Tensor
  doc: Scales negative elements by slopes that are drawn from a range in training, and are otherwise its middle.
  api: [function, functional]
  tags: [inplace, random]
- schema: rrelu_with_noise(Tensor self, Tensor(b!) noise, Scalar lower=0.125, Scalar upper=0.33333333333333331, bool training=False, Generator? generator=None) -> Tensor
  doc: An `rrelu` that in training writes its slopes into `noise`.
  api: []
  tags: [inplace, random]
- schema: rrelu_with_noise_functional(Tensor self, Tensor noise, Scalar lower=0.125, Scalar upper=0.33333333333333331, bool training=False, Generator? generator=None) -> (Tensor, Tensor noise_out)
  doc: An `rrelu` that also gives its slopes.
  api: []
  tags: [random]
