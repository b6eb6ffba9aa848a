// Chooses the next token from a decoder's logits.
import { float32 } from "./dtype.ts";
import type { Tensor } from "./tensor.ts";

export interface SamplingOptions {
  /** Divides the logits. At 0 the likeliest token is taken. The default is 0, or 1 if `topK` or `topP` is given. */
  temperature?: number | undefined;
  /** Draws only among this many of the likeliest tokens. */
  topK?: number | undefined;
  /** Draws only among the fewest likeliest tokens whose probabilities reach this sum. It applies after `topK`. */
  topP?: number | undefined;
}

export function checkOption(name: string, value: unknown, isValid: boolean, expected: string): void {
  if (typeof value === "number" && isValid) return;
  throw new RangeError(`expected '${name}' to be ${expected}, but got ${String(value)}`);
}

export const isCount = (value: number, least: number): boolean =>
  value >= least && (Number.isInteger(value) || value === Infinity);

/** Checks the options, and gives a function from a vector of logits to a token. Call that inside a scope. */
export function sampler(options: SamplingOptions): (logits: Tensor) => number {
  const { topK = Infinity, topP = 1, temperature = (options.topK ?? options.topP) === undefined ? 0 : 1 } = options;
  checkOption("temperature", temperature, temperature >= 0 && temperature < Infinity, "finite and at least 0");
  checkOption("topK", topK, isCount(topK, 1), "a whole number above 0");
  checkOption("topP", topP, topP > 0 && topP <= 1, "above 0 and at most 1");
  if (temperature === 0) return (logits) => Number(logits.argmax().item());

  // With the largest logit at zero, no temperature is too small.
  const probabilities = (logits: Tensor): Tensor =>
    logits
      .to(float32)
      .sub(logits.max())
      .div(Math.max(temperature, 2 ** -126))
      .softmax(0);
  const draw = (weights: Tensor): number => Number(weights.multinomial(1).item());
  if (topK === Infinity && topP === 1) return (logits) => draw(probabilities(logits));
  return (logits) => {
    const { values, indices } = logits.topk(Math.min(topK, logits.numel()));
    const weights = probabilities(values);
    const kept = topP === 1 ? weights.numel() : Number(weights.cumsum(0).lt(topP).sum().item()) + 1;
    return Number(indices.select(0, draw(weights.slice(0, 0, kept))).item());
  };
}
