import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { replayEntry } from "../support/replay.js";
import { scoped } from "../support/scoped.js";

describe.each([
  ["seeded layouts", "shape_cases"],
  ["seeded draws", "random_cases"],
])("%s", (_, script) => {
  const cases = casesOf(script);

  test.each(cases.names)("%s matches PyTorch", (name) => {
    const { wrong, unsupported } = replayEntry(cases.json(name));
    expect([...wrong.slice(0, 5), ...Object.values(unsupported)]).toEqual([]);
  });
});

describe("scattering in place", () => {
  const positions = (...values) => torch.tensor(values.map(BigInt));

  scoped("reads its values before it overwrites them", () => {
    const x = torch.arange(4);
    expect(x.indexCopy_(0, positions(3, 2, 1, 0), x).tolist()).toEqual([3, 2, 1, 0]);
    expect(x.scatter_(0, x, x).tolist()).toEqual([0, 1, 2, 3]);
  });

  scoped("writes nothing if any index is out of range", () => {
    const x = torch.zeros([3]);
    expect(() => x.indexFill_(0, positions(0, 3), 1)).toThrow(RangeError);
    expect(x.tolist()).toEqual([0, 0, 0]);
  });

  scoped("keeps the last of several values for one element", () => {
    const x = torch.zeros([2]).indexPut_([positions(1, 1, 1)], torch.tensor([1, 2, 3]));
    expect(x.tolist()).toEqual([0, 3]);
  });

  scoped("refuses a tensor whose elements share memory", () => {
    expect(() => torch.zeros([1]).expand([3]).indexFill_(0, positions(0), 1)).toThrow("share one memory location");
  });
});

scoped("meta tensors get shapes, and take nothing from the stream", () => {
  const x = torch.empty([2, 4, 6], { device: "meta" });
  const index = torch.empty([2, 4, 1], { device: "meta", dtype: torch.int64 });
  torch.manualSeed(1);
  const expected = torch.rand([1]).item();
  torch.manualSeed(1);
  const results = [
    x.flip([0]).roll([1], [2]).tril(),
    x.scatterReduce(2, index, x, "mean"),
    torch.dropout(torch.randnLike(x), 0.5, true).bernoulli(),
    torch.ops.aten.pad(x, [1, 2], "reflect"),
  ];
  expect(results.map(({ shape }) => shape.join())).toEqual(["2,4,6", "2,4,6", "2,4,6", "2,4,9"]);
  expect(torch.rand([1]).item()).toBe(expected);
});

scoped("sizes that no memory could hold are refused at once", () => {
  const x = torch.ones([1, 2, 2]);
  const huge = 2n ** 62n;
  const calls = [
    () => torch.constantPadNd(x, [huge, huge]),
    () => torch.constantPadNd(x, [-huge, -huge]),
    () => torch.diagEmbed(x, -(2n ** 63n)),
    () => torch.trilIndices(2n ** 31n, 2n ** 31n),
    () => torch.combinations(torch.ones([1000]), 500),
    () => torch.combinations(torch.ones([2]), huge, true),
    () => x.repeatInterleave(huge),
    () => x.tensorSplit(huge),
    () => torch.pixelUnshuffle(torch.ones([1, 0, 0]), huge),
    () => torch.randperm(huge),
    () => x.resize_([huge]),
  ];
  for (const call of calls) expect(call).toThrow(/overflow|memory|too many|negative|cut more/);
});
