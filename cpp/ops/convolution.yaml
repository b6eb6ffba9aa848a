- schema: convolution(Tensor input, Tensor weight, Tensor? bias, SymInt[] stride, SymInt[] padding, SymInt[] dilation, bool transposed, SymInt[] output_padding, SymInt groups) -> Tensor
  doc: Convolves in any number of dimensions.
  api: [function]
  derivative:
    wanted: unsupported("a complex convolution") if grad.is_complex else [input.needed, weight.needed, bias.needed]
    all: convolution_backward(grad, input, weight, None, stride, padding, dilation, transposed, output_padding, groups, wanted)
    input: all[0]
    weight: all[1]
    bias: all[2]
- schema: conv1d(Tensor input, Tensor weight, Tensor? bias=None, SymInt[1] stride=[1], SymInt[1] padding=[0], SymInt[1] dilation=[1], SymInt groups=1) -> Tensor
  doc: Convolves in one dimension.
  api: [function, functional]
- schema: conv1d.padding(Tensor input, Tensor weight, Tensor? bias=None, SymInt[1] stride=[1], str padding="valid", SymInt[1] dilation=[1], SymInt groups=1) -> Tensor
  doc: Convolves in one dimension, with "valid" or "same" padding.
  api: [function, functional]
- schema: conv2d(Tensor input, Tensor weight, Tensor? bias=None, SymInt[2] stride=[1, 1], SymInt[2] padding=[0, 0], SymInt[2] dilation=[1, 1], SymInt groups=1) -> Tensor
  doc: Convolves in two dimensions.
  api: [function, functional]
- schema: conv2d.padding(Tensor input, Tensor weight, Tensor? bias=None, SymInt[2] stride=[1, 1], str padding="valid", SymInt[2] dilation=[1, 1], SymInt groups=1) -> Tensor
  doc: Convolves in two dimensions, with "valid" or "same" padding.
  api: [function, functional]
- schema: conv3d(Tensor input, Tensor weight, Tensor? bias=None, SymInt[3] stride=[1, 1, 1], SymInt[3] padding=[0, 0, 0], SymInt[3] dilation=[1, 1, 1], SymInt groups=1) -> Tensor
  doc: Convolves in three dimensions.
  api: [function, functional]
- schema: conv3d.padding(Tensor input, Tensor weight, Tensor? bias=None, SymInt[3] stride=[1, 1, 1], str padding="valid", SymInt[3] dilation=[1, 1, 1], SymInt groups=1) -> Tensor
  doc: Convolves in three dimensions, with "valid" or "same" padding.
  api: [function, functional]
- schema: conv_transpose1d(Tensor input, Tensor weight, Tensor? bias=None, SymInt[1] stride=[1], SymInt[1] padding=[0], SymInt[1] output_padding=[0], SymInt groups=1, SymInt[1] dilation=[1]) -> Tensor
  doc: The transpose of a convolution in one dimension, which enlarges by its stride.
  api: [function, functional]
- schema: conv_transpose2d.input(Tensor input, Tensor weight, Tensor? bias=None, SymInt[2] stride=[1, 1], SymInt[2] padding=[0, 0], SymInt[2] output_padding=[0, 0], SymInt groups=1, SymInt[2] dilation=[1, 1]) -> Tensor
  doc: The transpose of a convolution in two dimensions, which enlarges by its stride.
  api: [function, functional]
- schema: conv_transpose3d.input(Tensor input, Tensor weight, Tensor? bias=None, SymInt[3] stride=[1, 1, 1], SymInt[3] padding=[0, 0, 0], SymInt[3] output_padding=[0, 0, 0], SymInt groups=1, SymInt[3] dilation=[1, 1, 1]) -> Tensor
  doc: The transpose of a convolution in three dimensions, which enlarges by its stride.
  api: [function, functional]
- schema: _convolution(Tensor input, Tensor weight, Tensor? bias, SymInt[] stride, SymInt[] padding, SymInt[] dilation, bool transposed, SymInt[] output_padding, SymInt groups, bool benchmark, bool deterministic, bool cudnn_enabled, bool allow_tf32) -> Tensor
  doc: The form of `convolution` that traced programs call.
- schema: _convolution_mode(Tensor input, Tensor weight, Tensor? bias, SymInt[] stride, str padding, SymInt[] dilation, SymInt groups) -> Tensor
  doc: The form of `convolution` that traced programs call for "valid" or "same" padding.
- schema: convolution_backward(Tensor grad_output, Tensor input, Tensor weight, SymInt[]? bias_sizes, SymInt[] stride, SymInt[] padding, SymInt[] dilation, bool transposed, SymInt[] output_padding, SymInt groups, bool[3] output_mask) -> (Tensor, Tensor, Tensor)
  doc: The gradients of the input, the weight and the bias of `convolution`, where `outputMask` asks for them.
  api: []
- schema: torch_wasm::packed_convolution(Tensor input, Tensor weight, int[] weight_size, int[] stride, int[] padding, int[] dilation, int groups, Tensor? scale, Tensor? bias, Tensor? residual, float low, float high, int curve) -> Tensor
  doc: A convolution of a frozen program, with packed weights and what follows it fused in. The result is channels-last.
