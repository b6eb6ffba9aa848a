# Formulas that several derivatives share, or that are too long for an operator's entry. One with several lines names its steps, and
# ends with `return`. docs/adding-an-operator.md describes the language.

# Shapes

blank(grad, like): new_zeros(grad, like.shape)
unreduce(value, input, dim): reshape(value, kept_shape(input.shape, dim))
spread(value, input, dim): expand(unreduce(value, input, dim), input.shape)
as_row(vectors): unsqueeze(vectors, -2)
as_column(vectors): unsqueeze(vectors, -1)
per_matrix(values): as_column(as_column(values))
reversed_cumsum(values, dim): flip(cumsum(flip(values, [dim]), dim), [dim])
rows_of(tensor): reshape(tensor, [reduced_count(tensor.meta, range(0, tensor.ndim - 1)) if tensor.ndim > 1 else 1, tensor.shape[-1]])
put_back(grad, input, dim, indices): scatter_add_(blank(grad, input), dim, indices, grad)
put_back_reduced(grad, input, dim, indices): put_back(unreduce(grad, input, dim), input, dim, unreduce(indices, input, dim))
unpool(grad, input, indices, dims):
  planes: flatten(blank(grad, input), -dims)
  return: view(scatter_add_(planes, -1, flatten(indices, -dims), flatten(grad, -dims)), input.shape)

# Elementwise

power_by_base(grad, base, exponent): where(exponent == 0, 0, grad * conj(exponent * base ** (exponent - 1)))
power_by_exponent(grad, base, exponent, power):
  is_flat: (base == 0) & (exponent == abs(exponent))
  return: grad * conj(where(is_flat, 0, power * log(to(base, power.dtype))))
share_of_winner(grad, own, rival): masked_fill(where(own == rival, grad / 2, grad), own < rival, 0)
normal_density(x): exp(x * x * -0.5) / 2.5066282746310002
gelu_slope(x, approximate):
  bend: tanh((x + x * x * x * 0.044715) * 0.7978845608028654)
  of_tanh: (bend + 1 + x * (1 - bend * bend) * (x * x * 0.134145 + 1) * 0.7978845608028654) / 2
  return: of_tanh if approximate == "tanh" else special_ndtr(x) + x * normal_density(x)
elu_gradient(grad, input, alpha, scale, input_scale):
  return: where(input > 0, grad * scale, grad * exp(clamp_max(input, 0) * input_scale) * (alpha * scale * input_scale))
incomplete_gamma_slope(a, x): exp((a - 1) * log(x) - x - lgamma(a))

# Reductions

share_among(grad, input, dim, is_chosen): unreduce(grad, input, dim) / sum(is_chosen, dim, True) * is_chosen
share_among_equals(grad, input, result): share_among(grad, input, None, (input == result) | isnan(input) & isnan(result))
product_of_others(input, dim):
  one: new_ones(input, with_size(input.shape, dim, 1))
  before: cumprod(cat([one, slice(input, dim, 0, -1)], dim), dim)
  after: cumprod(cat([one, flip(slice(input, dim, 1), [dim])], dim), dim)
  return: before * flip(after, [dim])
product_gradient(grad, input, dim, result): grad * conj(product_of_others(input, dim) if any(input == 0) else result / input)
cumprod_gradient(grad, input, dim, result):
  is_zero: input == 0
  plain: reversed_cumsum(grad * conj(result), dim) / conj(masked_fill(input, is_zero, 1))
  is_first_zero: is_zero & (cumsum(is_zero, dim) == 1)
  at_zero: reversed_cumsum(grad * conj(cumprod(masked_fill(input, is_first_zero, 1), dim)), dim)
  with_zeros: unsupported("the gradient of a cumprod with zeros") if recording() else where(is_first_zero, at_zero, plain)
  return: with_zeros if any(is_zero) else plain
# The sum over j >= i of weights[j] * exp(input[i] - result[j]), for weights that are not negative.
decayed_sum(weights, input, dim, result):
  logarithms: masked_fill(log(masked_fill(weights, weights == 0, 1)), weights == 0, -1e30)
  return: exp(flip(logcumsumexp(flip(logarithms - result, [dim]), dim), [dim]) + input)
variance_gradient(grad, input, dim, correction):
  freedom: reduced_count(input.meta, dim) - (1 if correction == None else correction)
  return: unreduce(grad, input, dim) * (input - mean(input, dim, True)) * (2 / (freedom if freedom > 0 else 0))
mean_gradient(grad, input, dim): spread(grad / reduced_count(input.meta, dim), input, dim)
# `grad` and `norm` broadcast to `input`. Of several largest elements, each gets the whole gradient.
norm_gradient(grad, input, order, norm):
  scale: masked_fill(grad / masked_fill(norm, norm == 0, 1) ** (order - 1), norm == 0, 0)
  general: sgn(input) * abs(masked_fill(input, input == 0, 1)) ** (order - 1) * scale
  extreme: sgn(input) * grad * (abs(input) == norm)
  finite: input * scale if order == 2 else sgn(input) * grad if order == 1 else zeros_like(input) if order == 0 else general
  return: extreme if order == inf or order == -inf else finite

# Scattering with a reduction. `index` has the shape of the part of `source` that is used.

reduced_share(grad, input, dim, index, source, reduce, include_self, result):
  ties: scatter_add(to(input == result, grad.dtype), dim, index, to(source == gather(result, dim, index), grad.dtype))
  counts: clamp_min(scatter_add(full_like(grad, include_self), dim, index, ones_like(source)), 1)
  products: unsupported("a scattered product of zeros") if any(input == 0) or any(source == 0) else grad * result
  return: grad if reduce == "sum" else grad / counts if reduce == "mean" else products if reduce == "prod" else grad / ties
reduced_part(share, value, reduce, result):
  return: share if reduce == "sum" or reduce == "mean" else share / value if reduce == "prod" else share * (value == result)
reduced_into(share, input, dim, index, reduce, include_self, result):
  whole: reduced_part(share, input, reduce, result)
  return: whole if include_self else scatter(whole, dim, index, 0)
reduced_from(share, source, dim, index, reduce, result): reduced_part(gather(share, dim, index), source, reduce, gather(result, dim, index))
used_part(source, index): as_strided(source, index.shape, source.strides) if source.ndim == index.ndim else source
# A gradient of the shape of `index`, padded to that of a larger source.
padded_to(grad, source):
  blank_source: blank(grad, source)
  padded: as_strided_scatter(blank_source, grad, grad.shape, blank_source.strides)
  return: reshape(grad, source.shape) if grad.numel == source.numel else blank_source if grad.numel == 0 else padded

# Norms. A second derivative needs the statistics as functions of the input.

mean_of(input, dims, saved): reshape(mean(input, dims), saved.shape) if recording() else saved
inverse_deviation_of(input, dims, eps, saved): reshape(rsqrt(var(input, dims, correction=0) + eps), saved.shape) if recording() else saved

# Attention, step by step so that it has a derivative itself

attention_gradients(grad, query, key, value, terms, is_causal, scale):
  plain: query @ mT(key) * scale
  scores: plain + terms if terms.defined else plain
  weights: _safe_softmax(masked_fill(scores, triu(ones_like(scores), 1) > 0, -inf) if is_causal else scores, -1)
  of_scores: _softmax_backward_data(grad @ mT(value), weights, -1, grad.dtype) * scale
  return: ([of_scores @ key, mT(of_scores) @ query, mT(weights) @ grad])

# Linear algebra

skew(matrix): matrix - mH(matrix)
diagonal_of(matrix): diagonal(matrix, 0, -2, -1)
with_diagonal(matrix, values): diagonal_scatter(matrix, to(values, matrix.dtype), 0, -2, -1)
# Element (i, j) is values[j] - values[i], or 1 on the diagonal.
gaps(values): with_diagonal(as_row(values) - as_column(values), ones_like(values))
left_solve(triangle, values, upper, unit): linalg_solve_triangular(mH(triangle), values, upper=not upper, unitriangular=unit)
right_solve(triangle, values): linalg_solve_triangular(mH(triangle), values, upper=False, left=False)
solved_outer(of_values, solution, left): -(of_values @ mH(solution) if left else mH(solution) @ of_values)
triangle_of(matrix, upper, unit): triu(matrix, 1 if unit else 0) if upper else tril(matrix, -1 if unit else 0)
inverse_adjoint(matrix): mH(linalg_inv_ex(matrix)[0])
determinant_gradient(grad, matrix, determinant):
  svd: linalg_svd(matrix)
  phase: linalg_det(svd[0]) * linalg_det(svd[2])
  singular: per_matrix(grad * conj(phase)) * (svd[0] * as_row(product_of_others(svd[1], -1)) @ svd[2])
  first_order: unsupported("the gradient of a singular matrix's determinant") if recording() else singular
  return: first_order if any(determinant == 0) else per_matrix(grad * conj(determinant)) * inverse_adjoint(matrix)
# The gradient of a Hermitian matrix, given that of its square root. Unlike eigh's, it holds for equal eigenvalues too.
through_root(grad, root):
  spectrum: linalg_eigh(root)
  turned: mH(spectrum[1]) @ (grad + mH(grad)) @ spectrum[1] / 2
  return: spectrum[1] @ (turned / (as_row(spectrum[0]) + as_column(spectrum[0]))) @ mH(spectrum[1])
cholesky_gradient(grad, factor):
  product: tril(mH(factor) @ grad)
  symmetric: (product + mH(tril(product, -1))) / 2
  return: linalg_solve_triangular(factor, left_solve(factor, symmetric, False, False), upper=False, left=False)
lu_gradient(of_lower, of_upper, permutation, lower, upper):
  rank: lower.shape[-1]
  l: slice(lower, -2, 0, rank)
  u: slice(upper, -1, 0, rank)
  beside: left_solve(l, slice(of_upper, -1, rank), False, True)
  below: right_solve(u, slice(of_lower, -2, rank))
  of_l: slice(of_lower, -2, 0, rank) - beside @ mH(slice(upper, -1, rank))
  of_u: slice(of_upper, -1, 0, rank) - mH(slice(lower, -2, rank)) @ below
  square: left_solve(l, right_solve(u, tril(mH(l) @ of_l, -1) + triu(of_u @ mH(u))), False, True)
  return: permutation @ (cat([square, below], -2) if lower.shape[-2] > rank else cat([square, beside], -1))
qr_gradient(of_q, of_r, q, r):
  rows: q.shape[-2]
  mixed: of_r @ mH(r) - mH(q) @ of_q
  tall: right_solve(r, q @ with_diagonal(triu(mixed) + mH(triu(mixed)), real(diagonal_of(mixed))) + of_q)
  turn: tril(skew(-mixed))
  square: right_solve(slice(r, -1, 0, rows), q @ with_diagonal(turn, diagonal_of(turn) / 2))
  return: tall if rows >= r.shape[-1] else constant_pad_nd(square, [0, r.shape[-1] - rows]) + q @ of_r
svd_gradient(of_u, of_s, of_vh, u, s, vh):
  left: skew(mH(u) @ of_u)
  right: skew(vh @ mH(of_vh))
  middle: (left * as_row(s) + as_column(s) * right) / gaps(s * s)
  core: u @ with_diagonal(middle, of_s + diagonal_of(left) / (s * 2) if u.is_complex else of_s) @ vh
  beyond_u: (of_u - u @ (mH(u) @ of_u)) / as_row(s) @ vh
  beyond_v: u / as_row(s) @ (of_vh - of_vh @ mH(vh) @ vh)
  return: core + beyond_u if u.shape[-2] > vh.shape[-1] else core + beyond_v if u.shape[-2] < vh.shape[-1] else core
from_eigenbasis(middle, vectors): linalg_solve(mH(vectors), to(middle, vectors.dtype) @ mH(vectors))
pseudoinverse_gradient(grad, matrix, inverse):
  left: mH(grad) @ inverse @ mH(inverse)
  right: mH(inverse) @ inverse @ mH(grad)
  return: left - matrix @ inverse @ left + right - right @ inverse @ matrix - mH(inverse) @ grad @ mH(inverse)
