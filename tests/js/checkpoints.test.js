// Reading files that are sound, from every kind of source.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import * as fc from "fast-check";
import * as torch from "torch-wasm";
import { serve } from "../support/browser.js";
import { loadCanonical, parseCanonical } from "../support/canonical.js";
import { casesOf } from "../support/cases.js";
import { rezip } from "../support/zip.js";

const checkpoints = casesOf("checkpoint_cases");
const safetensors = casesOf("safetensors_cases");
const expected = (cases, name) => parseCanonical(readFileSync(cases.path(`${name}.json`), "utf8"));
let server;

beforeAll(async () => {
  server = await serve({ checkpoints: checkpoints.folder, safetensors: safetensors.folder });
});

afterAll(() => server.close());

async function withServer(respond, use) {
  const own = createServer(respond);
  await new Promise((resolve) => own.listen(0, "127.0.0.1", resolve));
  try {
    await use(`http://127.0.0.1:${own.address().port}/model.pt`);
  } finally {
    own.closeAllConnections();
    own.close();
  }
}

/** A checkpoint of 32 tensors of 1 MiB. */
function saveLarge() {
  let saving;
  torch.scope(() => void (saving = torch.save(Array.from({ length: 32 }, (_, i) => torch.full([2 ** 18], i + 0.5)))));
  return saving;
}

describe.each(["torch-2.5", "torch-2.13", "oracle"])("checkpoints from the %s environment", (environmentName) => {
  const cases = casesOf("checkpoint_cases", { environmentName });

  test.each(cases.names)("%s gives what PyTorch reads", async (name) => {
    expect(await loadCanonical(cases.path(`${name}.pt`))).toEqual(expected(cases, name));
  });
});

test.each(safetensors.names)("the safetensors case %s gives what Python reads", async (name) => {
  expect(await loadCanonical(safetensors.path(`${name}.model`))).toEqual(expected(safetensors, name));
});

describe.each([
  ["checkpoints", checkpoints, "views_2", "pt"],
  ["checkpoints", checkpoints, "legacy_long_pickle", "pt"],
  ["checkpoints", checkpoints, "deflated", "pt"],
  ["safetensors", safetensors, "plain", "model"],
  ["safetensors", safetensors, "sharded", "model"],
])("%s from each source", (folder, cases, name, extension) => {
  const path = cases.path(`${name}.${extension}`);
  const url = () => `${server.origin}/${folder}/${basename(path)}?download=true`;
  const findShard = (shard) => new Blob([readFileSync(cases.path(shard))]);

  test.each(
    [
      ["a file URL", () => pathToFileURL(path)],
      ["an HTTP URL", url],
      ["a Response", () => fetch(url())],
      ["a Response of unknown length", () => new Response(new Blob([readFileSync(path)]).stream()), findShard],
      ["a Blob", () => new Blob([readFileSync(path)]), findShard],
      ["bytes at an odd offset", () => Buffer.concat([Buffer.of(0), readFileSync(path)]).subarray(1), findShard],
    ].map(([title, makeSource, finder]) => ({ title, makeSource, finder })),
  )(`${name} loads from $title, and reports its progress`, async ({ makeSource, finder }) => {
    const reports = [];
    const options = { findShard: finder, onProgress: (progress) => reports.push(progress) };
    expect(await loadCanonical(await makeSource(), options)).toEqual(expected(cases, name));
    const loaded = reports.map((report) => report.loaded);
    expect(loaded).toEqual(loaded.toSorted((a, b) => a - b));
    expect(reports.at(-1).total).toBe(loaded.at(-1));
  });

  test(`${name} can be aborted at each report, and then leaks nothing`, async () => {
    for (const source of [path, url()]) {
      for (let survived = 0, isAborted = true; isAborted; survived++) {
        const controller = new AbortController();
        let count = 0;
        const onProgress = () => count++ === survived && controller.abort("enough");
        const outcome = await loadCanonical(source, { signal: controller.signal, onProgress }).catch((error) => error);
        isAborted = controller.signal.aborted;
        expect(outcome).toEqual(isAborted ? "enough" : expected(cases, name));
      }
    }
  });
});

test("checksums agree with another zip writer's at any length", async () => {
  const lengths = fc.oneof(fc.integer({ min: 9500, max: 9700 }), fc.nat(1_200_000));
  await fc.assert(
    fc.property(lengths, async (length) => {
      const bytes = new Uint8Array(length).map((_, i) => Math.imul(i, 0x9e3779b1) >>> 24);
      using tensor = torch.tensor(bytes);
      using loaded = await torch.load(await rezip(await torch.save(tensor)));
      expect(Buffer.compare(loaded.toTypedArray(), bytes)).toBe(0);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("tensors that shared a storage see each other's writes", async () => {
  const views = await torch.load(checkpoints.path("views_2.pt"));
  views.whole.add_(100);
  expect([views.scalar.item(), views.offset.tolist()[0], views.again === views.whole]).toEqual([107, 105, true]);
  torch.dispose(views);
});

test("each dtype converts to float32", async () => {
  const tensors = await torch.load(checkpoints.path("dtypes_2.pt"));
  for (const tensor of Object.values(tensors))
    expect(torch.scope(() => tensor.to(torch.float32).tolist()[0][1])).toBe(1);
  torch.dispose(tensors);
});

test("a whole module is inert data, and its tensors can be reached", async () => {
  const objects = await torch.load(checkpoints.path("objects_2.pt"));
  const layer = objects[0].state._modules["4"];
  expect([layer.className, layer.state._parameters.weight.shape]).toEqual(["torch.nn.modules.linear.Linear", [2, 12]]);
  torch.dispose(objects);
});

test("a download is not held beside its tensors", async () => {
  const bytes = await saveLarge();
  torch.memory.resetPeak();
  const tensors = await torch.load(new Response(bytes));
  expect(tensors.map((tensor) => tensor.toTypedArray().at(-1))).toEqual(tensors.map((_, i) => i + 0.5));
  expect(torch.memory.stats().peakTensorBytes).toBeLessThan(1.1 * bytes.length);
  torch.dispose(tensors);
});

test("a timer can abort a load from memory", async () => {
  const bytes = await saveLarge();
  const onProgress = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
  await expect(torch.load(bytes, { onProgress, signal: AbortSignal.timeout(30) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});

test("a download that stalls can be aborted, and one that breaks says so", async () => {
  let respond;
  const begin = (request, response) => (respond = response.writeHead(200, { "Content-Length": 1000 })).write("PK");
  await withServer(begin, async (url) => {
    await expect(torch.load(url, { signal: AbortSignal.timeout(100) })).rejects.toMatchObject({ name: "TimeoutError" });
    await expect(torch.load(url, { onProgress: () => respond.destroy() })).rejects.toThrow("cut short after 2 bytes");
  });
});

describe("inspect", () => {
  test("names tensors, objects and values by their keys", async () => {
    const { format, tensors, values } = await torch.inspect(checkpoints.path("legacy_training.pt"));
    expect(format).toBe("checkpoint");
    expect(tensors).toContainEqual({ name: "optimizer.state.4.exp_avg", dtype: torch.float32, shape: [2, 12] });
    expect(values).toContainEqual({ name: "args.size", value: [4, 4] });
    const { objects } = await torch.inspect(checkpoints.path("objects_2.pt"));
    expect(objects).toContainEqual({ name: "0._modules.2", className: "torch.nn.modules.activation.ReLU" });
    expect((await torch.inspect(safetensors.path("plain.model"))).metadata).toEqual({ note: "a note" });
    expect((await torch.inspect("web/models/digits.pt2")).format).toBe("program");
  });

  test.each(checkpoints.names)("lists %s", async (name) => {
    const { tensors } = await torch.inspect(checkpoints.path(`${name}.pt`));
    const described = JSON.stringify(expected(checkpoints, name)).match(/"tensor":"\w+","shape":\[[\d,]*\]/g) ?? [];
    const listed = tensors.map(({ dtype, shape }) => `"tensor":"${dtype.name}","shape":[${shape}]`);
    expect(new Set(listed)).toEqual(new Set(described));
  });

  test("neither loads nor downloads the weights", async () => {
    const bytes = await saveLarge();
    let sent = 0;
    const sendRange = (request, response) => {
      const [first, last] = request.headers.range.match(/\d+/g).map(Number);
      sent += last + 1 - first;
      response.writeHead(206, { "Content-Range": `bytes ${first}-${last}/${bytes.length}` });
      response.end(bytes.subarray(first, last + 1));
    };
    torch.memory.resetPeak();
    await withServer(sendRange, async (url) => expect((await torch.inspect(url)).tensors).toHaveLength(32));
    expect(Math.max(sent, torch.memory.stats().peakTensorBytes)).toBeLessThan(2 ** 20);
  });
});
