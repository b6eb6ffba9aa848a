- schema: bincount(Tensor self, Tensor? weights=None, SymInt minlength=0) -> Tensor
  doc: How often each whole number from 0 occurs, or the sum of its `weights`.
- schema: histc(Tensor self, int bins=100, Scalar min=0, Scalar max=0) -> Tensor
  doc: Counts elements in equal bins from `min` to `max`, or over the data's range if those are equal.
- schema: histogram.bins_tensor(Tensor self, Tensor bins, *, Tensor? weight=None, bool density=False) -> (Tensor hist, Tensor bin_edges)
  doc: Counts elements in bins with these edges. The last bin includes its right edge.
- schema: histogram.bin_ct(Tensor self, int bins=100, *, float[]? range=None, Tensor? weight=None, bool density=False) -> (Tensor hist, Tensor bin_edges)
  doc: Counts elements in equal bins over `range`, or over the data's range.
- schema: histogramdd(Tensor self, int[] bins, float[]? range=None, Tensor? weight=None, bool density=False) -> (Tensor hist, Tensor[] bin_edges)
  doc: Counts points, whose coordinates are the last dimension, in a grid with so many bins along each axis.
  api: [function]
- schema: histogramdd.int_bins(Tensor self, int bins, float[]? range=None, Tensor? weight=None, bool density=False) -> (Tensor hist, Tensor[] bin_edges)
  doc: Counts points in a grid with the same number of bins along each axis.
  api: [function]
- schema: histogramdd.TensorList_bins(Tensor self, Tensor[] bins, float[]? range=None, Tensor? weight=None, bool density=False) -> (Tensor hist, Tensor[] bin_edges)
  doc: Counts points in a grid with these edges along each axis.
  tags: [may_alias]
  api: [function]
- schema: _histogramdd_bin_edges(Tensor self, int[] bins, *, float[]? range=None, Tensor? weight=None, bool density=False) -> Tensor[]
  doc: The edges that `histogramdd` gives.
- schema: _histogramdd_from_bin_cts(Tensor self, int[] bins, *, float[]? range=None, Tensor? weight=None, bool density=False) -> Tensor
  doc: The counts that `histogramdd` gives for numbers of bins.
- schema: _histogramdd_from_bin_tensors(Tensor self, Tensor[] bins, *, Tensor? weight=None, bool density=False) -> Tensor
  doc: The counts that `histogramdd` gives for edges.
