// Values as they cross between threads. The caller's side has no runtime, and so no tensors.
import type { TypedArray } from "../dtype.ts";

/** A tensor's values, as `toTypedArray` gives them. */
export interface TensorRecord<Data extends TypedArray = TypedArray> {
  readonly data: Data;
  readonly shape: readonly number[];
  /** A dtype's name, such as "bool". An input's is by default that of its array. */
  readonly dtype?: string | undefined;
}

export function isTensorRecord(value: unknown): value is TensorRecord {
  const { data, shape } = Object(value) as Partial<TensorRecord>;
  return ArrayBuffer.isView(data) && Array.isArray(shape);
}

/**
 * Copies nested containers, which may be shared or circular. `replace` sees each object first, and gives what
 * stands for it, or undefined to have it copied. Any other class's object becomes a plain one.
 */
export function mapObjects(root: unknown, replace: (value: object) => unknown): unknown {
  const copies = new Map<object, unknown>();
  const visit = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
    if (copies.has(value)) return copies.get(value);
    const remember = <Copy>(copy: Copy): Copy => (copies.set(value, copy), copy);
    const replaced = replace(value);
    if (replaced !== undefined) return remember(replaced);
    if (value instanceof Map) {
      const copy = remember(new Map());
      for (const [key, item] of value) copy.set(visit(key), visit(item));
    } else if (value instanceof Set) {
      const copy = remember(new Set());
      for (const item of value) copy.add(visit(item));
    } else if (Array.isArray(value)) {
      const copy = remember<unknown[]>([]);
      for (const item of value) copy.push(visit(item));
    } else {
      const copy = remember({});
      // Assigning would take the key "__proto__" for the prototype.
      for (const [key, item] of Object.entries(value))
        Object.defineProperty(copy, key, { value: visit(item), enumerable: true, writable: true, configurable: true });
    }
    return copies.get(value);
  };
  return visit(root);
}
