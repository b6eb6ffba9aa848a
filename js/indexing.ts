// Python's subscripts, as calls of the view and indexing operators.
import { tensor } from "./creation.ts";
import { bool, int64, uint8 } from "./dtype.ts";
import type { Scalar } from "./operator-types.ts";
import { ops } from "./ops.ts";
import { operatorFunction } from "./runtime/calls.ts";
import { describeValue } from "./runtime/errors.ts";
import { scope } from "./runtime/scope.ts";
import { Tensor } from "./tensor.ts";

type Bound = `${number}` | "";

/** What stands between two commas of a Python subscript: `"1:5:2"` is a slice, and `null` is `None`. */
export type Index =
  | number
  | bigint
  | boolean
  | null
  | "..."
  | `${Bound}:${Bound}`
  | `${Bound}:${Bound}:${Bound}`
  | readonly number[]
  | Tensor;

const gather = operatorFunction("aten::index.Tensor");
const scatter = operatorFunction("aten::index_put_.default");

function sliceAlong(view: Tensor, dim: number, text: string): Tensor {
  const match = /^ *(-?\d+)? *: *(-?\d+)? *(?:: *(-?\d+)? *)?$/.exec(text);
  if (!match) throw new TypeError(`expected a slice such as "1:5:2", but got ${describeValue(text)}`);
  const [, start, end, step = "1"] = match;
  return view.slice(
    dim,
    start === undefined ? null : BigInt(start),
    end === undefined ? null : BigInt(end),
    BigInt(step),
  );
}

const isMask = (index: Tensor): boolean => index.dtype === bool || index.dtype === uint8;

/** A tensor with no dimensions acts as the number or the boolean in it, and an array as a tensor. */
function simplify(index: Index): Exclude<Index, readonly number[]> {
  if (Array.isArray(index)) {
    const isOfBooleans = index.length > 0 && index.every((item) => typeof item === "boolean");
    if (!isOfBooleans && !index.flat(Infinity).every(Number.isInteger))
      throw new TypeError("an array of indices must hold integers");
    return tensor(index, { dtype: isOfBooleans ? bool : int64 });
  }
  if (index instanceof Tensor && index.ndim === 0) return isMask(index) ? Boolean(index.item()) : index.item();
  return index as Exclude<Index, readonly number[]>;
}

function dimensionsTaken(index: Index): number {
  if (index === null || index === "..." || typeof index === "boolean") return 0;
  return index instanceof Tensor && isMask(index) ? index.ndim : 1;
}

/** Applies the indices that give a view. Those that need a copy are left, in place, for that view. */
function resolve(self: Tensor, given: readonly Index[]): { view: Tensor; advanced: (Tensor | null)[] } {
  const indices = given.map(simplify);
  const skipped = self.ndim - indices.reduce<number>((sum, index) => sum + dimensionsTaken(index), 0);
  if (skipped < 0) throw new RangeError(`there are too many indices for a tensor of shape [${self.shape.join(", ")}]`);
  if (indices.indexOf("...") !== indices.lastIndexOf("...")) throw new RangeError('only one index can be "..."');

  let view = ops.aten.alias(self);
  let dim = 0;
  const advanced: (Tensor | null)[] = [];
  const pass = (entry: Tensor | null, dimensions = 1): void => {
    advanced.push(entry);
    dim += dimensions;
  };
  for (const index of indices) {
    if (index === "...") {
      for (let i = 0; i < skipped; i++) pass(null);
    } else if (index === null || typeof index === "boolean") {
      view = view.unsqueeze(dim);
      pass(index === null ? null : tensor(index ? [0] : [], { dtype: int64 }));
    } else if (typeof index === "string") {
      view = sliceAlong(view, dim, index);
      pass(null);
    } else if (index instanceof Tensor) {
      pass(index, dimensionsTaken(index));
    } else {
      view = view.select(dim, index);
    }
  }
  return { view, advanced: advanced.slice(0, advanced.findLastIndex(Boolean) + 1) };
}

export function getItem(self: Tensor, indices: readonly Index[]): Tensor {
  return scope(() => {
    const { view, advanced } = resolve(self, indices);
    return advanced.length > 0 ? (gather(view, advanced) as Tensor) : view;
  });
}

export function setItem(self: Tensor, indices: readonly Index[], value: Tensor | Scalar): void {
  if (!Array.isArray(indices))
    throw new TypeError(`set: expected an array of indices, but got ${describeValue(indices)}`);
  scope(() => {
    const { view, advanced } = resolve(self, indices as readonly Index[]);
    let source = value instanceof Tensor ? value : self.newFull([], value);
    while (source.ndim > 0 && source.size(0) === 1) source = source.squeeze(0);
    if (advanced.length > 0) scatter(view, advanced, source);
    else view.copy_(source);
  });
}
