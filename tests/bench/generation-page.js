// What the benchmark of generation runs inside a page or a Node process. Each side is a function that starts greedy
// decoding from an empty cache, and gives an async iterator of tokens.
import * as torch from "torch-wasm";

const PROMPT_TOKENS = 128;
const STEPS = 16;

async function torchWasm(urls, weights) {
  const before = torch.memory.stats().tensorBytes;
  const decoder = await torch.export.load(urls.pt2, { quantize: weights === "float32" ? undefined : weights });
  return { start: (prompt) => decoder.generate(prompt), bytes: torch.memory.stats().tensorBytes - before };
}

async function onnxRuntime(urls, weights, threads) {
  const ort = await import("onnxruntime-web");
  ort.env.wasm.numThreads = threads;
  const session = await ort.InferenceSession.create(await (await fetch(urls[weights])).bytes());
  const { emptyCache } = await (await fetch(urls.peerJson)).json();
  const [idsName, ...pastNames] = session.inputNames;
  async function* start(prompt) {
    let past = pastNames.map(() => new ort.Tensor("float32", [], emptyCache));
    for (let ids = prompt; ; yield ids[0]) {
      const feeds = Object.fromEntries(pastNames.map((name, i) => [name, past[i]]));
      feeds[idsName] = new ort.Tensor("int64", BigInt64Array.from(ids, BigInt), [1, ids.length]);
      const results = await session.run(feeds);
      const [{ data: logits }, ...present] = session.outputNames.map((name) => results[name]);
      let best = 0;
      for (let i = 1; i < logits.length; i++) if (logits[i] > logits[best]) best = i;
      [ids, past] = [[best], present];
    }
  }
  return { start };
}

async function timeRun(start, prompt) {
  const began = performance.now();
  const run = start(prompt);
  const tokens = [(await run.next()).value];
  const read = performance.now();
  while (tokens.length <= STEPS) tokens.push((await run.next()).value);
  return { prompt: read - began, step: (performance.now() - read) / STEPS, tokens };
}

/** The runs of each side, which take turns. The first of each warms it up, and is left out. */
export async function compare(urls, weights, { threads, turns }) {
  await torch.init({ threads });
  const prompt = (await (await fetch(urls.json)).json()).texts[1].slice(0, PROMPT_TOKENS);
  const sides = [await torchWasm(urls, weights), await onnxRuntime(urls, weights, threads)];
  const runs = sides.map(() => []);
  for (let turn = 0; turn <= turns; turn++) {
    for (const [side, { start }] of sides.entries()) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      runs[side].push(await timeRun(start, prompt));
    }
  }
  return { runs: runs.map((each) => each.slice(1)), bytes: sides[0].bytes, runtime: torch.runtime() };
}

/** Bytes per second of a loop that only reads, and adds up, far more than the caches hold. */
export async function readSpeed({ threads }) {
  await torch.init({ threads });
  const values = torch.ones([2 ** 11, 2 ** 15]);
  const times = Array.from({ length: 20 }, () => {
    const began = performance.now();
    values.sum(1).dispose();
    return performance.now() - began;
  });
  return (4000 * values.numel()) / Math.min(...times);
}
