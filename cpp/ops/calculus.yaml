- schema: diff(Tensor self, int n=1, int dim=-1, Tensor? prepend=None, Tensor? append=None) -> Tensor
  doc: The differences between neighbours along a dimension, taken `n` times.
- schema: trapezoid.x(Tensor y, Tensor x, *, int dim=-1) -> Tensor
  doc: Integrates samples taken at the points `x` by the trapezoid rule.
  overloads:
    - trapz.x(Tensor y, Tensor x, *, int dim=-1) -> Tensor
- schema: trapezoid.dx(Tensor y, *, Scalar dx=1, int dim=-1) -> Tensor
  doc: Integrates evenly spaced samples by the trapezoid rule.
  overloads:
    - trapz.dx(Tensor y, *, float dx=1., int dim=-1) -> Tensor
- schema: cumulative_trapezoid.x(Tensor y, Tensor x, *, int dim=-1) -> Tensor
  doc: The running integral of samples taken at the points `x`.
- schema: cumulative_trapezoid.dx(Tensor y, *, Scalar dx=1, int dim=-1) -> Tensor
  doc: The running integral of evenly spaced samples.
- schema: gradient.scalarint(Tensor self, *, Scalar? spacing=None, int? dim=None, int edge_order=1) -> Tensor[]
  doc: Estimates the derivative along a dimension, or along each, by central differences.
  api: [function]
- schema: gradient.scalararray(Tensor self, *, Scalar spacing, int[] dim, int edge_order=1) -> Tensor[]
  doc: Estimates derivatives along dimensions that have the same spacing.
  api: [function]
- schema: gradient.array(Tensor self, *, int[] dim, int edge_order=1) -> Tensor[]
  doc: Estimates derivatives along dimensions whose spacing is 1.
  api: [function]
- schema: gradient.scalarrayint(Tensor self, *, Scalar[] spacing, int? dim=None, int edge_order=1) -> Tensor[]
  doc: Estimates derivatives, given each dimension's spacing.
  api: [function]
- schema: gradient.scalarrayarray(Tensor self, *, Scalar[] spacing, int[] dim, int edge_order=1) -> Tensor[]
  doc: Estimates derivatives along dimensions, given their spacings.
  api: [function]
- schema: gradient.tensorarrayint(Tensor self, *, Tensor[] spacing, int? dim=None, int edge_order=1) -> Tensor[]
  doc: Estimates derivatives, given each dimension's coordinates.
  api: [function]
- schema: gradient.tensorarray(Tensor self, *, Tensor[] spacing, int[] dim, int edge_order=1) -> Tensor[]
  doc: Estimates derivatives along dimensions, given their coordinates.
  api: [function]
