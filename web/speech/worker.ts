import * as torch from "torch-wasm";
import { type CallContext, expose } from "torch-wasm/worker";
import { decodeAsTheyCome, idOf, loadTokenizer } from "../shared/tokenizer.ts";

/** Whisper hears 30 seconds at a time, so a longer recording is cut into windows. */
const WINDOW_SAMPLES = 30 * 16000;
const MOST_TOKENS = 224;
const START = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"];

async function loadModel(context: CallContext) {
  const tokenizer = await loadTokenizer("speech");
  const encoder = await torch.export.load("../models/speech/encoder.pt2", context);
  const decoder = await torch.export.load("../models/speech/decoder.pt2", context);
  return { tokenizer, encoder, decoder };
}

let model: Awaited<ReturnType<typeof loadModel>> | undefined;

export const methods = expose({
  async load(_: undefined, context) {
    model ??= await loadModel(context);
  },
  async *transcribe(samples: Float32Array, { signal }) {
    if (!model) throw new Error("the model has not been loaded");
    const { tokenizer, encoder, decoder } = model;
    const prompt = START.map((token) => idOf(tokenizer, token));
    const options = { stopTokens: [idOf(tokenizer, "<|endoftext|>")], maxNewTokens: MOST_TOKENS, signal };
    let transcript = "";
    for (let first = 0; first < samples.length; first += WINDOW_SAMPLES) {
      const padded = new Float32Array(WINDOW_SAMPLES);
      padded.set(samples.subarray(first, first + WINDOW_SAMPLES));
      using audio = torch.scope(() => encoder.forward({ samples: torch.tensor(padded) }));
      const earlier = transcript;
      for await (const { text } of decodeAsTheyCome(
        tokenizer,
        decoder.generate(prompt, { ...options, inputs: { audio } }),
      ))
        yield (transcript = earlier + text);
    }
  },
});
