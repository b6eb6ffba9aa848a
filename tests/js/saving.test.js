import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import * as torch from "torch-wasm";
import { runOracle } from "../../scripts/oracle.ts";
import { canonical, loadCanonical, parseCanonical } from "../support/canonical.js";

const DTYPES = Object.values(torch).filter((value) => value?.constructor === torch.float32.constructor);
let folder;
/** The tensors that sampling has made, also those that no sample ended up with. */
const sampled = [];
const sample = async (arbitrary, seed) => (await fc.sample(arbitrary, { seed, numRuns: 1 }))[0];

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "torch-wasm-"));
});

afterEach(() => rmSync(folder, { recursive: true }));

/** Strided views, several to a storage. Python saves only those of one dtype together. */
function views(dtypes) {
  const sizes = fc.array(fc.tuple(fc.nat(3), fc.nat(4)), { maxLength: 3 });
  const bytes = fc.uint8Array({ minLength: 30 * 16, maxLength: 30 * 16 });
  return fc
    .tuple(fc.constantFrom(...dtypes), bytes, fc.array(fc.tuple(sizes, fc.nat(5)), { minLength: 1, maxLength: 3 }))
    .map(([dtype, data, layouts]) =>
      torch.scope(() => {
        const storage = torch.tensor(dtype === torch.bool ? data.map((byte) => byte & 1) : data).untypedStorage();
        const view = ([dims, offset]) =>
          storage.asTensor(dtype).asStrided(
            dims.map(([size]) => size),
            dims.map(([, stride]) => stride),
            offset,
          );
        const tensors = layouts.map(view);
        sampled.push(tensors);
        return tensors;
      }),
    );
}

function nestedValues(dtypes) {
  const text = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("__proto__", "7", "constructor"));
  const key = fc.oneof(text, fc.integer(), fc.tuple(fc.integer(), text).map(Object.freeze));
  const keys = fc.uniqueArray(key, { selector: JSON.stringify, maxLength: 4 });
  const finite = fc.double({ noNaN: true });
  const leaf = fc.oneof(
    fc.constantFrom(null, true, false, NaN, ...DTYPES),
    fc.double(),
    fc.maxSafeInteger(),
    fc.bigInt(),
    text,
    fc.uint8Array({ minLength: 2 }),
    fc.tuple(finite, finite).map((parts) => new torch.Complex(...parts)),
    keys.map((elements) => new Set(elements)),
    { arbitrary: views(dtypes), weight: 3 },
  );
  return fc.letrec((tie) => {
    const list = fc.array(tie("value"), { maxLength: 4 });
    const containers = fc.oneof(
      list,
      list.map(Object.freeze),
      fc.dictionary(text, tie("value"), { maxKeys: 4 }),
      fc
        .tuple(keys, list)
        .map(([names, values]) => new Map([[0.5, 0], ...names.map((name, i) => [name, values[i] ?? null])])),
      list.map((shared) => [shared, { shared }]),
      list.map((ring) => (ring.push(ring), ring)),
    );
    return { value: fc.oneof({ maxDepth: 3 }, leaf, containers), containers };
  }).containers;
}

/** Has Python read each file, and gives what it read. */
function readInPython(names) {
  runOracle("round_trip", [folder]);
  return names.map((name) => parseCanonical(readFileSync(join(folder, `${name}.json`), "utf8")));
}

test("random nested values go to Python and come back equal", async () => {
  const cases = [];
  const add = (name, value) =>
    cases.push({ name, expected: canonical(value), saving: torch.save(value, join(folder, name)) });
  // round_trip.py saves every fifth in the legacy format, in which Python cannot read the newer dtypes.
  const older = DTYPES.filter(({ name }) => !/float8|uint(16|32|64)/.test(name));
  for (let i = 0; i < 200; i++) add(`${1000 + i}.pt`, await sample(nestedValues(i % 5 === 4 ? older : DTYPES), i));
  torch.dispose(sampled.splice(0));
  await Promise.all(cases.map(({ saving }) => saving));
  const read = readInPython(cases.map(({ name }) => name));
  for (const [i, { name, expected }] of cases.entries()) {
    expect({ name, value: read[i] }).toEqual({ name, value: expected });
    expect({ name, value: await loadCanonical(join(folder, `${name}.again`)) }).toEqual({ name, value: expected });
  }
});

test("Python reads safetensors, meta tensors and one storage under several dtypes", async () => {
  const valuesOf = (tensors) =>
    Object.fromEntries(
      Object.entries(tensors).map(([name, tensor]) => [name, [tensor.dtype, tensor.shape, tensor.tolist()]]),
    );
  const dtypes = DTYPES.filter((dtype) => dtype !== torch.complex128);
  const samples = (await Promise.all(dtypes.map((dtype, seed) => sample(views([dtype]), seed)))).flat();
  const { named, mixed } = torch.scope(() => {
    const floats = torch.tensor([1, 2, 3]);
    return {
      named: Object.fromEntries(samples.map((tensor, i) => [`caf\u00e9.${i}`, tensor])),
      mixed: [floats, floats.untypedStorage().asTensor(torch.int16), torch.empty([2, 3], { device: "meta" })],
    };
  });
  await torch.save(named, { path: join(folder, "a.safetensors"), metadata: { by: "a test" } });
  await torch.save(mixed, join(folder, "b.once"));
  expect(readInPython(["b.once"])).toEqual([canonical(mixed)]);
  const again = await torch.load(join(folder, "a.safetensors.again"));
  expect(valuesOf(again)).toEqual(valuesOf(named));
  expect((await torch.inspect(join(folder, "a.safetensors"))).metadata).toEqual({ format: "pt", by: "a test" });
  torch.dispose([sampled.splice(0), mixed, again]);
});

test("IValue.double saves a whole number as a float", async () => {
  using one = torch.c10.IValue.double(1);
  expect(Buffer.from(await torch.save(one)).includes(Buffer.from("G?\xf0\0\0\0\0\0\0", "latin1"))).toBe(true);
});

test("an archive may have more entries than a classic zip file", async () => {
  const tensors = Array.from({ length: 66_000 }, (_, i) => torch.tensor([i]));
  const loaded = await torch.load(await torch.save(tensors));
  expect(loaded.findIndex((tensor, i) => tensor.item() !== i)).toBe(-1);
  expect(loaded).toHaveLength(tensors.length);
  torch.dispose([tensors, loaded]);
});

test("writing to a path replaces the file at once, or not at all", async () => {
  const [path, link] = [join(folder, "model.pt"), join(folder, "latest.pt")];
  await torch.save("old", path);
  chmodSync(path, 0o600);
  symlinkSync(path, link);
  const before = statSync(path);
  await torch.save("new", link);
  expect([statSync(path).ino === before.ino, statSync(path).mode, lstatSync(link).isSymbolicLink()]).toEqual([
    false,
    before.mode,
    true,
  ]);

  // The copy of an expanded tensor is made only once the header has been written.
  using huge = torch.scope(() => torch.ones([1]).expand([2 ** 31]));
  await expect(torch.save({ huge }, { path, format: "safetensors" })).rejects.toThrow(torch.OutOfMemoryError);
  expect(await torch.load(path)).toBe("new");
  expect(readdirSync(folder).sort()).toEqual(["latest.pt", "model.pt"]);

  mkdirSync(join(folder, "folder"));
  await expect(torch.save(1, join(folder, "folder"))).rejects.toThrow("not a regular file");
  await expect(torch.save(1, join(folder, "nowhere/model.pt"))).rejects.toThrow("its folder does not exist");
});

const deep = Array.from({ length: 2000 }).reduce((inner) => [inner], []);
const knot = [[]];
knot[0].push(Object.freeze(knot));

test.each([
  [{ a: [1, () => 2] }, {}, 'value["a"][1]: Python has no value like a function'],
  [new Float32Array(1), {}, "make a tensor of it"],
  [new Map([[[1], 2]]), {}, "cannot hash"],
  [new torch.PythonObject(), {}, "save its state instead"],
  [2n ** 3000n, {}, "at most 255 bytes"],
  [deep, {}, "nested more than 1000"],
  [knot, {}, "contains itself"],
  [{ epoch: 3 }, { format: "safetensors" }, 'got 3 under "epoch"'],
  [{}, { format: "safetensors", metadata: { epoch: 3 } }, "is not a string"],
  [{}, { format: "onnx" }, "expected 'format'"],
])("refuses what Python could not read (%#)", async (value, options, message) => {
  await expect(torch.save(value, options)).rejects.toThrow(message);
});
