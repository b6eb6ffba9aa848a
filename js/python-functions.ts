// The functions of `torch` whose Python signatures differ from ATen's.
import * as aten from "./generated/function.ts";
import { definer } from "./nn/functional/define.ts";
import { ops } from "./ops.ts";
import { isPlainObject } from "./runtime/wire.ts";
import { freezeTuple } from "./runtime/tuples.ts";
import { scope } from "./runtime/scope.ts";
import type { Tensor } from "./tensor.ts";

/** Python takes these one by one or as a list. */
type Operands = readonly Tensor[] | readonly [readonly Tensor[]];

/** The tensors, and then the options if there are any. */
function gather(args: readonly unknown[]): [Tensor[], object?] {
  const last = args.at(-1);
  return isPlainObject(last) ? [args.slice(0, -1).flat() as Tensor[], last] : [args.flat() as Tensor[]];
}

/** Sums products of the operands' elements, in Einstein's notation. */
export function einsum(equation: string, ...operands: Operands | [...Operands, { path?: readonly number[] }]): Tensor {
  const [tensors, options = {}] = gather(operands);
  return aten.einsum(equation, tensors, options);
}

/** Grids of coordinates. `indexing` is "ij" by default. */
export function meshgrid(...operands: Operands | [...Operands, { indexing?: "ij" | "xy" }]): Tensor[] {
  const [tensors, options] = gather(operands);
  return aten.meshgrid(tensors, { indexing: "ij", ...options });
}

export const broadcastTensors = (...operands: Operands): Tensor[] => aten.broadcastTensors(operands.flat());

export const blockDiag = (...operands: Operands): Tensor => aten.blockDiag(operands.flat());

export const cartesianProd = (...operands: Operands): Tensor => aten.cartesianProd(operands.flat());

/** The shape that tensors of these shapes broadcast to. */
export function broadcastShapes(...shapes: readonly (readonly number[])[]): number[] {
  return scope(() => broadcastTensors(shapes.map((shape) => aten.empty(shape, { device: "meta" })))[0]?.shape ?? []);
}

const define = definer<{
  dims: number | readonly [readonly number[], readonly number[]];
  sorted: boolean;
  returnInverse: boolean;
  returnCounts: boolean;
  dim: number | null;
}>();

/** Sums products over the last `dims` dimensions of `a` and the first of `b`, or over two lists of dimensions. */
export const tensordot = define("tensordot", ["dims"], ({ dims = 2 }, a: Tensor, b: Tensor) => {
  if (typeof dims !== "number") return aten.tensordot(a, b, ...dims);
  if (!(Number.isInteger(dims) && dims >= 0 && dims <= a.ndim))
    throw new RangeError(`tensordot: expected 'dims' to be from 0 to ${String(a.ndim)}, but got ${String(dims)}`);
  const leading = Array.from({ length: dims }, (_, dim) => dim);
  return aten.tensordot(
    a,
    b,
    leading.map((dim) => dim - dims),
    leading,
  );
});

/** The values alone, or a tuple of them and the extras that were asked for. */
type Distinct = Tensor | readonly Tensor[];

function pick(
  [values, inverse, counts]: readonly [Tensor, Tensor, Tensor],
  hasInverse: boolean,
  hasCounts: boolean,
): Distinct {
  if (!hasInverse && !hasCounts) return values;
  return freezeTuple(
    [values, ...(hasInverse ? [inverse] : []), ...(hasCounts ? [counts] : [])],
    null,
  ) as readonly Tensor[];
}

/** The distinct values or slices, in order. */
export const unique = define(
  "unique",
  ["sorted", "returnInverse", "returnCounts", "dim"],
  ({ sorted = true, returnInverse = false, returnCounts = false, dim = null }, input: Tensor) => {
    const flags = [sorted, returnInverse, returnCounts] as const;
    return pick(
      dim === null ? ops.aten._unique2(input, ...flags) : ops.aten.unique_dim(input, dim, ...flags),
      returnInverse,
      returnCounts,
    );
  },
);

/** Drops each value or slice that equals the one before it. */
export const uniqueConsecutive = define(
  "uniqueConsecutive",
  ["returnInverse", "returnCounts", "dim"],
  ({ returnInverse = false, returnCounts = false, dim = null }, input: Tensor) =>
    pick(aten.uniqueConsecutive(input, returnInverse, returnCounts, dim), returnInverse, returnCounts),
);
