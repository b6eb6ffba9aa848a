- schema: tril(Tensor self, SymInt diagonal=0) -> Tensor
  doc: Zeroes what lies above a diagonal of each matrix.
  tags: [inplace]
  derivative:
    self: tril(grad, diagonal)
- schema: triu(Tensor self, SymInt diagonal=0) -> Tensor
  doc: Zeroes what lies below a diagonal of each matrix.
  tags: [inplace]
  derivative:
    self: triu(grad, diagonal)
- schema: tril_indices(int row, int col, int offset=0, *, ScalarType? dtype=4, Layout? layout=None, Device? device=None, bool? pin_memory=None) -> Tensor
  doc: Gives the rows, then the columns, of the elements on and below a diagonal.
- schema: triu_indices(int row, int col, int offset=0, *, ScalarType? dtype=4, Layout? layout=None, Device? device=None, bool? pin_memory=None) -> Tensor
  doc: Gives the rows, then the columns, of the elements on and above a diagonal.
- schema: diag_embed(Tensor self, int offset=0, int dim1=-2, int dim2=-1) -> Tensor
  doc: Lays the last dimension along a diagonal of two dimensions, with zeros elsewhere.
- schema: diag(Tensor self, int diagonal=0) -> Tensor
  doc: Makes a diagonal matrix of a vector, or copies a diagonal of a matrix.
- schema: diagflat(Tensor self, int offset=0) -> Tensor
  doc: Makes a diagonal matrix of all the elements.
- schema: trace(Tensor self) -> Tensor
  doc: Sums the diagonal of a matrix.
- schema: fill_diagonal_(Tensor(a!) self, Scalar fill_value, bool wrap=False) -> Tensor(a!)
  doc: Sets the main diagonal to a number. With `wrap`, the diagonal of a tall matrix starts again after a gap of one row.
