- schema: softmax.int(Tensor self, int dim, ScalarType? dtype=None) -> Tensor
  doc: Turns values into probabilities along a dimension.
  api: [function, method, functional]
  derivative:
    self: _softmax_backward_data(grad, result, dim, grad.dtype)
- schema: log_softmax.int(Tensor self, int dim, ScalarType? dtype=None) -> Tensor
  doc: The logarithm of `softmax`, without its loss of precision.
  api: [function, method, functional]
  derivative:
    self: _log_softmax_backward_data(grad, result, dim, grad.dtype)
- schema: _softmax(Tensor self, int dim, bool half_to_float) -> Tensor
  doc: The form of `softmax` that decomposed programs call.
- schema: _log_softmax(Tensor self, int dim, bool half_to_float) -> Tensor
  doc: The form of `logSoftmax` that decomposed programs call.
- schema: _softmax_backward_data(Tensor grad_output, Tensor output, int dim, ScalarType input_dtype) -> Tensor
  doc: The gradient of `softmax`.
- schema: _log_softmax_backward_data(Tensor grad_output, Tensor output, int dim, ScalarType input_dtype) -> Tensor
  doc: The gradient of `logSoftmax`.
- schema: layer_norm(Tensor input, SymInt[] normalized_shape, Tensor? weight=None, Tensor? bias=None, float eps=1.0000000000000001e-05, bool cudnn_enable=True) -> Tensor
  doc: Normalizes over the last dimensions.
  api: [function, functional]
- schema: native_layer_norm(Tensor input, SymInt[] normalized_shape, Tensor? weight, Tensor? bias, float eps) -> (Tensor, Tensor, Tensor)
  doc: Like `layerNorm`, with the means and the inverse deviations.
  api: [function]
  derivative:
    dims: range(-len(normalized_shape), 0)
    centre: mean_of(input, dims, result1)
    scale: inverse_deviation_of(input, dims, eps, result2)
    wanted: ([input.needed, weight.needed, bias.needed])
    all: native_layer_norm_backward(grad, input, normalized_shape, centre, scale, weight, bias, wanted)
    input: all[0]
    weight: all[1]
    bias: all[2]
- schema: native_layer_norm_backward(Tensor grad_out, Tensor input, SymInt[] normalized_shape, Tensor mean, Tensor rstd, Tensor? weight, Tensor? bias, bool[3] output_mask) -> (Tensor, Tensor, Tensor)
  doc: The gradients of the input, the weight and the bias of `layerNorm`.
  api: []
- schema: group_norm(Tensor input, int num_groups, Tensor? weight=None, Tensor? bias=None, float eps=1.0000000000000001e-05, bool cudnn_enabled=True) -> Tensor
  doc: Normalizes over groups of channels.
  api: [function, functional]
- schema: native_group_norm(Tensor input, Tensor? weight, Tensor? bias, SymInt N, SymInt C, SymInt HxW, int group, float eps) -> (Tensor, Tensor, Tensor)
  doc: Like `groupNorm`, with the means and the inverse deviations.
  api: [function]
  derivative:
    groups: reshape(input, [N, group, -1] if N > 0 else [0, group, 1])
    centre: mean_of(groups, -1, result1)
    scale: inverse_deviation_of(groups, -1, eps, result2)
    wanted: ([input.needed, weight.needed, bias.needed])
    all: native_group_norm_backward(grad, input, centre, scale, weight, N, C, HxW, group, wanted)
    input: all[0]
    weight: all[1]
    bias: all[2]
- schema: native_group_norm_backward(Tensor grad_out, Tensor input, Tensor mean, Tensor rstd, Tensor? weight, SymInt N, SymInt C, SymInt HxW, int group, bool[3] output_mask) -> (Tensor, Tensor, Tensor)
  doc: The gradients of the input, the weight and the bias of `groupNorm`.
  api: []
- schema: rms_norm(Tensor input, SymInt[] normalized_shape, Tensor? weight=None, float? eps=None) -> Tensor
  doc: Divides by the root of the mean square over the last dimensions.
  api: [function, functional]
- schema: norm_except_dim(Tensor v, int pow=2, int dim=0) -> Tensor
  doc: The norm of each slice along `dim`, or of everything if that is -1.
  api: [function]
- schema: _weight_norm(Tensor v, Tensor g, int dim=0) -> Tensor
  doc: Scales each slice of `v` along `dim` to the length that `g` gives it.
- schema: _weight_norm_interface(Tensor v, Tensor g, int dim=0) -> (Tensor, Tensor)
  doc: The same, with the lengths that the slices had.
