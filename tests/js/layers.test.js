import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { replayCall } from "../support/replay.js";
import { scoped } from "../support/scoped.js";
import { camelCase, decode, findDifference } from "../support/values.js";

const F = torch.nn.functional;
const cases = casesOf("layer_cases");

/** Ten times tighter than a program's. Sums are taken in another order, so an element cannot be its own yardstick. */
const FLOAT32 = { shareOfLargest: 1e-5 };

test.each(cases.names.filter((name) => name.startsWith("operators-")))("%s match PyTorch", (name) => {
  const calls = cases.json(name);
  const faults = calls.flatMap((call) =>
    Object.values(replayCall(call, call.inputs[0].tensor === "float32" ? FLOAT32 : {})).filter(Boolean),
  );
  expect(calls.length).toBeGreaterThan(10);
  expect(faults).toEqual([]);
});

describe("torch.nn.functional", () => {
  test.each(cases.json("functional"))("$name matches PyTorch", ({ name, args, options, seed, output }) => {
    const inputs = torch.scope(() => [
      ...decode(args),
      Object.fromEntries(Object.entries(options).map(([key, value]) => [camelCase(key), decode(value)])),
    ]);
    torch.manualSeed(seed);
    // Outside a scope, so that the leak check sees any temporary that is left behind.
    const result = F[camelCase(name)](...inputs);
    const difference = findDifference(result, output, FLOAT32);
    torch.dispose([inputs, result]);
    expect(difference).toBeUndefined();
  });

  scoped("says what is wrong with a call", () => {
    const x = torch.ones([1, 1, 2, 2]);
    expect(() => F.mseLoss(x, x, { reduce: true })).toThrow(new TypeError("mseLoss: there is no option 'reduce'"));
    expect(() => F.mseLoss(x, x, "sum", { reduction: "sum" })).toThrow("'reduction' is given twice");
    expect(() => F.mseLoss(x)).toThrow("expected 2 to 3 arguments");
    expect(() => F.mseLoss(x, x, "all")).toThrow("one of none, mean, sum");
    expect(() => F.interpolate(x)).toThrow("expected either 'size'");
    expect(() => F.interpolate(x, 3, { mode: "linear" })).toThrow("cannot resize the shape [1, 1, 2, 2]");
  });

  scoped("drops in place into the same handle", () => {
    const x = torch.ones([8]);
    expect(F.dropout(x, { p: 1, inplace: true })).toBe(x);
    expect(x.sum().item()).toBe(0);
  });
});

scoped("positions that come in tensors are checked", () => {
  const { aten, torchvision } = torch.ops;
  const image = torch.ones([1, 1, 2, 2]);
  const table = torch.ones([3, 2]);
  const integers = (...values) => torch.tensor(values.map(BigInt));
  const align = (...region) => torchvision.roi_align(image, torch.tensor([region]), 1, 2, 2, -1, false);
  expect(() => align(1, 0, 0, 1, 1)).toThrow("lies in image 1 of 1");
  expect(() => align(0, 0, 0, 1e30, 1)).toThrow("too many samples");
  expect(() => F.embeddingBag(integers(3), table, integers(0))).toThrow("out of range for 3 rows");
  expect(() => F.embeddingBag(integers(0), table, integers(0, 5))).toThrow("offsets must rise");
  expect(() => F.ctcLoss(table, integers(2), [3], [1])).toThrow("not one of the 2 classes");
  expect(() => F.ctcLoss(table, integers(1), [4], [1])).toThrow("does not fit 3 steps");
  expect(() => F.nllLoss(table, integers(0, 1, 2))).toThrow(RangeError);
  expect(() => aten.max_unpool2d(image, image.to(torch.int64).mul(9), [3, 3])).toThrow(RangeError);
  expect(() => aten._pad_packed_sequence(table, integers(1, 2), false, 0, 0)).toThrow("falling order");
  expect(F.gridSample(image, torch.tensor([[[[1e30, -1e30]]]])).item()).toBe(0);
});

scoped("layers give shapes on the meta device", () => {
  const x = torch.empty([2, 4, 6, 6], { device: "meta" });
  const results = [
    F.convTranspose2d(x, torch.empty([4, 3, 2, 2], { device: "meta" }), { stride: 2 }),
    F.interpolate(x, { scaleFactor: 2, mode: "bicubic" }),
    F.maxPool2dWithIndices(x, 2)[1],
    F.groupNorm(x, 2),
  ];
  expect(results.map(({ shape, device }) => `${device} ${shape}`)).toEqual([
    "meta 2,3,12,12",
    "meta 2,4,12,12",
    "meta 2,4,3,3",
    "meta 2,4,6,6",
  ]);
});
