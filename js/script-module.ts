import { Program } from "./program.ts";
import { callNative } from "./runtime/calls.ts";
import { NotSupportedError } from "./runtime/errors.ts";
import type { ADOPT } from "./runtime/handle.ts";
import type { Tensor } from "./tensor.ts";

/** A TorchScript module. A name may lead through submodules, as "encoder.layers.0.weight" does. */
export class ScriptModule<Output = Tensor> extends Program<Output> {
  /** The `_extra_files` that it was saved with. */
  readonly extraFiles: Readonly<Record<string, Uint8Array>>;

  /** @internal */
  constructor(proof: typeof ADOPT, id: number, extraFiles: Record<string, Uint8Array>) {
    super(proof, id);
    this.extraFiles = extraFiles;
  }

  /** Runs it. Keyword arguments go in one last object. */
  override forward(...inputs: unknown[]): Output {
    return this.runMethod("forward", ...inputs) as Output;
  }

  /** Runs any of its methods, as `forward` does. */
  runMethod(name: string, ...inputs: unknown[]): unknown {
    return callNative("Script.call", this, name, inputs);
  }

  methodNames(): string[] {
    return callNative("Script.methodNames", this) as string[];
  }

  /** A copy of an attribute, a parameter or a buffer. */
  getAttribute(name: string): unknown {
    return callNative("Script.attribute", this, name);
  }

  /** Gives an attribute a copy of a value of its type. */
  setAttribute(name: string, value: unknown): void {
    callNative("Script.setAttribute", this, name, value);
  }

  /** At first, as it was saved. */
  get training(): boolean {
    return callNative("Script.isTraining", this) as boolean;
  }

  /** Sets the `training` flag of every submodule, which dropout and batch norm follow. No gradient is ever recorded. */
  train(mode = true): this {
    callNative("Script.setTraining", this, mode);
    return this;
  }

  eval(): this {
    return this.train(false);
  }

  override reset(): never {
    throw new NotSupportedError(
      "a TorchScript module keeps its own state: call the method that resets it, if it has one",
    );
  }

  override namedParameters(): [string, Tensor][] {
    return Object.entries(callNative("Script.state", this, true) as Record<string, Tensor>);
  }

  override stateDict(): Record<string, Tensor> {
    return callNative("Script.state", this, false) as Record<string, Tensor>;
  }
}
