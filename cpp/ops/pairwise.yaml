- schema: cdist(Tensor x1, Tensor x2, float p=2., int? compute_mode=None) -> Tensor
  doc: Gives the p-norm distance from each row of one batch of matrices to each row of another.
  overloads:
    - _cdist_forward(Tensor x1, Tensor x2, float p, int? compute_mode) -> Tensor
- schema: _euclidean_dist(Tensor x1, Tensor x2) -> Tensor
  doc: Gives Euclidean distances between rows through a matrix product, which is fast but inexact for close rows.
- schema: pdist(Tensor self, float p=2.) -> Tensor
  doc: Gives the p-norm distance between each pair of a matrix's rows, in the order of the upper triangle.
  overloads:
    - _pdist_forward(Tensor self, float p=2.) -> Tensor
  api: [function, functional]
