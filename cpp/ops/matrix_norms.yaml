- schema: linalg_matrix_norm(Tensor self, Scalar ord, int[] dim=[-2, -1], bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Gives a matrix norm of order 1, 2 or infinity. A negative order takes the least where the positive takes the most.
- schema: linalg_matrix_norm.str_ord(Tensor self, str ord="fro", int[] dim=[-2, -1], bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Gives the Frobenius norm for "fro", or the sum of the singular values for "nuc".
  kernel: named_matrix_norm
- schema: linalg_norm(Tensor self, Scalar? ord=None, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Gives a vector norm along one dimension, or a matrix norm along two. By default it is the 2-norm of all elements.
- schema: linalg_norm.ord_str(Tensor self, str ord, int[1]? dim=None, bool keepdim=False, *, ScalarType? dtype=None) -> Tensor
  doc: Gives the matrix norm that is named "fro" or "nuc".
  kernel: named_norm
- schema: frobenius_norm.dim(Tensor self, int[1] dim, bool keepdim=False) -> Tensor
  doc: The 2-norm along one or two dimensions.
  api: [function]
- schema: nuclear_norm.dim(Tensor self, int[2] dim, bool keepdim=False) -> Tensor
  doc: Sums the singular values of the matrices along two dimensions.
  api: [function]
- schema: nuclear_norm(Tensor self, bool keepdim=False) -> Tensor
  doc: Sums the singular values of each matrix.
  kernel: whole_nuclear_norm
  api: [function]
- schema: linalg_cond(Tensor self, Scalar? p=None) -> Tensor
  doc: Gives the condition number in a matrix norm, by default the ratio of the largest singular value to the least.
- schema: linalg_cond.p_str(Tensor self, str p) -> Tensor
  doc: Gives the condition number in the norm that is named "fro" or "nuc".
  kernel: named_cond
