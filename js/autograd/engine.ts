import { callNative } from "../runtime/calls.ts";
import { describeValue, TorchError } from "../runtime/errors.ts";
import { Handle } from "../runtime/handle.ts";
import { scope } from "../runtime/scope.ts";
import { isPlainObject } from "../runtime/wire.ts";
import type { Tensor } from "../tensor.ts";

type Tensors = Tensor | readonly Tensor[];
/** Null serves for an output that is one real number. */
type Cotangents = Tensor | null | readonly (Tensor | null)[];

interface GraphOptions {
  /** Keeps the saved tensors, so that the graph can be run again. By default as `createGraph`. */
  retainGraph?: boolean | undefined;
  /** Records the backward pass, so that its results can be differentiated too. */
  createGraph?: boolean | undefined;
}

export interface BackwardOptions extends GraphOptions {
  /** Only these tensors get their `grad` filled. */
  inputs?: Tensors | undefined;
}

export interface GradOptions extends GraphOptions {
  /** The gradient of each output. */
  gradOutputs?: Cotangents | undefined;
  /** Gives null, and no error, for an input that no output depends on. */
  allowUnused?: boolean | undefined;
  /** Gives zeros for such an input. */
  materializeGrads?: boolean | undefined;
}

function listOf(caller: string, name: string, value: unknown, allowsNull = false): (Tensor | null)[] {
  const list: unknown[] = Array.isArray(value) ? value : [value];
  const stray = list.findIndex((item) => !(item instanceof Handle) && !(allowsNull && (item ?? null) === null));
  if (stray >= 0 || list.length === 0) {
    const got = stray >= 0 ? describeValue(list[stray]) : "none";
    throw new TypeError(`${caller}: expected '${name}' to be one or more tensors, but got ${got}`);
  }
  return list as (Tensor | null)[];
}

/** The first arguments of the engine's natives. */
function describePass(
  caller: string,
  outputs: Tensors,
  given: unknown,
  options: GraphOptions,
  more: string[],
): unknown[] {
  if (!isPlainObject(options)) throw new TypeError(`${caller}: expected options, but got ${describeValue(options)}`);
  const known = ["retainGraph", "createGraph", ...more];
  const stray = Object.keys(options).find((name) => !known.includes(name));
  if (stray) throw new TypeError(`${caller}: there is no option '${stray}'. The options are ${known.join(", ")}.`);
  const { createGraph = false, retainGraph = createGraph } = options;
  const roots = listOf(caller, "outputs", outputs);
  const gradients = (given ?? null) === null ? roots.map(() => null) : listOf(caller, "gradient", given, true);
  return [roots, gradients, retainGraph, createGraph];
}

/** Adds the outputs' gradients to the `grad` of every leaf that they depend on. */
export function backward(outputs: Tensors, gradients?: Cotangents, options: BackwardOptions = {}): void {
  const pass = describePass("backward", outputs, gradients, options, ["inputs"]);
  callNative("Autograd.backward", ...pass, options.inputs && listOf("backward", "inputs", options.inputs));
}

/** The gradient of the outputs with respect to each input, as new handles. No `grad` changes. */
export function grad(outputs: Tensors, inputs: Tensors, options?: GradOptions & { allowUnused?: false }): Tensor[];
export function grad(outputs: Tensors, inputs: Tensors, options: GradOptions): (Tensor | null)[];
export function grad(outputs: Tensors, inputs: Tensors, options: GradOptions = {}): (Tensor | null)[] {
  const more = ["gradOutputs", "allowUnused", "materializeGrads"];
  const pass = describePass("grad", outputs, options.gradOutputs, options, more);
  const targets = listOf("grad", "inputs", inputs) as Tensor[];
  return scope(() => {
    const found = callNative("Autograd.gradientsOf", ...pass, targets) as (Tensor | null)[];
    if (options.materializeGrads) return targets.map((input, i) => found[i] ?? input.newZeros(input.shape));
    const unused = options.allowUnused ? -1 : found.indexOf(null);
    if (unused >= 0)
      throw new TorchError(`grad: no output depends on input ${String(unused)}: pass allowUnused if that is intended`);
    return found;
  });
}
