// PyTorch's tuples as frozen arrays.
import { camelCase } from "./names.ts";
import { dispose } from "./scope.ts";

const fieldNamesOf = new WeakMap<readonly unknown[], readonly string[]>();

function disposeElements(this: readonly unknown[]): void {
  dispose(this);
}

/** The extra properties are not enumerable, so a tuple still compares and prints as the array that it is. */
export function freezeTuple(elements: unknown[], fieldNames: readonly string[] | null): readonly unknown[] {
  const define = (key: PropertyKey, value: unknown): void => {
    if (!Object.hasOwn(elements, key)) Object.defineProperty(elements, key, { value });
  };
  define(Symbol.dispose, disposeElements);
  if (fieldNames) fieldNamesOf.set(elements, fieldNames);
  fieldNames?.forEach((name, position) => {
    define(name, elements[position]);
    define(camelCase(name), elements[position]);
  });
  define("dispose", disposeElements);
  return Object.freeze(elements);
}

export function tupleFieldNames(tuple: readonly unknown[]): readonly string[] | null {
  return fieldNamesOf.get(tuple) ?? null;
}
