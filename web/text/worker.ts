import type { Tokenizer } from "@huggingface/tokenizers";
import * as torch from "torch-wasm";
import { expose } from "torch-wasm/worker";
import { decodeAsTheyCome, idOf, loadTokenizer } from "../shared/tokenizer.ts";

const MOST_TOKENS = 400;

let tokenizer: Tokenizer;
let decoder: torch.Program | undefined;

const turn = (role: string, text: string): string => `<|im_start|>${role}\n${text}<|im_end|>\n`;

export const methods = expose({
  async load(_: undefined, context) {
    if (!decoder) tokenizer = await loadTokenizer("text");
    decoder ??= await torch.export.load("../models/text/decoder.pt2", context);
    return torch.runtime();
  },
  answer({ prompt, temperature }: { prompt: string; temperature: number }, { signal }) {
    if (!decoder) throw new Error("the model has not been loaded");
    const chat = `${turn("system", "You are a helpful assistant.")}${turn("user", prompt)}<|im_start|>assistant\n`;
    const options = { temperature, topK: 50, topP: 0.9, maxNewTokens: MOST_TOKENS, signal };
    const stopTokens = [idOf(tokenizer, "<|im_end|>")];
    return decodeAsTheyCome(tokenizer, decoder.generate(tokenizer.encode(chat).ids, { ...options, stopTokens }));
  },
});
