- schema: _linalg_eigh(Tensor A, str UPLO="L", bool compute_v=True) -> (Tensor eigenvalues, Tensor eigenvectors)
  doc: Like `linalg.eigh`, with the eigenvectors left empty unless `compute_v`.
  derivative:
    vectors: result1 if compute_v else linalg_eigh(A, UPLO)[1]
    middle: with_diagonal(skew(mH(vectors) @ grad1) / 2 / gaps(result), grad)
    A: (vectors @ middle if grad1.defined else vectors * as_row(grad)) @ mH(vectors)
- schema: linalg_eigh(Tensor self, str UPLO="L") -> (Tensor eigenvalues, Tensor eigenvectors)
  doc: Gives the ascending eigenvalues of Hermitian matrices, and their eigenvectors as columns. One triangle is read.
- schema: linalg_eigvalsh(Tensor self, str UPLO="L") -> Tensor
  doc: Gives the ascending eigenvalues of Hermitian matrices. One triangle is read.
- schema: linalg_eig(Tensor self) -> (Tensor eigenvalues, Tensor eigenvectors)
  doc: Gives the complex eigenvalues of square matrices in no set order, and their eigenvectors as unit columns.
  derivative:
    mixed: mH(result1) @ grad1
    turned: (mixed - mH(result1) @ (result1 * as_row(real(diagonal_of(mixed))))) / gaps(conj(result))
    self: from_eigenbasis(with_diagonal(turned, grad) if grad1.defined else diag_embed(grad), result1)
- schema: linalg_eigvals(Tensor self) -> Tensor
  doc: Gives the complex eigenvalues of square matrices, in no set order.
  overloads:
    - _linalg_eigvals(Tensor self) -> Tensor
  derivative:
    self: from_eigenbasis(diag_embed(grad), linalg_eig(self)[1])
- schema: _linalg_svd(Tensor A, bool full_matrices=False, bool compute_uv=True, *, str? driver=None) -> (Tensor U, Tensor S, Tensor Vh)
  doc: Like `linalg.svd`, with the vectors left empty unless `compute_uv`.
  derivative:
    rank: grad1.shape[-1]
    parts: ([result, result1, result2]) if compute_uv else linalg_svd(A, False)
    u: slice(parts[0], -1, 0, rank)
    vh: slice(parts[2], -2, 0, rank)
    whole: svd_gradient(slice(grad, -1, 0, rank), grad1, slice(grad2, -2, 0, rank), u, result1, vh)
    A: whole if compute_uv and (grad.defined or grad2.defined) else u * as_row(grad1) @ vh
- schema: linalg_svd(Tensor A, bool full_matrices=True, *, str? driver=None) -> (Tensor U, Tensor S, Tensor Vh)
  doc: Gives the singular value decomposition, with the values descending. Signs may differ from PyTorch's.
- schema: linalg_svdvals(Tensor A, *, str? driver=None) -> Tensor
  doc: Gives the singular values, descending.
- schema: svd(Tensor self, bool some=True, bool compute_uv=True) -> (Tensor U, Tensor S, Tensor V)
  doc: The older form of `linalg.svd`, which gives `V` and not its adjoint.
