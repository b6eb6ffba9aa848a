- schema: searchsorted.Tensor(Tensor sorted_sequence, Tensor self, *, bool out_int32=False, bool right=False, str? side=None, Tensor? sorter=None) -> Tensor
  doc: Where each value would go in a sorted last dimension, before its equals or to their `right`.
  overloads:
    - searchsorted.Scalar(Tensor sorted_sequence, Scalar self, *, bool out_int32=False, bool right=False, str? side=None, Tensor? sorter=None) -> Tensor
- schema: bucketize.Tensor(Tensor self, Tensor boundaries, *, bool out_int32=False, bool right=False) -> Tensor
  doc: The bucket of each value, among sorted boundaries.
  overloads:
    - bucketize.Scalar(Scalar self, Tensor boundaries, *, bool out_int32=False, bool right=False) -> Tensor
  api: [function]
- schema: isin.Tensor_Tensor(Tensor elements, Tensor test_elements, *, bool assume_unique=False, bool invert=False) -> Tensor
  doc: Whether each of `elements` is among `testElements`.
  overloads:
    - isin.Tensor_Scalar(Tensor elements, Scalar test_element, *, bool assume_unique=False, bool invert=False) -> Tensor
    - isin.Scalar_Tensor(Scalar element, Tensor test_elements, *, bool assume_unique=False, bool invert=False) -> Tensor
- schema: _unique2(Tensor self, bool sorted=True, bool return_inverse=False, bool return_counts=False) -> (Tensor, Tensor, Tensor)
  doc: The distinct elements in order, and if asked for, each element's position among them and their counts.
- schema: _unique(Tensor self, bool sorted=True, bool return_inverse=False) -> (Tensor, Tensor)
  doc: Like `_unique2`, without the counts.
- schema: unique_dim(Tensor self, int dim, bool sorted=True, bool return_inverse=False, bool return_counts=False) -> (Tensor, Tensor, Tensor)
  doc: The distinct slices along a dimension in order, each slice's position among them, and their counts.
  api: []
- schema: unique_consecutive(Tensor self, bool return_inverse=False, bool return_counts=False, int? dim=None) -> (Tensor, Tensor, Tensor)
  doc: One element or slice from each run of equal ones, and if asked for, the run of each and the runs' lengths.
- schema: unique_dim_consecutive(Tensor self, int dim, bool return_inverse=False, bool return_counts=False) -> (Tensor, Tensor, Tensor)
  doc: One slice from each run of equal ones along a dimension, the run of each slice, and the runs' lengths.
  api: []
