import { readFileSync } from "node:fs";
import { Worker } from "node:worker_threads";
import * as torch from "torch-wasm";
import * as worker from "torch-wasm/worker";
import { casesOf } from "../support/cases.js";

const DIGITS = "web/models/digits.pt2";
/** The worker picks its own binary, and only the same one gives the same bits. */
const ONE_THREAD = { threads: 1, simd: torch.runtime().simd };
const image = () => ({ data: Float32Array.from({ length: 64 }, (_, i) => (i % 7) / 7), shape: [1, 1, 8, 8] });

/** What the worker gives in place of a value with tensors. */
function asRecords(value) {
  if (value instanceof torch.Tensor)
    return { data: [...value.toTypedArray()], shape: value.shape, dtype: value.dtype.name };
  if (ArrayBuffer.isView(value)) return [...value];
  if (typeof value !== "object" || value === null) return value;
  return Array.isArray(value)
    ? [...value].map(asRecords)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asRecords(item)]));
}

function toInputs(value) {
  if (value instanceof torch.Tensor) return { ...asRecords(value), data: value.toTypedArray() };
  if (typeof value !== "object" || value === null) return value;
  return Array.isArray(value)
    ? value.map(toInputs)
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toInputs(item)]));
}

describe("a program in the worker", () => {
  test.each([
    ["digits", () => DIGITS],
    ["nested values", () => casesOf("program_cases").path("nested.pt2")],
  ])("gives what it gives here: %s", async (_, path) => {
    using remote = await worker.load(path(), ONE_THREAD);
    using local = await torch.export.load(path());
    const inputs = await torch.export.exampleInputs(path());
    const expected = torch.scope(() => asRecords([local.forward(...inputs), local.stateDict()]));
    expect(asRecords([await remote.forward(...toInputs(inputs)), await remote.stateDict()])).toEqual(expected);
    torch.dispose(inputs);
  });

  test("may be TorchScript, with its methods and its state", async () => {
    using remote = await worker.load(casesOf("script_cases").path("streaming.pt"), ONE_THREAD);
    await remote.eval();
    expect((await remote.forward({ data: new Float32Array(3), shape: [1, 1, 3] })).shape).toEqual([1, 1]);
    expect((await remote.runMethod("report"))[0]).toBe(1);
  });

  test("loads from every kind of source, and reports progress", async () => {
    const bytes = readFileSync(DIGITS);
    for (const source of [bytes, new Blob([bytes]), new Response(bytes), new URL(`../../${DIGITS}`, import.meta.url)]) {
      const reports = [];
      using model = await worker.load(source, { ...ONE_THREAD, onProgress: (report) => reports.push(report) });
      expect((await model.forward(image())).shape).toEqual([1, 10]);
      expect(reports.at(-1).loaded).toBe(reports.at(-1).total);
    }
  });

  test("takes buffers only when it is told to", async () => {
    using model = await worker.load(DIGITS, ONE_THREAD);
    const input = image();
    const copied = await model.forward(input);
    expect(input.data.length).toBe(64);
    expect(await model.run([input], { transfer: true })).toEqual(copied);
    expect(input.data.length).toBe(0);
  });

  test("rejects bad input with its cause, and carries on", async () => {
    using model = await worker.load(DIGITS, ONE_THREAD);
    using tensor = torch.zeros([1, 1, 8, 8]);
    await expect(model.forward({ ...image(), shape: [1, 1, 4, 16] })).rejects.toThrow("input");
    await expect(model.forward({ ...image(), dtype: "float" })).rejects.toThrow("a dtype's name");
    await expect(model.forward(tensor)).rejects.toThrow("a tensor cannot go to a worker");
    expect((await model.forward(image())).dtype).toBe("float32");
  });

  test("rejects a bad file, an aborted load, and calls after it is disposed", async () => {
    await expect(worker.load(new Uint8Array(), ONE_THREAD)).rejects.toThrow(worker.FormatError);
    const control = new AbortController();
    const aborted = worker.load(DIGITS, { ...ONE_THREAD, signal: control.signal, onProgress: () => control.abort() });
    await expect(aborted).rejects.toMatchObject({ name: "AbortError" });
    const model = await worker.load(DIGITS, ONE_THREAD);
    const pending = model.forward(image());
    model.dispose();
    await expect(pending).rejects.toThrow(worker.DisposedError);
    await expect(model.forward(image())).rejects.toThrow(worker.DisposedError);
  });
});

test("the worker reads and describes a checkpoint", async () => {
  using weight = torch.tensor([0, 1, 2, 3, 4, 5], { shape: [2, 3], dtype: torch.bfloat16 });
  const bytes = await torch.save({ weight, tied: weight, steps: [1, 2] });
  const checkpoint = await worker.loadCheckpoint(bytes);
  expect(asRecords(checkpoint)).toEqual(asRecords({ weight, tied: weight, steps: [1, 2] }));
  expect(checkpoint.tied).toBe(checkpoint.weight);
  expect((await worker.inspect(bytes)).tensors[0]).toEqual({ name: "weight", dtype: "bfloat16", shape: [2, 3] });
});

describe("a worker of one's own", () => {
  const start = () => worker.connect(new Worker("./tests/support/worker-methods.js", { execArgv: [] }));

  test("streams values as they are asked for, and ends the generator when the loop is left", async () => {
    using remote = start();
    for await (const value of remote.stream("count", 100)) if (value === 2) break;
    expect(await remote.call("log")).toEqual(["made 0", "made 1", "made 2", "ended"]);
  });

  test("passes on a stream's error after its values", async () => {
    using remote = start();
    const stream = remote.stream("count", 1);
    expect(await stream.next()).toEqual({ done: false, value: 0 });
    await expect(stream.next()).rejects.toThrow(new RangeError("too few"));
  });

  test("skips a call that was cancelled while it waited", async () => {
    using remote = start();
    const control = new AbortController();
    const calls = [
      remote.call("spin", 200),
      remote.call("note", "first"),
      remote.call("note", "second", { signal: control.signal }),
    ];
    control.abort();
    expect((await Promise.allSettled(calls)).map(({ status }) => status)).toEqual([
      "fulfilled",
      "fulfilled",
      "rejected",
    ]);
    expect(await remote.call("log")).toEqual(["first"]);
  });

  test("aborts the signal of a call that has begun", async () => {
    using remote = start();
    const control = new AbortController();
    const waiting = remote.call("wait", undefined, { signal: control.signal, onProgress: () => control.abort() });
    await expect(waiting).rejects.toMatchObject({ name: "AbortError" });
    expect(await remote.call("log")).toEqual(["aborted"]);
    await expect(remote.call("toString")).rejects.toThrow("no method 'toString'");
  });

  test.each([
    ["crash", "the worker has stopped: out of order"],
    ["exit", "the worker has stopped"],
  ])("rejects what is pending, and what comes later, on a %s", async (method, message) => {
    using remote = start();
    const calls = [remote.call("wait"), remote.call(method)];
    await Promise.all(calls.map((call) => expect(call).rejects.toThrow(message)));
    await expect(remote.call("log")).rejects.toThrow(message);
  });
});
