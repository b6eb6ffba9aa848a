// `torch.compile`. cpp/graph/trace.h records and guards tensors; here are the guards of all that is not a tensor.
import { Complex } from "./complex.ts";
import { Dtype } from "./dtype.ts";
import { Module } from "./nn/module.ts";
import { addHostCallback, callNative, holdNative, removeHostFunction } from "./runtime/calls.ts";
import { describeValue, DisposedError } from "./runtime/errors.ts";
import { ADOPT, Handle } from "./runtime/handle.ts";
import { dispose, keep, scope, type Synchronous } from "./runtime/scope.ts";
import { tracing } from "./runtime/tracing.ts";
import { freezeTuple, tupleFieldNames } from "./runtime/tuples.ts";
import { isPlainObject } from "./runtime/wire.ts";
import { Tensor } from "./tensor.ts";

/** Each trace holds a packed copy of the weights. */
const MOST_TRACES = 8;

// Trace::Fit
const FITS = 0;
const STALE = 2;

/** Adds the tensors in a value to `tensors`, and all else about it to `tokens`. */
function flatten(value: unknown, tensors: Tensor[], tokens: unknown[]): void {
  if (value instanceof Tensor) {
    // The function can tell whether it got one tensor twice.
    const known = tensors.indexOf(value);
    tokens.push(Tensor, known < 0 ? tensors.push(value) - 1 : known);
  } else if (Array.isArray(value)) {
    tokens.push(Array, value.length);
    for (const element of value) flatten(element, tensors, tokens);
  } else if (isPlainObject(value)) {
    tokens.push(Object);
    flatten(Object.entries(value), tensors, tokens);
  } else if (value instanceof Complex) {
    tokens.push(Complex, value.real, value.imag);
  } else if (typeof value !== "object" || value === null || value instanceof Dtype || value instanceof Module) {
    tokens.push(value);
  } else {
    throw new TypeError(
      `a compiled function cannot take ${describeValue(value)}, since it could not tell if that changes`,
    );
  }
}

function mapTensors(value: unknown, replace: (tensor: Tensor) => unknown): unknown {
  if (value instanceof Tensor) return replace(value);
  if (isPlainObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, mapTensors(part, replace)]));
  if (!Array.isArray(value)) return value;
  const elements = value.map((part) => mapTensors(part, replace));
  return Object.isFrozen(value) ? freezeTuple(elements, tupleFieldNames(value)) : elements;
}

const areSame = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((value, i) => Object.is(value, b[i]));

const fieldsOf = (module: Module): unknown[] => Object.values(module) as unknown[];

class Trace extends Handle {
  /** The arguments that it was recorded for, but for their tensors. */
  tokens: unknown[] = [];
  readonly #modules = new Map<Module, { training: boolean; fields: unknown[] }>();

  record(body: (standIns: Tensor[]) => unknown, tensors: Tensor[]): unknown {
    const id = addHostCallback("compile", body);
    tracing.useModule = this.#watch;
    try {
      return callNative("Trace.record", this, tensors, id);
    } finally {
      tracing.useModule = undefined;
      removeHostFunction(id);
    }
  }

  fit(tensors: Tensor[]): unknown {
    for (const [module, { training, fields }] of this.#modules) {
      if (module.training !== training || !areSame(fieldsOf(module), fields)) return STALE;
    }
    return callNative("Trace.fit", this, tensors);
  }

  readonly #watch = (used: object): void => {
    if (this.#modules.has(used as Module)) return;
    for (const module of (used as Module).modules()) {
      if (this.#modules.has(module)) continue;
      const seen = { training: false, fields: fieldsOf(module) };
      // Asking for the mode comes back here.
      this.#modules.set(module, seen);
      seen.training = module.training;
    }
  };
}

/** Call it, or its `forward`, as the original. */
export type Compiled<Inputs extends unknown[], Output> = ((...inputs: Inputs) => Output) &
  Disposable & { forward(...inputs: Inputs): Output; dispose(): void };

/**
 * Gives a function or a module the speed of a loaded program, for inference. The first call with each set of shapes,
 * dtypes and other arguments runs it and records its operators. It is recorded again once a tensor that it captured,
 * or a module's mode or field, has changed.
 */
export function compile<Inputs extends unknown[], Output>(
  target: ((...inputs: Inputs) => Output) | { forward(...inputs: Inputs): Output },
): Compiled<Inputs, Output> {
  if (typeof target !== "function" && !(target instanceof Module))
    throw new TypeError(`compile takes a function or a Module, but got ${describeValue(target)}`);
  const original = (inputs: Inputs): Output =>
    typeof target === "function" ? target(...inputs) : target.forward(...inputs);
  /** The most recently used first. */
  const traces: Trace[] = [];
  let isDisposed = false;

  function find(tokens: unknown[], tensors: Tensor[]): Trace | undefined {
    for (let i = 0; i < traces.length; i++) {
      const trace = traces[i] as Trace;
      const fit = areSame(trace.tokens, tokens) ? trace.fit(tensors) : undefined;
      if (fit === STALE) dispose(traces.splice(i--, 1));
      if (fit !== FITS) continue;
      if (i > 0) traces.unshift(...traces.splice(i, 1));
      return trace;
    }
    return undefined;
  }

  function forward(...inputs: Inputs): Output {
    if (isDisposed) throw new DisposedError("this compiled function has been disposed");
    // Inside another trace, it becomes part of that one.
    if (tracing.useModule) return scope(() => original(inputs) as Synchronous<Output>);
    const [tensors, tokens]: [Tensor[], unknown[]] = [[], []];
    flatten(inputs, tensors, tokens);
    const known = find(tokens, tensors);
    if (known) return callNative("Trace.run", known, tensors) as Output;

    dispose(traces.splice(MOST_TRACES - 1));
    const trace = keep(new Trace(ADOPT, holdNative("Trace.create")));
    trace.tokens = tokens;
    try {
      const output = trace.record(
        (standIns) => original(mapTensors(inputs, (input) => standIns[tensors.indexOf(input)]) as Inputs),
        tensors,
      );
      traces.unshift(trace);
      return output as Output;
    } catch (error) {
      trace.dispose();
      throw error;
    }
  }

  function free(): void {
    isDisposed = true;
    dispose(traces.splice(0));
  }

  return Object.assign(forward, { forward, dispose: free, [Symbol.dispose]: free });
}
