- schema: softmax.int(Tensor self, int dim, ScalarType? dtype=None) -> Tensor
  doc: Turns values into probabilities along a dimension.
  api: [function, method, functional]
- schema: log_softmax.int(Tensor self, int dim, ScalarType? dtype=None) -> Tensor
  doc: The logarithm of `softmax`, without its loss of precision.
  api: [function, method, functional]
- schema: _softmax(Tensor self, int dim, bool half_to_float) -> Tensor
  doc: The form of `softmax` that decomposed programs call.
- schema: _log_softmax(Tensor self, int dim, bool half_to_float) -> Tensor
  doc: The form of `logSoftmax` that decomposed programs call.
- schema: layer_norm(Tensor input, SymInt[] normalized_shape, Tensor? weight=None, Tensor? bias=None, float eps=1.0000000000000001e-05, bool cudnn_enable=True) -> Tensor
  doc: Normalizes over the last dimensions.
  api: [function, functional]
- schema: group_norm(Tensor input, int num_groups, Tensor? weight=None, Tensor? bias=None, float eps=1.0000000000000001e-05, bool cudnn_enabled=True) -> Tensor
  doc: Normalizes over groups of channels.
  api: [function, functional]
- schema: batch_norm(Tensor input, Tensor? weight, Tensor? bias, Tensor? running_mean, Tensor? running_var, bool training, float momentum, float eps, bool cudnn_enabled) -> Tensor
  doc: Normalizes each channel by its running statistics.
  tags: [updates_statistics]
  api: [function]
