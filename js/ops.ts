// `torch.ops`: every operator, in ATen's own spelling.
import type { AtenOperators } from "./generated/aten.ts";
import { callNative, operatorFunction } from "./runtime/calls.ts";

/** One overload. It takes positional arguments, then keyword ones in an object. */
export interface Operator {
  (...args: unknown[]): unknown;
  /** "aten::add.Tensor", or "aten::relu" for a default overload. */
  readonly name: string;
  readonly schema: string;
}

/** Makes each property on first use, since operators can be defined at any time. */
function lazily<T extends object>(target: T, make: (key: string) => unknown): T {
  const made = new Map<string, unknown>();
  return new Proxy(target, {
    get(_, key) {
      // `then` would make it look like a promise.
      if (typeof key !== "string" || key in target || key === "then") return Reflect.get(target, key);
      if (!made.has(key)) made.set(key, make(key));
      return made.get(key);
    },
  });
}

const overloads = new Map<string, Operator>();

export function overloadNamed(name: string): Operator {
  let operator = overloads.get(name);
  if (!operator) {
    const registered = name.includes(".") ? name : `${name}.default`;
    operator = Object.defineProperties(operatorFunction(registered), {
      name: { value: name },
      schema: { get: () => (callNative("Operator.schemas", registered) as string[])[0] },
    }) as Operator;
    overloads.set(name, operator);
  }
  return operator;
}

type Packet = ((...args: unknown[]) => unknown) & Readonly<Record<string, Operator>>;

export const ops = lazily({}, (namespace) =>
  lazily({}, (name) => {
    const baseName = `${namespace}::${name}`;
    return lazily(operatorFunction(baseName), (overload) =>
      overloadNamed(overload === "default" ? baseName : `${baseName}.${overload}`),
    );
  }),
) as { readonly aten: AtenOperators } & Readonly<Record<string, Readonly<Record<string, Packet>>>>;
