- schema: _linalg_eigh(Tensor A, str UPLO="L", bool compute_v=True) -> (Tensor eigenvalues, Tensor eigenvectors)
  doc: Like `linalg.eigh`, with the eigenvectors left empty unless `compute_v`.
- schema: linalg_eigh(Tensor self, str UPLO="L") -> (Tensor eigenvalues, Tensor eigenvectors)
  doc: Gives the ascending eigenvalues of Hermitian matrices, and their eigenvectors as columns. One triangle is read.
- schema: linalg_eigvalsh(Tensor self, str UPLO="L") -> Tensor
  doc: Gives the ascending eigenvalues of Hermitian matrices. One triangle is read.
- schema: linalg_eig(Tensor self) -> (Tensor eigenvalues, Tensor eigenvectors)
  doc: Gives the complex eigenvalues of square matrices in no set order, and their eigenvectors as unit columns.
- schema: linalg_eigvals(Tensor self) -> Tensor
  doc: Gives the complex eigenvalues of square matrices, in no set order.
  overloads:
    - _linalg_eigvals(Tensor self) -> Tensor
- schema: _linalg_svd(Tensor A, bool full_matrices=False, bool compute_uv=True, *, str? driver=None) -> (Tensor U, Tensor S, Tensor Vh)
  doc: Like `linalg.svd`, with the vectors left empty unless `compute_uv`.
- schema: linalg_svd(Tensor A, bool full_matrices=True, *, str? driver=None) -> (Tensor U, Tensor S, Tensor Vh)
  doc: Gives the singular value decomposition, with the values descending. Signs may differ from PyTorch's.
- schema: linalg_svdvals(Tensor A, *, str? driver=None) -> Tensor
  doc: Gives the singular values, descending.
- schema: svd(Tensor self, bool some=True, bool compute_uv=True) -> (Tensor U, Tensor S, Tensor V)
  doc: The older form of `linalg.svd`, which gives `V` and not its adjoint.
