// Token-by-token decoding with a program that keeps a static key-value cache.
import { tensor } from "./creation.ts";
import { int64 } from "./dtype.ts";
import type { Program } from "./program.ts";
import { callNative } from "./runtime/calls.ts";
import { TorchError } from "./runtime/errors.ts";
import { scope } from "./runtime/scope.ts";
import { sharingTheThread } from "./runtime/turns.ts";
import { checkOption, isCount, sampler, type SamplingOptions } from "./sampling.ts";
import { Tensor } from "./tensor.ts";

export interface GenerateOptions extends SamplingOptions {
  /** Without it, only a stop token ends the text. */
  maxNewTokens?: number | undefined;
  /** Any of these ends the text, and is not yielded. */
  stopTokens?: Iterable<number> | undefined;
  /** More inputs for every call of the decoder, such as an encoder's output. */
  inputs?: Readonly<Record<string, unknown>> | undefined;
  signal?: AbortSignal | undefined;
}

interface Decoder {
  readonly cacheLength: number | null;
  /** In one call. */
  readonly mostTokens: number;
  readonly takesKeywords: boolean;
}

/** A long prompt is read in pieces, which bounds both the memory for activations and the wait for an abort. */
const PIECE_TOKENS = 256;

/** The run that owns each program's cache. A new run takes over, so that an abandoned iterator blocks nothing. */
const latestRuns = new WeakMap<Program<unknown>, symbol>();

function lastLogits(output: unknown): Tensor {
  const logits = output instanceof Tensor ? output : (Object.values(output ?? {})[0] as unknown);
  if (!(logits instanceof Tensor)) throw new TypeError("expected the decoder to give logits as its first output");
  return logits.reshape([-1, logits.size(-1)]).select(0, -1);
}

export async function* generateTokens(
  program: Program<unknown>,
  prompt: ArrayLike<number | bigint>,
  options: GenerateOptions,
): AsyncGenerator<number, void, undefined> {
  const { maxNewTokens = Infinity, inputs = {}, signal } = options;
  checkOption("maxNewTokens", maxNewTokens, isCount(maxNewTokens, 0), "a whole number of at least 0");
  const choose = sampler(options);
  const stopTokens = new Set(Array.from(options.stopTokens ?? [], Number));
  const isToken = (token: unknown): boolean => typeof token === "bigint" || Number.isInteger(token);
  if (!((Object(prompt) as typeof prompt).length > 0) || !Array.from(prompt).every(isToken)) {
    throw new TypeError("expected the prompt to be an array of at least one token id");
  }
  const { cacheLength, mostTokens, takesKeywords } = callNative("Program.describeDecoder", program) as Decoder;
  if (cacheLength === null) {
    throw new TorchError("the program has no static key-value cache: docs/generation.md shows how to export one");
  }

  function read(tokens: readonly number[], position: number): Tensor {
    const positions = tokens.map((_, i) => position + i);
    const named = {
      input_ids: tensor([tokens], { dtype: int64 }),
      cache_position: tensor(positions, { dtype: int64 }),
      ...inputs,
    };
    return lastLogits(takesKeywords ? program.forward(named) : program.forward(...Object.values(named)));
  }

  const run = Symbol();
  const takeTurn = sharingTheThread(signal);
  const unread = Array.from(prompt, Number);
  signal?.throwIfAborted();
  latestRuns.set(program, run);
  program.reset();
  for (let position = 0, count = 0; count < maxNewTokens;) {
    await takeTurn();
    if (latestRuns.get(program) !== run) throw new TorchError("a later call of generate has taken over the cache");
    if (position + unread.length > cacheLength) {
      throw new RangeError(
        `${String(position + unread.length)} tokens do not fit the key-value cache, which holds ` +
          `${String(cacheLength)}: ask for fewer, or export the model with a longer cache`,
      );
    }
    const piece = unread.splice(0, Math.min(mostTokens, PIECE_TOKENS));
    const token = scope(() => {
      const logits = read(piece, position);
      return unread.length === 0 ? choose(logits) : undefined;
    });
    position += piece.length;
    if (token === undefined) continue;
    if (stopTokens.has(token)) return;
    yield token;
    unread.push(token);
    count++;
  }
}
