// It runs in Node and in a page.
import * as torch from "torch-wasm";

export async function collect(tokens) {
  const all = [];
  for await (const token of tokens) all.push(token);
  return all;
}

/** Feeds a decoder each text token by token, from an empty cache. */
export function perplexity(decoder, texts) {
  const losses = texts.flatMap((text) =>
    text.slice(1).map((next, position) =>
      torch.scope(() => {
        const inputs = {
          input_ids: torch.tensor([[BigInt(text[position])]]),
          cache_position: torch.tensor([BigInt(position)]),
        };
        return -decoder.forward(inputs).flatten().logSoftmax(0).select(0, next).item();
      }),
    ),
  );
  return Math.exp(losses.reduce((sum, loss) => sum + loss) / losses.length);
}
