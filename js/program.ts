import { type GenerateOptions, generateTokens } from "./generate.ts";
import { callNative } from "./runtime/calls.ts";
import { Handle } from "./runtime/handle.ts";
import type { Tensor } from "./tensor.ts";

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

  /** Copies of its parameters. */
  parameters(): Tensor[] {
    return callNative("Program.parameters", this) as Tensor[];
  }

  /** Copies of its parameters and persistent buffers, under PyTorch's keys. */
  stateDict(): Record<string, Tensor> {
    return callNative("Program.stateDict", this) as Record<string, Tensor>;
  }
}
