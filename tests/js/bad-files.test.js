// Files that are damaged, hostile or of the wrong kind. The leak check after each test covers the failed loads.
import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import * as torch from "torch-wasm";
import { loadCanonical } from "../support/canonical.js";
import { casesOf } from "../support/cases.js";
import { latin1, rezip, zip } from "../support/zip.js";

const checkpoints = casesOf("checkpoint_cases");
const safetensors = casesOf("safetensors_cases");
const read = (cases, file) => new Uint8Array(readFileSync(cases.path(file)));
const ZIPPED = read(checkpoints, "one_tensor.pt");
const LEGACY = read(checkpoints, "legacy_views.pt");
const SAFE = read(safetensors, "plain.model");

const pickled = (opcodes) => zip([["a/data.pkl", `\x80\x04${opcodes}.`]]);
const withStorage = (edit, options) =>
  rezip(ZIPPED, (name, bytes) => (name.endsWith("data/0") ? edit(bytes) : bytes), options);
const index = (shard) => latin1(JSON.stringify({ weight_map: { w: shard } }));

function replaced(bytes, from, to) {
  return latin1(Buffer.from(bytes).toString("latin1").replaceAll(from, to));
}

/** Sets a field of 4 bytes in the directory's record of an entry. */
function withField(archive, entry, fieldOffset, value) {
  const RECORD_SIZE = 46;
  const bytes = Buffer.from(archive);
  bytes.writeUInt32LE(value, bytes.lastIndexOf(entry) - RECORD_SIZE + fieldOffset);
  return bytes;
}

function withHeader(header, dataSize, headerSize) {
  const text = Buffer.from(typeof header === "string" ? header : JSON.stringify(header));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(headerSize ?? text.length)).buffer),
    text,
    Buffer.alloc(dataSize),
  ]);
}

const described = (shape, offsets, dtype = "F32") => ({ dtype, shape, data_offsets: offsets });
/** Each level is a tuple of the one below it, twice. */
const doubling = (levels) => `N${"q\0h\0\x86".repeat(levels)}`;

test.each([
  ["an empty file", () => new Uint8Array(), "is empty"],
  ["an HTML page", () => new Response("\n<!DOCTYPE html><title>Sign in</title>"), "HTML page"],
  ["an error in JSON", () => new Response('{"error":"Entry not found"}'), 'It says "Entry not found"'],
  ["an HTTP error", () => new Response("", { status: 403 }), "HTTP status 403: fetch it with your credentials"],
  ["a Git LFS pointer", () => latin1("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"],
  ["a gzipped file", () => gzipSync(ZIPPED), "unpack it first"],
  ["a zip of a checkpoint", () => zip([["model.pt", ZIPPED]]), 'unzip it first. It has "model.pt"'],
  ["a plain pickle", () => latin1(`\x80\x04${"N".repeat(30)}.`), "plain pickle"],
  ["a program", () => "web/models/digits.pt2", "open it with torch.export.load"],
  [
    "TorchScript",
    () =>
      zip([
        ["m/data.pkl", "."],
        ["m/constants.pkl", "."],
      ]),
    "TorchScript",
  ],
  [
    "an AOTInductor package",
    () =>
      zip([
        ["m/archive_format", "pt2"],
        ["m/data/aotinductor/model/a.so", "?"],
      ]),
    "AOTInductor",
  ],
  ["a newer protocol", () => pickled("\x80\x06N"), "update torch-wasm"],
  ["a big-endian file", () => rezip(ZIPPED, (name, bytes) => (name.endsWith("order") ? "big" : bytes)), "big-endian"],
  ["a truncated archive", () => ZIPPED.subarray(0, -30), "cut short"],
  ["a truncated legacy pickle", () => LEGACY.subarray(0, 300), "cut short"],
  ["a truncated legacy storage", () => LEGACY.subarray(0, -1), "cut short"],
  ["a truncated header", () => SAFE.subarray(0, 100), "cut short"],
  ["truncated safetensors", () => SAFE.subarray(0, -3), "cut short by 3 bytes"],
  ["a changed weight", () => replaced(ZIPPED, "\0\0\xb8A", "\0\0\xb9A"), "fails its checksum"],
  ["a missing storage", () => withStorage(() => null), "lacks the entry 'data/0'"],
  ["a short storage", () => withStorage((bytes) => bytes.subarray(4)), "needs 96 bytes, but its storage has 92"],
  [
    "a legacy storage of another size",
    () => replaced(LEGACY, "\x18\0\0\0\0\0\0\0", "\x17\0\0\0\0\0\0\0"),
    "another size",
  ],
  ["entries that overlap", () => withField(ZIPPED, "one_tensor/data/0", 42, 0), "overlaps another"],
  ["an entry past the end", () => withField(ZIPPED, "one_tensor/data/0", 24, 2 ** 31), "past the end"],
  [
    "an inflation bomb",
    async () => withField(await withStorage((bytes) => bytes, { level: 6 }), "one_tensor/data/0", 24, 2 ** 30),
    "over the limit",
  ],
  [
    "an entry that inflates past its size",
    async () => withField(await withStorage((bytes) => bytes, { level: 6 }), "one_tensor/data/0", 24, 8),
    "larger than it claims",
  ],
  [
    "too many entries",
    () => Buffer.from(ZIPPED).fill(1, ZIPPED.length - 63, ZIPPED.length - 62),
    "limit of 1000000 entries",
  ],
  ["deep marks", () => pickled("(".repeat(1e6)), "limit of 1000 deep"],
  ["deep tuples", () => pickled(`N${"\x85".repeat(1e5)}`), "limit of 1000 deep"],
  ["a key that is costly to hash", () => pickled(`}${doubling(60)}Ns`), "far beyond its own size"],
  [
    "a list that is copied over and over",
    () => pickled(`cbuiltins\nset\nq\0](${"N".repeat(1e4)}e\x85q\x01${"h\0h\x01R".repeat(1e4)}`),
    "far beyond",
  ],
  ["an endless memo", () => pickled(`N${"\x94".repeat(1e6)}`), "remembers more values"],
  ["a huge length", () => pickled("\x8d\xff\xff\xff\xff\xff\xff\xff\x7f"), "ends too early"],
  ["an unknown opcode", () => pickled("\xff"), "byte 2 is 0xff"],
  ["a huge header", () => withHeader("{}", 0, 2e8), "larger than the limit"],
  ["a deep header", () => withHeader(`{"a":${"[".repeat(1e5)}`, 0), "nested more than"],
  ["a shape that overflows", () => withHeader({ w: described([2 ** 40, 2 ** 40], [0, 0]) }, 0), "overflows"],
  ["a tensor larger than its bytes", () => withHeader({ w: described([3], [0, 8]) }, 8), "needs 12 bytes"],
  [
    "tensors that overlap",
    () => withHeader({ a: described([2], [0, 8]), b: described([2], [4, 12]) }, 12),
    "starts at byte 4",
  ],
  ["an unknown dtype", () => withHeader({ w: described([1], [0, 1], "F7") }, 1), "'F7' is not supported"],
  ["an index without a place", () => index("a.safetensors"), "findShard"],
  ...["../a", "/etc/a", "a\\..\\..\\b", "https://example.com/a", 7].map((shard) => [
    `the shard ${shard}`,
    () => index(shard),
    "no file beside it",
  ]),
])("refuses %s, and names the cause", async (_, makeSource, message) => {
  const error = await torch.load(await makeSource()).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(torch.TorchError);
  expect(error.message).toContain(message);
});

test("refuses two different entries of one name", async () => {
  const archive = await zip([
    ["a/data.pkl", "K\x01."],
    ["a/data.pkX", "K\x02."],
  ]);
  await expect(torch.load(replaced(archive, "pkX", "pkl"))).rejects.toThrow("two different entries");
});

test.each([
  ["a checkpoint", ZIPPED],
  ["a legacy checkpoint", LEGACY],
  ["safetensors", SAFE],
])("torch.export.load sends %s to torch.load", async (_, bytes) => {
  await expect(torch.export.load(bytes)).rejects.toThrow("open it with torch.load");
});

test("names a shard that is missing or is not the index's", async () => {
  const path = safetensors.path("sharded.model");
  const withSecond = (second) => ({ findShard: (name) => (name.includes("00001") ? safetensors.path(name) : second) });
  await expect(torch.load(path, withSecond("nowhere"))).rejects.toThrow(/the shard "sharded-00002.*there is no file/);
  await expect(torch.load(path, withSecond(SAFE))).rejects.toThrow('lacks "2.weight"');
  await expect(torch.load(path, withSecond(path))).rejects.toThrow("is the index of a sharded model");
});

test("a call in a pickle is only described", async () => {
  const value = await torch.load(await pickled("cos\nsystem\n\x8c\x09touch ran\x85R"));
  expect(value).toBeInstanceOf(torch.PythonObject);
  expect([value.className, value.args, existsSync("ran")]).toEqual(["os.system", ["touch ran"], false]);
});

test("a value that is shared 2^200 times stays shared", async () => {
  const source = await pickled(doubling(200));
  const value = await torch.load(source);
  expect(value[0] === value[1]).toBe(true);
  expect((await torch.inspect(source)).values).toHaveLength(1);
});

test("a load that passes the memory limit frees what it had read", async () => {
  const source = checkpoints.path("training_2.pt");
  const { tensorBytes } = torch.memory.stats();
  torch.memory.resetPeak();
  await loadCanonical(source);
  torch.memory.setLimit(torch.memory.stats().peakTensorBytes - tensorBytes - 1);
  try {
    await expect(torch.load(source)).rejects.toThrow(torch.OutOfMemoryError);
  } finally {
    torch.memory.setLimit(Infinity);
  }
});

test.each([
  ["an archive", ZIPPED],
  ["a deflated archive", read(checkpoints, "deflated.pt")],
  ["a legacy file", LEGACY],
  ["safetensors", SAFE],
])("%s survives any changed byte and any cut", async (_, sound) => {
  await fc.assert(
    fc.property(fc.nat(sound.length - 1), fc.nat(255), fc.boolean(), async (at, byte, isCut) => {
      const loading = torch.load(isCut ? sound.subarray(0, at) : sound.with(at, byte));
      const error = await loading.then(torch.dispose, (thrown) => thrown);
      // The end of an archive may be only its comment.
      if (error || (isCut && at < sound.length - 20)) expect(error).toBeInstanceOf(torch.TorchError);
    }),
    { seed: 1, numRuns: 200 },
  );
});
