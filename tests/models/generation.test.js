import { readFileSync, statSync } from "node:fs";
import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { collect, perplexity } from "../support/decoding.js";

async function loadAndWeigh(path, options) {
  const before = torch.memory.stats().tensorBytes;
  const program = await torch.export.load(path, options);
  return [program, torch.memory.stats().tensorBytes - before];
}

describe.each(["distilbert/distilgpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"])("%s", (name) => {
  const cases = casesOf("decoders", { args: [name, "float32"] });
  const expected = cases.json("decoder");

  test("gives PyTorch's 64 greedy tokens, and its perplexity", async () => {
    using decoder = await torch.export.load(cases.path("decoder.pt2"));
    expect(await collect(decoder.generate(expected.prompt, { maxNewTokens: 64 }))).toEqual(expected.greedy);
    expect(perplexity(decoder, expected.texts) / expected.perplexity).toBeCloseTo(1, 3);
  });

  test.each([
    ["int8", 0.3, 1.02],
    ["int8-dynamic", 0.3, 1.02],
    ["int4", 0.18, 1.7],
  ])("in %s takes at most %d of the memory", async (quantize, share, mostRise) => {
    const [program, bytes] = await loadAndWeigh(cases.path("decoder.pt2"), { quantize });
    using decoder = program;
    const weightShare = (bytes - expected.cacheBytes) / expected.weightBytes;
    const rise = perplexity(decoder, expected.texts) / expected.perplexity;
    process.stderr.write(`${name}, ${quantize}: ${weightShare} of the memory, ${rise} times ${expected.perplexity}\n`);
    expect(weightShare).toBeLessThanOrEqual(share);
    expect(rise).toBeLessThan(mostRise);
  });
});

test("a file in int4 is small, and about as good as quantizing at load", async () => {
  const [float, narrow] = ["float32", "int4"].map((weights) =>
    casesOf("decoders", { args: ["HuggingFaceTB/SmolLM2-135M-Instruct", weights] }),
  );
  const { texts, weightBytes } = float.json("decoder");
  expect(statSync(narrow.path("decoder.pt2")).size).toBeLessThan(0.15 * weightBytes);
  using fromFile = await torch.export.load(narrow.path("decoder.pt2"));
  using atLoad = await torch.export.load(float.path("decoder.pt2"), { quantize: "int4" });
  expect(perplexity(fromFile, texts) / perplexity(atLoad, texts)).toBeCloseTo(1, 1);
});

test.each([undefined, "int8", "int8-dynamic"])(
  "whisper-tiny gives PyTorch's transcript, quantized to %s",
  async (quantize) => {
    const WAV_HEADER_BYTES = 44;
    const cases = casesOf("whisper", { args: ["float32"] });
    const { prompt, stop, tokens } = cases.json("whisper");
    const { buffer } = new Uint8Array(readFileSync(new URL("../../web/models/speech.wav", import.meta.url)));
    const padded = new Float32Array(30 * 16000);
    padded.set(Float32Array.from(new Int16Array(buffer, WAV_HEADER_BYTES), (sample) => sample / 32768));

    using encoder = await torch.export.load(cases.path("encoder.pt2"), { quantize });
    using decoder = await torch.export.load(cases.path("decoder.pt2"), { quantize });
    using audio = torch.scope(() => encoder.forward({ samples: torch.tensor(padded) }));
    expect(await collect(decoder.generate(prompt, { inputs: { audio }, stopTokens: [stop] }))).toEqual(tokens);
  },
);
