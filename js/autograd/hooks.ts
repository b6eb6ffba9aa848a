// JS functions that a graph owns.
import { addHostCallback, addHostFunction, callNative, removeHostFunction } from "../runtime/calls.ts";
import { describeValue } from "../runtime/errors.ts";
import { Handle } from "../runtime/handle.ts";
import type { Tensor } from "../tensor.ts";

/** May return another gradient to use instead. It runs in a scope, which also owns its argument. */
export type GradientHook = (gradient: Tensor) => unknown;

export interface RemovableHook extends Disposable {
  remove(): void;
}

/** Calls a native whose last two arguments hand it `callback`. `onRelease` runs once the graph has let go of it. */
export function callWithOwnedFunction(
  native: string,
  args: readonly unknown[],
  callback: (...args: never[]) => unknown,
  onRelease?: () => void,
): unknown {
  const id = addHostCallback("backward", callback);
  let isReleased = false;
  const release = (): void => {
    removeHostFunction(id);
    removeHostFunction(releaseId);
    if (!isReleased) onRelease?.();
    isReleased = true;
  };
  const releaseId = addHostFunction(release);
  try {
    return callNative(native, ...args, id, releaseId);
  } catch (error) {
    release();
    throw error;
  }
}

export function registerHook(tensor: Tensor, hook: GradientHook): RemovableHook {
  if (typeof hook !== "function")
    throw new TypeError(`registerHook: expected a function, but got ${describeValue(hook)}`);
  let current: GradientHook | undefined = hook;
  callWithOwnedFunction("Autograd.registerHook", [tensor], (gradient: Tensor) => {
    if (!current) return false;
    const result = current(gradient);
    // An arrow function returns whatever its last call did. A promise is passed on, to be refused.
    return result instanceof Handle || result instanceof Promise ? result : null;
  });
  const remove = (): void => {
    current = undefined;
  };
  return { remove, [Symbol.dispose]: remove };
}
