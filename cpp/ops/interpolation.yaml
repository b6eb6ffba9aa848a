- schema: upsample_nearest1d(Tensor self, SymInt[1] output_size, float? scales=None) -> Tensor
  doc: Resizes in one dimension, by the nearest input at or before each corner.
  api: []
- schema: upsample_nearest1d.vec(Tensor input, SymInt[]? output_size, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
  api: []
- schema: upsample_nearest2d(Tensor self, SymInt[2] output_size, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes in two dimensions, by the nearest input at or before each corner.
  api: []
- schema: upsample_nearest2d.vec(Tensor input, SymInt[]? output_size, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
  api: []
- schema: upsample_nearest2d_backward(Tensor grad_output, SymInt[2] output_size, SymInt[4] input_size, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: The gradient of `upsample_nearest2d`.
  api: []
- schema: upsample_nearest3d(Tensor self, SymInt[3] output_size, float? scales_d=None, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes in three dimensions, by the nearest input at or before each corner.
  api: []
- schema: upsample_nearest3d.vec(Tensor input, SymInt[]? output_size, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
  api: []
- schema: _upsample_nearest_exact1d(Tensor self, SymInt[1] output_size, float? scales=None) -> Tensor
  doc: Resizes in one dimension, by the input nearest to each centre.
- schema: _upsample_nearest_exact1d.vec(Tensor input, SymInt[]? output_size, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
- schema: _upsample_nearest_exact2d(Tensor self, SymInt[2] output_size, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes in two dimensions, by the input nearest to each centre.
- schema: _upsample_nearest_exact2d.vec(Tensor input, SymInt[]? output_size, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
- schema: _upsample_nearest_exact3d(Tensor self, SymInt[3] output_size, float? scales_d=None, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes in three dimensions, by the input nearest to each centre.
- schema: _upsample_nearest_exact3d.vec(Tensor input, SymInt[]? output_size, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
- schema: upsample_linear1d(Tensor self, SymInt[1] output_size, bool align_corners, float? scales=None) -> Tensor
  doc: Resizes in one dimension, by linear interpolation.
  api: []
- schema: upsample_linear1d.vec(Tensor input, SymInt[]? output_size, bool align_corners, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
  api: []
- schema: upsample_bilinear2d(Tensor self, SymInt[2] output_size, bool align_corners, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes in two dimensions, by linear interpolation.
  api: []
- schema: upsample_bilinear2d.vec(Tensor input, SymInt[]? output_size, bool align_corners, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
  api: []
- schema: upsample_bilinear2d_backward(Tensor grad_output, SymInt[2] output_size, SymInt[4] input_size, bool align_corners, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: The gradient of `upsample_bilinear2d`.
  api: []
- schema: upsample_trilinear3d(Tensor self, SymInt[3] output_size, bool align_corners, float? scales_d=None, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes in three dimensions, by linear interpolation.
  api: []
- schema: upsample_trilinear3d.vec(Tensor input, SymInt[]? output_size, bool align_corners, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
  api: []
- schema: upsample_bicubic2d(Tensor self, SymInt[2] output_size, bool align_corners, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes in two dimensions, by cubic interpolation.
  api: []
- schema: upsample_bicubic2d.vec(Tensor input, SymInt[]? output_size, bool align_corners, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
  api: []
- schema: upsample_bicubic2d_backward(Tensor grad_output, SymInt[2] output_size, SymInt[4] input_size, bool align_corners, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: The gradient of `upsample_bicubic2d`.
  api: []
- schema: _upsample_bilinear2d_aa(Tensor self, SymInt[2] output_size, bool align_corners, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes in two dimensions, by an antialiased linear filter.
- schema: _upsample_bilinear2d_aa.vec(Tensor input, SymInt[]? output_size, bool align_corners, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
- schema: _upsample_bicubic2d_aa(Tensor self, SymInt[2] output_size, bool align_corners, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes in two dimensions, by an antialiased cubic filter.
- schema: _upsample_bicubic2d_aa.vec(Tensor input, SymInt[]? output_size, bool align_corners, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
- schema: _upsample_lanczos2d_aa(Tensor self, SymInt[2] output_size, bool align_corners, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes in two dimensions, by an antialiased Lanczos filter.
- schema: _upsample_lanczos2d_aa.vec(Tensor input, SymInt[]? output_size, bool align_corners, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
- schema: _upsample_inter_area2d(Tensor self, SymInt[2] output_size, float? scales_h=None, float? scales_w=None) -> Tensor
  doc: Resizes in two dimensions, weighing each input by how much of it an output covers.
- schema: _upsample_inter_area2d.vec(Tensor input, SymInt[]? output_size, float[]? scale_factors) -> Tensor
  doc: The same, to a size or by factors.
