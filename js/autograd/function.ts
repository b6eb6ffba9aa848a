import { Handle } from "../runtime/handle.ts";
import { NotSupportedError } from "../runtime/errors.ts";
import { callSynchronously, scope } from "../runtime/scope.ts";
import type { Tensor } from "../tensor.ts";
import { callWithOwnedFunction } from "./hooks.ts";
import { isGradEnabled, noGrad } from "./modes.ts";

/** Carries state from `forward` to `backward`. Any other property may be set on it. */
export interface FunctionContext {
  /** For each argument, whether a gradient is wanted. */
  needsInputGrad: readonly boolean[];
  /** In `backward`, what was passed to `saveForBackward`. */
  savedTensors: readonly Tensor[];
  saveForBackward(...tensors: (Tensor | null)[]): void;
  /** Names the arguments that `forward` has changed in place. It must return them too. */
  markDirty(...tensors: Tensor[]): void;
  markNonDifferentiable(...outputs: Tensor[]): void;
  [property: string]: unknown;
}

interface Definition<Args extends unknown[], Result> {
  readonly name: string;
  forward(context: FunctionContext, ...args: Args): Result;
  backward(context: FunctionContext, ...gradients: never[]): unknown;
}

const isTensor = (value: unknown): value is Tensor => value instanceof Handle;
const tensorOrNull = (value: unknown): Tensor | null => (isTensor(value) ? value : null);

function applyFunction<Args extends unknown[], Result>(definition: Definition<Args, Result>, args: Args): unknown {
  const isRecording = isGradEnabled();
  const marked: Record<"saved" | "dirty" | "constant", unknown[]> = { saved: [], dirty: [], constant: [] };
  const context: FunctionContext = {
    needsInputGrad: args.map((arg) => isRecording && isTensor(arg) && arg.requiresGrad),
    savedTensors: [],
    saveForBackward: (...tensors) => void (marked.saved = tensors),
    markDirty: (...tensors) => void (marked.dirty = tensors),
    markNonDifferentiable: (...outputs) => void (marked.constant = outputs),
  };
  const result = noGrad<unknown>(() => callSynchronously("forward", () => definition.forward(context, ...args)));
  if (!context.needsInputGrad.includes(true)) return result;

  const outputs: unknown[] = Array.isArray(result) ? result : [result];
  // Tensors that were set on the context live as long as the graph does.
  const held = Object.values(context).flat().filter(isTensor);
  for (const tensor of held) tensor.retain();
  const recorded = callWithOwnedFunction(
    "Autograd.recordFunction",
    [definition.name, args.map(tensorOrNull), outputs.map(tensorOrNull), marked.saved, marked.dirty, marked.constant],
    (savedTensors: Tensor[], gradients: never[], needsInputGrad: boolean[]) =>
      definition.backward(Object.assign(context, { savedTensors, needsInputGrad }), ...gradients),
    () => {
      for (const tensor of held) tensor.release();
    },
  ) as (Tensor | null)[];
  const results = outputs.map((output, i) => (marked.dirty.includes(output) ? output : (recorded[i] ?? output)));
  return Array.isArray(result) ? results : results[0];
}

/**
 * The base of an operator with its own backward pass. A subclass has the static methods `forward(context, ...args)`
 * and `backward(context, ...gradients)`, which gives a gradient or null for each argument. Both run in a scope.
 */
// eslint-disable-next-line @typescript-eslint/no-extraneous-class
export abstract class Function {
  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  static forward(_context: FunctionContext, ..._args: never[]): unknown {
    throw new TypeError(`${this.name} has no static method 'forward'`);
  }

  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  static backward(_context: FunctionContext, ..._gradients: never[]): unknown {
    throw new NotSupportedError(`${this.name} has no static method 'backward'`);
  }

  static apply<Args extends unknown[], Result>(this: Definition<Args, Result>, ...args: Args): Result {
    return scope(() => applyFunction(this, args)) as Result;
  }
}
