// Running a function with the dispatcher in another state.
import { type Operator, overloadNamed } from "./ops.ts";
import { addHostCallback, callAround, callNative, removeHostFunction } from "./runtime/calls.ts";
import { describeValue } from "./runtime/errors.ts";
import type { Synchronous } from "./runtime/scope.ts";

/** Runs `body` in inference mode, or outside it. Tensors made in that mode cannot be changed once it has ended. */
export function inferenceMode<T>(body: () => Synchronous<T>, enabled = true): T {
  return callAround("inferenceMode", "InferenceMode.run", [enabled], body)[0];
}

export function isInferenceModeEnabled(): boolean {
  return callNative("InferenceMode.isEnabled") as boolean;
}

/** Gives a call's result, which `op(...args)` computes. It runs in a scope, which also owns `args`. */
export type DispatchHandler = (op: Operator, args: unknown[]) => unknown;

/**
 * Runs `body`, and sends every operator call in it to `handler`, those of loaded programs too. The calls that the
 * handler makes go to the mode around this one, if there is one.
 */
export function dispatchMode<T>(handler: DispatchHandler, body: () => Synchronous<T>): T {
  if (typeof handler !== "function")
    throw new TypeError(`dispatchMode: expected a function, but got ${describeValue(handler)}`);
  const id = addHostCallback("dispatchMode", (name: string, args: unknown[]) => handler(overloadNamed(name), args));
  try {
    return callAround("dispatchMode", "Mode.run", [id], body)[0];
  } finally {
    removeHostFunction(id);
  }
}
