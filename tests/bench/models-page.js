// What the benchmarks of whole models run inside a page or a Node process. `urls` are a model's files, by extension.
import { RUNTIMES } from "./runtimes.js";
import { takeTurns } from "./timing.js";

/** The tensors that tests/oracle/values.py has encoded, which are contiguous here, read with no runtime. */
function plainTensors(value, name) {
  if (!value.tensor)
    return (value.dict ?? [...(value.tuple ?? value).entries()]).flatMap(([key, item]) => plainTensors(item, key));
  const text = atob(value.data);
  const { buffer } = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return [
    {
      name,
      data: new (value.tensor === "int64" ? BigInt64Array : Float32Array)(buffer),
      shape: value.shape,
      dtype: value.tensor,
    },
  ];
}

async function readCall(urls) {
  const [{ inputs, output }] = (await (await fetch(urls.json)).json()).calls;
  return { inputs: plainTensors(inputs), takesKeywords: "dict" in inputs[0], expected: plainTensors(output) };
}

/** The largest error, as a share of the largest value. A converter may reorder outputs, so they are paired by size. */
function errorOf(outputs, expected) {
  const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const errors = expected.map(({ data }) => {
    const output = outputs.find(({ length }) => length === data.length);
    return largest(data.map((value, i) => value - output[i])) / largest(data);
  });
  return Math.max(...errors);
}

export async function compare(urls, formats, options) {
  const call = await readCall(urls);
  const sides = [];
  for (const format of formats) sides.push(await RUNTIMES[format].load(urls[format], call, options));
  const samples = await takeTurns(sides, options);
  const errors = [];
  for (const run of sides) errors.push(errorOf(await run(), call.expected));
  return { samples, errors, runtime: (await import("torch-wasm")).runtime() };
}

/** From the import to the first result, in a fresh page. */
export async function start(urls, format, options) {
  const call = await readCall(urls);
  // The browser is still busy opening this page and closing the last.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const began = performance.now();
  const run = await RUNTIMES[format].load(urls[format], call, options);
  const loaded = performance.now();
  const outputs = await run();
  return { load: loaded - began, total: performance.now() - began, error: errorOf(outputs, call.expected) };
}

export async function measureMemory(urls, options) {
  const torch = await import("torch-wasm");
  const run = await RUNTIMES.pt2.load(urls.pt2, await readCall(urls), options);
  const held = torch.memory.stats().tensorBytes;
  torch.memory.resetPeak();
  for (let i = 0; i < 3; i++) run();
  const { peakTensorBytes, heapBytes } = torch.memory.stats();
  const { weights } = await torch.export.inspect(urls.pt2);
  const unique = weights.filter(({ isTied }) => !isTied);
  const weightBytes = unique.reduce((sum, { shape, dtype }) => sum + shape.reduce((a, b) => a * b, dtype.itemsize), 0);
  return { weightBytes, activationBytes: peakTensorBytes - held, heapBytes };
}
