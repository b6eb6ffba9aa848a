- schema: batch_norm(Tensor input, Tensor? weight, Tensor? bias, Tensor? running_mean, Tensor? running_var, bool training, float momentum, float eps, bool cudnn_enabled) -> Tensor
  doc: Normalizes each channel by its running statistics, or in training by the batch's, which it then tracks.
  tags: [updates_statistics]
  api: [function]
- schema: native_batch_norm(Tensor input, Tensor? weight, Tensor? bias, Tensor? running_mean, Tensor? running_var, bool training, float momentum, float eps) -> (Tensor, Tensor, Tensor)
  doc: Like `batchNorm`, with the batch's means and inverse deviations in training.
  overloads:
    - _native_batch_norm_legit(Tensor input, Tensor? weight, Tensor? bias, Tensor(a!) running_mean, Tensor(b!) running_var, bool training, float momentum, float eps) -> (Tensor, Tensor, Tensor)
  tags: [updates_statistics]
  api: [function]
  derivative:
    dims: range(2, input.ndim) + [0]
    centre: mean_of(input, dims, result1) if training else running_mean
    scale: inverse_deviation_of(input, dims, eps, result2) if training else None
    wanted: ([input.needed, weight.needed, bias.needed])
    all: native_batch_norm_backward(grad, input, weight, centre, None if training else running_var, centre, scale, training, eps, wanted)
    input: all[0]
    weight: all[1]
    bias: all[2]
- schema: _native_batch_norm_legit.no_stats(Tensor input, Tensor? weight, Tensor? bias, bool training, float momentum, float eps) -> (Tensor, Tensor, Tensor)
  doc: Batch norm with no running statistics.
- schema: _native_batch_norm_legit_no_training(Tensor input, Tensor? weight, Tensor? bias, Tensor running_mean, Tensor running_var, float momentum, float eps) -> (Tensor, Tensor, Tensor)
  doc: The form of `batchNorm` that decomposed programs call outside training.
- schema: _native_batch_norm_legit_functional(Tensor input, Tensor? weight, Tensor? bias, Tensor running_mean, Tensor running_var, bool training, float momentum, float eps) -> (Tensor, Tensor, Tensor, Tensor running_mean_out, Tensor running_var_out)
  doc: Batch norm that returns its new running statistics, and leaves the old ones.
- schema: _batch_norm_with_update(Tensor input, Tensor? weight, Tensor? bias, Tensor(a!) running_mean, Tensor(b!) running_var, float momentum, float eps) -> (Tensor, Tensor, Tensor, Tensor)
  doc: Batch norm in training.
- schema: _batch_norm_no_update(Tensor input, Tensor? weight, Tensor? bias, Tensor? running_mean, Tensor? running_var, float momentum, float eps) -> (Tensor, Tensor, Tensor, Tensor)
  doc: Batch norm outside training.
- schema: cudnn_batch_norm(Tensor input, Tensor weight, Tensor? bias, Tensor? running_mean, Tensor? running_var, bool training, float exponential_average_factor, float epsilon) -> (Tensor, Tensor, Tensor, Tensor)
  doc: The form of `batchNorm` that programs decomposed on a GPU call.
  tags: [updates_statistics]
  api: []
- schema: native_batch_norm_backward(Tensor grad_out, Tensor input, Tensor? weight, Tensor? running_mean, Tensor? running_var, Tensor? save_mean, Tensor? save_invstd, bool train, float eps, bool[3] output_mask) -> (Tensor, Tensor, Tensor)
  doc: The gradients of the input, the weight and the bias of `batchNorm`.
  api: []
- schema: instance_norm(Tensor input, Tensor? weight, Tensor? bias, Tensor? running_mean, Tensor? running_var, bool use_input_stats, float momentum, float eps, bool cudnn_enabled) -> Tensor
  doc: Normalizes each channel of each sample on its own.
  tags: [updates_statistics]
  api: [function]
