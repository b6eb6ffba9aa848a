import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import * as fc from "fast-check";
import * as torch from "torch-wasm";
import { serve } from "../support/browser.js";
import { casesOf } from "../support/cases.js";
import { findProgramDifferences } from "../support/programs.js";
import { rezip } from "../support/zip.js";

const PATH = "web/models/digits.pt2";
const BYTES = new Uint8Array(readFileSync(PATH));
let server;

beforeAll(async () => {
  server = await serve();
});

afterAll(() => server.close());

async function classify(source, options) {
  using program = await torch.export.load(source, options);
  using images = (await torch.export.exampleInputs(PATH))[0];
  return torch.scope(() => program.forward(images).argmax(1).tolist());
}

const rezipped = (edit, options) => rezip(BYTES, edit, options);

function withText(suffix, edit) {
  return rezipped((name, bytes) =>
    name.endsWith(suffix) ? new TextEncoder().encode(edit(new TextDecoder().decode(bytes))) : bytes,
  );
}

test.each([
  ["a path", () => PATH],
  ["a file URL", () => pathToFileURL(PATH)],
  ["an HTTP URL", () => `${server.origin}/${PATH}`],
  ["a Response", () => fetch(`${server.origin}/${PATH}`)],
  ["a Blob", () => new Blob([BYTES])],
  ["a Buffer", () => readFileSync(PATH)],
  ["an ArrayBuffer", () => BYTES.buffer],
  ["a file that was unzipped and zipped again", () => rezipped(undefined, { level: 6, prefix: "my models/" })],
])("loads from %s, and reports its progress", async (_, makeSource) => {
  const reports = [];
  expect(await classify(await makeSource(), { onProgress: (progress) => reports.push(progress) })).toEqual([9, 8]);
  expect(reports.at(-1).loaded).toBe(reports.at(-1).total);
});

test("loads a file whatever the length of its name", async () => {
  const cases = casesOf("file_name_cases");
  for (const name of cases.names) {
    expect(await findProgramDifferences(cases.path(`${name}.pt2`), cases.json(name).calls)).toEqual([]);
  }
  expect(cases.names).toHaveLength(24);
});

describe.each(["torch-2.5", "oracle"])("programs from the %s environment", (environmentName) => {
  const cases = casesOf("portable_program_cases", { environmentName });

  test.each(cases.names)("%s matches PyTorch, and has its sample input", async (name) => {
    const path = cases.path(`${name}.pt2`);
    const { calls, state } = cases.json(name);
    expect(await findProgramDifferences(path, calls)).toEqual([]);
    expect(await findProgramDifferences(path, calls, { optimize: false })).toEqual([]);
    const inputs = await torch.export.exampleInputs(path);
    expect(inputs).toMatchPyTorch(calls[0].inputs);
    torch.dispose(inputs);
    const { weights } = await torch.export.inspect(path);
    expect(weights.map(({ name }) => name).sort()).toEqual((state?.dict ?? []).map(([key]) => key).sort());
  });
});

test("stops when its signal is aborted", async () => {
  const controller = new AbortController();
  const loading = torch.export.load(PATH, { signal: controller.signal, onProgress: () => controller.abort() });
  await expect(loading).rejects.toMatchObject({ name: "AbortError" });
});

const text = (content) => new TextEncoder().encode(content);

test.each([
  ["a missing file", () => "nowhere.pt2", "there is no file"],
  ["a folder", () => "web", "is a folder"],
  ["a number", () => 7, "expected a URL, a path"],
  ["an HTTP error", () => `${server.origin}/web/nowhere.pt2`, "HTTP status 404"],
  ["an empty file", () => new Uint8Array(), "is empty"],
  ["a truncated file", () => BYTES.subarray(0, 5000), "cut short"],
  ["an HTML page", () => `${server.origin}/`, "HTML page"],
  ["a Git LFS pointer", () => text("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"],
  ["a flipped bit", () => BYTES.map((byte, i) => (i === 9000 ? byte ^ 1 : byte)), "fails its checksum"],
  ["a missing weight", () => rezipped((name, bytes) => (name.endsWith("weight_0") ? null : bytes)), "lacks the entry"],
  [
    "a short weight",
    () => rezipped((name, bytes) => (name.endsWith("weight_0") ? bytes.subarray(4) : bytes)),
    "but its storage has",
  ],
  [
    "a newer schema",
    () => withText("model.json", (json) => json.replace('"major": 8', '"major": 9')),
    "update torch-wasm",
  ],
  ["deep nesting", () => withText("model.json", () => "[".repeat(1e6)), "nested more than 128"],
  [
    "guards that are no list",
    () => withText("model.json", (json) => json.replace(/"guards_code": \[[^\]]*\]/, '"guards_code": 1')),
    "expected a list",
  ],
  [
    "code in a guard",
    () => withText("model.json", (json) => json.replace(/"guards_code": \[/, `$&"exit(1)"`)),
    "'exit(1)' is not supported",
  ],
])("refuses %s, and names the cause", async (_, makeSource, message) => {
  await expect(torch.export.load(await makeSource())).rejects.toThrow(message);
});

test("survives any one changed value in the program's JSON", async () => {
  const values = /-?\d+(\.\d+)?|"[^"]*"(?!:)|true|false|null|\[\]/g;
  const replacement = fc.constantFrom(
    "0",
    "-1",
    "3",
    "4294967297",
    "1e300",
    '""',
    '"conv2d"',
    "null",
    "true",
    "[]",
    "{}",
  );
  await fc.assert(
    fc.property(fc.nat(), replacement, async (pick, value) => {
      const bytes = await withText("model.json", (json) => {
        const matches = [...json.matchAll(values)];
        const { 0: old, index } = matches[pick % matches.length];
        return json.slice(0, index) + value + json.slice(index + old.length);
      });
      const outcome = await classify(bytes).catch((error) => error);
      expect(
        Array.isArray(outcome) || [torch.TorchError, TypeError, RangeError].some((type) => outcome instanceof type),
      ).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
  expect(await classify(PATH)).toEqual([9, 8]);
});

test("inspect describes a program", async () => {
  const { inputs, outputs, weights, graph } = await torch.export.inspect(PATH);
  expect(graph.nodes[0]).toMatchObject({ operator: "aten::conv2d", inputs: graph.inputs, blocks: [] });
  expect(graph.nodes.at(-1).outputs).toEqual(graph.outputs);
  expect(inputs).toEqual([{ name: "input", dtype: torch.float32, shape: [null, 1, 8, 8] }]);
  expect(outputs).toEqual([{ name: "output", dtype: torch.float32, shape: [null, 10] }]);
  expect(weights[0]).toEqual({
    name: "0.weight",
    dtype: torch.float32,
    shape: [16, 1, 3, 3],
    isParameter: true,
    isTied: false,
  });
});
