import { Tokenizer } from "@huggingface/tokenizers";

/** The files that transformers' `save_pretrained` has written to a folder of web/models. */
export async function loadTokenizer(demo: string): Promise<Tokenizer> {
  const read = async (name: string): Promise<object> => {
    const response = await fetch(`../models/${demo}/${name}.json`);
    if (response.ok) return (await response.json()) as object;
    throw new Error(`the model is missing: write it with \`npm run demo:export -- ${demo}\``);
  };
  return new Tokenizer(...(await Promise.all([read("tokenizer"), read("tokenizer_config")])));
}

export function idOf(tokenizer: Tokenizer, token: string): number {
  const id = tokenizer.token_to_id(token);
  if (id === undefined) throw new Error(`the tokenizer has no ${token}`);
  return id;
}

export interface Decoded {
  readonly text: string;
  readonly tokens: number;
  /** From the first token on, so that reading the prompt does not count. */
  readonly tokensPerSecond: number | undefined;
}

/** The whole text so far, after each token. A character may span tokens, so they cannot be decoded one by one. */
export async function* decodeAsTheyCome(tokenizer: Tokenizer, stream: AsyncIterable<number>): AsyncGenerator<Decoded> {
  const ids: number[] = [];
  let first: number | undefined;
  for await (const id of stream) {
    first ??= performance.now();
    const tokensPerSecond = ids.length > 0 ? (1000 * ids.length) / (performance.now() - first) : undefined;
    ids.push(id);
    const text = tokenizer.decode(ids, { skip_special_tokens: true }).replace(/\uFFFD+$/, "");
    yield { text, tokens: ids.length, tokensPerSecond };
  }
}
