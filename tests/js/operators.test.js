import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { replayEntry, replayProgram } from "../support/replay.js";
import { scoped } from "../support/scoped.js";
import { decode } from "../support/values.js";

const facts = casesOf("facts");

describe("PyTorch's OpInfo samples", () => {
  /** Raise it as operators are added, so that none can be lost unnoticed. */
  const LEAST_SUPPORTED = 674;
  const cases = casesOf("operator_cases");
  const supported = new Map();

  test.each(cases.names)("%s gives no wrong value", (name) => {
    const { wrong, unsupported, hasFloat32 } = replayEntry(cases.json(name));
    supported.set(name, hasFloat32 && !unsupported.float32);
    expect(wrong.slice(0, 5)).toEqual([]);
  });

  test("enough entries are supported in float32", () => {
    expect([...supported.values()].filter(Boolean).length).toBeGreaterThanOrEqual(LEAST_SUPPORTED);
  });
});

describe("OpInfo entries as exported programs", () => {
  const cases = casesOf("exported_operator_cases");

  test.each(cases.names)("%s gives no wrong value", async (name) => {
    expect((await replayProgram(cases.path(`${name}.pt2`), cases.json(name))).wrong).toEqual([]);
  });
});

test("all of Core ATen is there", () => {
  const ours = new Set(torch.library.schemas().map((schema) => schema.split("(")[0]));
  const core = casesOf("core_operators").json("names");
  expect(core.length).toBeGreaterThanOrEqual(193);
  expect(core.filter((name) => !ours.has(name))).toEqual([]);
});

test("every schema equals PyTorch's", () => {
  // Older files may call these two, which PyTorch has since removed.
  const older = casesOf("facts", { environmentName: "torch-2.13" }).json("schemas");
  const theirs = new Set([
    ...facts.json("schemas"),
    ...older.filter((schema) => /^aten::(cholesky|qr)\(/.test(schema)),
  ]);
  const ours = torch.library.schemas().filter((schema) => !schema.startsWith("torch_wasm::"));
  expect(ours.length).toBeGreaterThan(400);
  expect(ours.filter((schema) => !theirs.has(schema))).toEqual([]);
});

scoped("types promote as in PyTorch", () => {
  const cases = facts.json("promotion").filter(([, , dtype]) => dtype !== "complex32");
  const promoted = cases.map(([a, b]) => torch.scope(() => decode(a).mul(decode(b)).dtype.name));
  // There is no bcomplex32 here, and complex64 holds all its values.
  expect(promoted).toEqual(cases.map(([, , dtype]) => (dtype === "bcomplex32" ? "complex64" : dtype)));
});

scoped("16-bit floats round as in PyTorch", () => {
  for (const [wide, narrow] of facts.json("rounding")) {
    expect(decode(wide).to(torch[narrow.tensor])).toMatchPyTorch(narrow, { rtol: 0, atol: 0 });
  }
});

describe("calling", () => {
  scoped("takes functions, methods and ATen's names alike", () => {
    const x = torch.tensor([1, 2]);
    const results = [
      torch.add(x, x, { alpha: 2 }),
      x.add(x, { alpha: 2 }),
      torch.ops.aten.add.Tensor(x, x, { alpha: 2 }),
      torch.ops.aten.mul(x, 3),
    ];
    expect(results.map((result) => result.tolist())).toEqual(Array(4).fill([3, 6]));
  });

  scoped("takes any argument as an option, in camelCase", () => {
    const x = torch.ones([2, 3, 4]);
    expect(x.sum({ dim: 1, keepdim: true }).shape).toEqual([2, 1, 4]);
    expect(x.flatten({ startDim: 1, endDim: undefined }).shape).toEqual([2, 12]);
    expect(torch.nn.functional.maxPool2d(x, 2, { ceilMode: true }).shape).toEqual([2, 2, 2]);
  });

  scoped("counts a whole number as an int", () => {
    const x = torch.tensor([3n]);
    expect([x.mul(2).dtype, x.mul(2.5).dtype]).toEqual([torch.int64, torch.float32]);
    expect(x.add(2n ** 62n).item()).toBe(2n ** 62n + 3n);
  });

  scoped("gives back the same handle from an in-place operator", () => {
    const x = torch.tensor([1, 2]);
    expect(x.add_(1).unsqueeze_(0)).toBe(x);
    expect(x.tolist()).toEqual([[2, 3]]);
  });

  scoped("reads an operand before it is overwritten", () => {
    const x = torch.arange(5);
    x.slice(0, 1).add_(x.slice(0, 0, -1));
    expect(x.tolist()).toEqual([0, 1, 3, 5, 7]);
  });

  scoped("gives several results as a frozen, named tuple", () => {
    const result = torch.tensor([1, 3, 2]).topk(2);
    const [values, indices] = result;
    expect([result.values, result.indices, Object.isFrozen(result)]).toEqual([values, indices, true]);
    expect(result.values).toBe(values);
    expect(indices.tolist()).toEqual([1, 2]);
  });

  scoped("names the operator, the argument, what was expected and what came", () => {
    const x = torch.ones([1, 3, 4, 4]);
    expect(() => torch.conv2d(x, torch.ones([2, 3]))).toThrow(
      "conv2d: expected argument #2 'weight' to have 4 dimensions, but got shape [2, 3]",
    );
    expect(() => x.softmax("last")).toThrow(
      new TypeError("softmax: expected argument #2 'dim' to be an integer, but got 'last'"),
    );
    expect(() => x.softmax(1, { axis: 1 })).toThrow("there is no option 'axis'");
    expect(() => x.softmax(4)).toThrow(RangeError);
    expect(() => x.add(torch.ones([3]))).toThrow(
      new torch.TorchError("add: the shapes [1, 3, 4, 4] and [3] do not broadcast"),
    );
    expect(() => torch.ops.aten.no_such_thing.default(x)).toThrow(torch.NotSupportedError);
    expect(() => torch.zeros([1], { device: "cuda" })).toThrow("'cuda' is not supported");
  });
});
