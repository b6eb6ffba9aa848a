import * as torch from "torch-wasm";
import * as worker from "torch-wasm/worker";
import { casesOf } from "../support/cases.js";
import { collect } from "../support/decoding.js";
import { PROGRAM_TOLERANCE } from "../support/programs.js";
import { decode } from "../support/values.js";

const cases = casesOf("generation_cases");
const load = (name, options) => torch.export.load(cases.path(`${name}.pt2`), options);
const { prompt, greedy, logits, probabilities } = cases.json("decoder-llama");

test.each([
  ["decoder-llama", "decoder-llama"],
  ["decoder-gpt2", "decoder-gpt2"],
  ["decoder-gpt2-int4", "decoder-gpt2-int4"],
  ["transformers", "decoder-llama"],
])("%s gives PyTorch's greedy tokens until its cache is full, and then says so", async (file, name) => {
  const expected = cases.json(name).greedy;
  for (const optimize of [true, false]) {
    using decoder = await load(file, { optimize });
    expect(await collect(decoder.generate(prompt, { maxNewTokens: expected.length }))).toEqual(expected);
    await expect(collect(decoder.generate(prompt))).rejects.toThrow(/33 tokens do not fit .* holds 32/);
  }
});

test("a step copies no cache", async () => {
  using decoder = await load("decoder-llama");
  const cacheSized = [];
  const note = (operator, args) => {
    const result = operator(...args);
    if (result instanceof torch.Tensor && result.numel() >= 2 * 32 * 8) cacheSized.push(operator.name);
    return result;
  };
  torch.scope(() => {
    const inputs = { input_ids: torch.tensor([[1n]]), cache_position: torch.tensor([0n]) };
    torch.dispatchMode(note, () => decoder.forward(inputs));
  });
  expect(cacheSized).toEqual(Array(4).fill(expect.stringContaining("index_copy_")));
});

test("reset puts buffers back as they were loaded", async () => {
  using counter = await load("counter");
  using decoder = await load("decoder-llama");
  torch.scope(() => {
    for (let round = 0; round < 2; round++) {
      for (const { inputs, output } of cases.json("counter").calls)
        expect(counter.forward(...decode(inputs))).toMatchPyTorch(output);
      counter.reset();
    }
    const read = (ids, first) =>
      decoder.forward({
        input_ids: torch.tensor([ids.map(BigInt)]),
        cache_position: torch.arange(first, first + ids.length),
      });
    const withEmptyCache = read([1], 3).tolist();
    expect(read(prompt, 0)).toMatchPyTorch(logits, PROGRAM_TOLERANCE);
    expect(read([1], 3).tolist()).not.toEqual(withEmptyCache);
    decoder.reset();
    expect(read([1], 3).tolist()).toEqual(withEmptyCache);
  });
});

test("a worker generates, quantizes and aborts too", async () => {
  using decoder = await worker.load(cases.path("decoder-llama.pt2"), { threads: 1 });
  const stopTokens = new Set([greedy[4]]);
  expect(await collect(decoder.generate(prompt, { stopTokens }))).toEqual(greedy.slice(0, greedy.indexOf(greedy[4])));
  await expect(collect(decoder.generate(prompt))).rejects.toThrow(/do not fit/);
  const controller = new AbortController();
  const tokens = decoder.generate(prompt, { signal: controller.signal });
  await tokens.next();
  controller.abort(new Error("enough"));
  await expect(tokens.next()).rejects.toThrow("enough");

  using here = await load("decoder-llama", { quantize: "int4" });
  using there = await worker.load(cases.path("decoder-llama.pt2"), { threads: 1, quantize: "int4" });
  const options = { maxNewTokens: 8 };
  expect(await collect(there.generate(prompt, options))).toEqual(await collect(here.generate(prompt, options)));
});

describe("generate", () => {
  let decoder;
  beforeAll(async () => void (decoder = await load("decoder-llama")));
  afterAll(() => decoder.dispose());
  const run = (options, tokens = prompt) => collect(decoder.generate(tokens, { maxNewTokens: 8, ...options }));

  test("ends before a stop token, or at the limit", async () => {
    expect(await run({ stopTokens: [greedy[4]] })).toEqual(greedy.slice(0, greedy.indexOf(greedy[4])));
    expect(await run({ maxNewTokens: 0 })).toEqual([]);
    expect(await run({}, BigInt64Array.from(prompt, BigInt))).toEqual(greedy.slice(0, 8));
  });

  test.each([{ topK: 1 }, { topP: 1e-6 }, { temperature: 1e-60 }])("%j is greedy", async (options) => {
    expect(await run(options)).toEqual(greedy.slice(0, 8));
  });

  const ranked = [...probabilities.entries()].sort(([, a], [, b]) => b - a);
  const massOf = (entries) => entries.reduce((sum, [, probability]) => sum + probability, 0);
  test.each([
    [{}, ranked.length],
    [{ topK: 3 }, 3],
    [{ topP: massOf(ranked.slice(0, 4)) + 1e-3 }, 5],
    [{ topK: 4, topP: massOf(ranked.slice(0, 2)) / massOf(ranked.slice(0, 4)) - 1e-3 }, 2],
  ])("%j draws from PyTorch's distribution over %d tokens", async (options, count) => {
    const DRAWS = 600;
    torch.manualSeed(1);
    const drawn = [];
    while (drawn.length < DRAWS) drawn.push(...(await run({ temperature: 2, maxNewTokens: 1, ...options })));
    const kept = ranked.slice(0, count);
    expect(drawn.filter((token) => !kept.some(([each]) => each === token))).toEqual([]);
    for (const [token, probability] of kept.slice(0, 5)) {
      const expected = (DRAWS * probability) / massOf(kept);
      expect(Math.abs(drawn.filter((each) => each === token).length - expected)).toBeLessThan(4 * Math.sqrt(expected));
    }
  });

  test("a seed repeats a sample", async () => {
    const sample = (seed) => (torch.manualSeed(seed), run({ temperature: 3 }));
    expect(await sample(1)).toEqual(await sample(1));
    expect(await sample(1)).not.toEqual(await sample(2));
  });

  test("an abort rejects the next token", async () => {
    const controller = new AbortController();
    const tokens = decoder.generate(prompt, { signal: controller.signal });
    expect((await tokens.next()).value).toBe(greedy[0]);
    controller.abort(new Error("enough"));
    await expect(tokens.next()).rejects.toThrow("enough");
  });

  test("a later run takes over from one that was left unfinished", async () => {
    const earlier = decoder.generate([1, 2]);
    await earlier.next();
    expect(await run()).toEqual(greedy.slice(0, 8));
    await expect(earlier.next()).rejects.toThrow(/taken over/);
  });

  test("names what is wrong", async () => {
    for (const options of [{ temperature: -1 }, { topK: 0 }, { topK: 1.5 }, { topP: 0 }, { maxNewTokens: NaN }])
      await expect(run(options)).rejects.toThrow(`expected '${Object.keys(options)[0]}'`);
    for (const tokens of [[], "text", [0.5], null]) await expect(run({}, tokens)).rejects.toThrow(/the prompt/);
    await expect(run({}, [99])).rejects.toThrow(/out of range/);
    await expect(run({}, Array(40).fill(1))).rejects.toThrow(/40 tokens do not fit/);
    using counter = await load("counter");
    await expect(counter.generate([1]).next()).rejects.toThrow(/no static key-value cache/);
  });
});
