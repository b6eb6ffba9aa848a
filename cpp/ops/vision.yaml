- schema: torchvision::nms(Tensor dets, Tensor scores, float iou_threshold) -> Tensor
  doc: The indices of the boxes that no better one overlaps too much, best first.
- schema: torchvision::roi_align(Tensor input, Tensor rois, float spatial_scale, SymInt pooled_height, SymInt pooled_width, int sampling_ratio, bool aligned) -> Tensor
  doc: Pools each region of a batch of images to one size, by bilinear sampling.
