// `torch.library`
import { addHostCallback, callNative, removeHostFunction } from "./runtime/calls.ts";
import { describeValue } from "./runtime/errors.ts";

export interface Definition extends Disposable {
  /** Removes the operator. Programs that use it throw until it is defined again. */
  dispose(): void;
}

/**
 * Defines an operator in JS, for `torch.ops` and for programs that are loaded afterwards. `schema` is what Python
 * prints for it, such as "vision::blur(Tensor image, int radius=1) -> Tensor". The function gets the positional
 * arguments, then any keyword-only ones in an object. It runs in a scope, which also owns its arguments.
 */
export function define(schema: string, implementation: (...args: never[]) => unknown): Definition {
  if (typeof implementation !== "function")
    throw new TypeError(`library.define: expected a function, but got ${describeValue(implementation)}`);
  const id = addHostCallback("library.define", implementation);
  let name: unknown;
  const dispose = (): void => {
    if (name !== undefined) callNative("Operator.undefine", name);
    name = undefined;
    removeHostFunction(id);
  };
  try {
    name = callNative("Operator.define", schema, id);
  } catch (error) {
    dispose();
    throw error;
  }
  return { dispose, [Symbol.dispose]: dispose };
}

/** The schema of every operator, built in or defined. */
export function schemas(): string[] {
  return (callNative("Operator.allSchemas") as string[]).sort();
}
