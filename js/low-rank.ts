// Randomized singular value decompositions, after Halko, Martinsson and Tropp. PyTorch has them only in Python.
import { randn } from "./generated/function.ts";
import { qr, svd } from "./generated/linalg.ts";
import { scope } from "./runtime/scope.ts";
import { freezeTuple } from "./runtime/tuples.ts";
import type { Tensor } from "./tensor.ts";

export interface LowRankOptions {
  /** How many singular values to find: a little more than the rank that is expected. At most 6 by default. */
  q?: number | undefined;
  /** How many rounds of subspace iteration refine the result. 2 by default. */
  niter?: number | undefined;
}

/** The matrices are close to `U diag(S) V^H`. */
export type LowRankSvd = readonly [Tensor, Tensor, Tensor] &
  Disposable & { readonly U: Tensor; readonly S: Tensor; readonly V: Tensor; dispose(): void };

/** `count` orthonormal columns that span about what the matrices' own columns do. */
function findRange(matrices: Tensor, count: number, rounds: number): Tensor {
  const adjoints = matrices.adjoint();
  let basis = qr(matrices.matmul(randn([matrices.size(-1), count], { dtype: matrices.dtype }))).Q;
  for (let round = 0; round < rounds; round++) basis = qr(matrices.matmul(qr(adjoints.matmul(basis)).Q)).Q;
  return basis;
}

/** The largest singular values of `A - M`, and their vectors. */
export function svdLowrank(
  A: Tensor,
  { q = 6, niter = 2, M }: LowRankOptions & { M?: Tensor | undefined } = {},
): LowRankSvd {
  if (!Number.isInteger(niter) || niter < 0)
    throw new RangeError(`'niter' must be a whole number that is not negative, but got ${String(niter)}`);
  return scope(() => {
    const matrices = M ? A.sub(M) : A;
    const isWide = A.size(-2) < A.size(-1);
    const tall = isWide ? matrices.adjoint() : matrices;
    const basis = findRange(tall, q, niter);
    const { U, S, Vh } = svd(basis.adjoint().matmul(tall), false);
    const [left, right] = [basis.matmul(U), Vh.adjoint()];
    return freezeTuple(isWide ? [right, S, left] : [left, S, right], ["U", "S", "V"]) as LowRankSvd;
  });
}

/** Principal component analysis of samples in rows. The columns of `V` are the principal directions. */
export function pcaLowrank(
  A: Tensor,
  { q, niter, center = true }: LowRankOptions & { center?: boolean | undefined } = {},
): LowRankSvd {
  const most = Math.min(A.size(-2), A.size(-1));
  if (q !== undefined && q > most) throw new RangeError(`'q' must be at most ${String(most)}, but got ${String(q)}`);
  return scope(() => svdLowrank(A, { q: q ?? Math.min(6, most), niter, M: center ? A.mean(-2, true) : undefined }));
}
