import { type GenerateOptions, generateTokens } from "./generate.ts";
import { callNative } from "./runtime/calls.ts";
import { Handle, internals, type Owner } from "./runtime/handle.ts";
import { dispose } from "./runtime/scope.ts";
import type { Tensor } from "./tensor.ts";

function readParameters(program: Handle, areLive: boolean): [string, Tensor][] {
  return callNative("Program.parameters", program, areLive) as [string, Tensor][];
}

/** A model that has been loaded from a file. `Output` says what you expect it to return, and is not checked. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
export class Program<Output = Tensor> extends Handle {
  /**
   * Runs it. Inputs are nested as they were at export, and keyword inputs go in one last object. A tuple comes back
   * as a frozen array, and a dict or a Hugging Face output as an object.
   */
  forward(...inputs: unknown[]): Output {
    return callNative("Program.run", this, inputs) as Output;
  }

  /** Yields the tokens that follow a prompt, for a decoder that was exported with a static key-value cache. */
  generate(prompt: ArrayLike<number | bigint>, options: GenerateOptions = {}): AsyncGenerator<number, void, undefined> {
    return generateTokens(this, prompt, options);
  }

  /** Puts the buffers that it writes to, such as a key-value cache, back as they were loaded. */
  reset(): void {
    callNative("Program.reset", this);
  }

  /** Its parameters, with tied ones once: copies, or if it is trainable its own handles, which need no disposal. */
  parameters(): Tensor[] {
    return this.namedParameters().map(([, parameter]) => parameter);
  }

  /** The same, each after its name. */
  namedParameters(): [string, Tensor][] {
    return readParameters(this, false);
  }

  /** Copies of its parameters and persistent buffers, under PyTorch's keys. */
  stateDict(): Record<string, Tensor> {
    return callNative("Program.stateDict", this) as Record<string, Tensor>;
  }
}

/** A program that was loaded with `trainable`. */
export class TrainableProgram<Output = Tensor> extends Program<Output> {
  /** Owns the parameters' handles, so that no scope does. */
  readonly #owner: Owner = [];
  #parameters: [string, Tensor][] | undefined;

  override namedParameters(): [string, Tensor][] {
    const known = this.#parameters;
    if (known && !this.disposed && known.every(([, parameter]) => !parameter.disposed))
      return known.map((entry) => [...entry]);
    // One that the user has disposed gets a new handle.
    this.#parameters = readParameters(this, true).map(([name, fresh], i) => {
      const old = known?.[i]?.[1];
      if (old && !old.disposed) fresh.dispose();
      else internals.moveTo(fresh, this.#owner);
      return [name, fresh.disposed && old ? old : fresh];
    });
    if (!known) this.onDispose(dispose.bind(undefined, this.#owner));
    return this.namedParameters();
  }
}
