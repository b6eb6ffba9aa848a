- schema: cdist(Tensor x1, Tensor x2, float p=2., int? compute_mode=None) -> Tensor
  doc: Gives the p-norm distance from each row of one batch of matrices to each row of another.
  overloads:
    - _cdist_forward(Tensor x1, Tensor x2, float p, int? compute_mode) -> Tensor
  derivative:
    pulls: norm_gradient(as_column(grad), unsqueeze(x1, -2) - unsqueeze(x2, -3), p, as_column(result))
    ratios: masked_fill(grad / masked_fill(result, result == 0, 1), result == 0, 0)
    x1: x1 * sum(ratios, -1, True) - ratios @ x2 if p == 2 else sum(pulls, -2)
    x2: x2 * as_column(sum(ratios, -2)) - mT(ratios) @ x1 if p == 2 else -sum(pulls, -3)
- schema: _euclidean_dist(Tensor x1, Tensor x2) -> Tensor
  doc: Gives Euclidean distances between rows through a matrix product, which is fast but inexact for close rows.
- schema: pdist(Tensor self, float p=2.) -> Tensor
  doc: Gives the p-norm distance between each pair of a matrix's rows, in the order of the upper triangle.
  overloads:
    - _pdist_forward(Tensor self, float p=2.) -> Tensor
  api: [function, functional]
  derivative:
    pairs: unbind(triu_indices(self.shape[0], self.shape[0], 1))
    pulls: norm_gradient(as_column(grad), index_select(self, 0, pairs[0]) - index_select(self, 0, pairs[1]), p, as_column(result))
    self: index_add(index_add(zeros_like(self), 0, pairs[0], pulls), 0, pairs[1], -pulls)
