- schema: convolution(Tensor input, Tensor weight, Tensor? bias, SymInt[] stride, SymInt[] padding, SymInt[] dilation, bool transposed, SymInt[] output_padding, SymInt groups) -> Tensor
  doc: Convolves in any number of dimensions.
  api: [function]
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
- schema: torch_wasm::packed_convolution(Tensor input, Tensor weight, int[] weight_size, int algorithm, int[] stride, int[] padding, int[] dilation, int groups, Tensor? scale, Tensor? bias, Tensor? residual, float low, float high, int curve) -> Tensor
  doc: A convolution of a frozen program, with packed weights and what follows it fused in. The result is channels-last.
