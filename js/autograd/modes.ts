import { callAround, callNative } from "../runtime/calls.ts";
import type { Synchronous } from "../runtime/scope.ts";

/** Runs `body` without recording its calls, so that nothing it computes requires a gradient. */
export function noGrad<T>(body: () => Synchronous<T>): T {
  return callAround("noGrad", "GradMode.run", [false], body)[0];
}

/** Runs `body` with its calls recorded, also inside `noGrad`. */
export function enableGrad<T>(body: () => Synchronous<T>): T {
  return callAround("enableGrad", "GradMode.run", [true], body)[0];
}

export function isGradEnabled(): boolean {
  return callNative("GradMode.isEnabled") as boolean;
}
