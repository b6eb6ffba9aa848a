import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { scoped } from "../support/scoped.js";
import { decode } from "../support/values.js";

const { excludeDispatchKeys, includeDispatchKeys, PODLocalDispatchKeySet } = torch.c10;
const boom = new Error("boom");
const explode = () => {
  throw boom;
};

/** The names of the operators that a mode sees. */
function trace(body) {
  const names = [];
  torch.dispatchMode((op, args) => (names.push(op.name), op(...args)), body);
  return names;
}

afterEach(() => {
  using local = PODLocalDispatchKeySet.local();
  expect([local.included_, local.excluded_]).toEqual([0n, 0n]);
});

test.each([
  ["inferenceMode", (body) => torch.inferenceMode(body)],
  ["includeDispatchKeys", (body) => includeDispatchKeys("Meta", body)],
  ["excludeDispatchKeys", (body) => excludeDispatchKeys("CPU", body)],
  ["dispatchMode", (body) => torch.dispatchMode(explode, body)],
  ["profile", (body) => torch.profiler.profile(body).result],
])("%s passes on its function's result or error, and restores the keys", (_, run) => {
  expect(run(() => boom)).toBe(boom);
  expect(() => run(explode)).toThrow(boom);
  const recurse = () => run(recurse);
  expect(recurse).toThrow("nested more than 128 deep");
});

scoped("a tensor from inference mode can be changed only inside it", () => {
  const normal = torch.ones([1]);
  const x = torch.inferenceMode(() => {
    expect([torch.isInferenceModeEnabled(), torch.inferenceMode(torch.isInferenceModeEnabled, false)]).toEqual([
      true,
      false,
    ]);
    expect(normal.view([1]).isInference()).toBe(false);
    return normal.add_(1).neg().add_(5);
  });
  expect([x.isInference(), x.view([1]).isInference(), x.clone().isInference(), x.item()]).toEqual([
    true,
    true,
    false,
    3,
  ]);
  expect(() => x.add_(1)).toThrow("add_: a tensor made in inference mode cannot be changed outside it");
});

describe("meta tensors", () => {
  scoped("have shapes and dtypes, and no memory", () => {
    const x = torch.zeros([1000, 3, 2000, 2000], { device: "meta" });
    const weight = torch.ones([8, 3, 3, 3], { device: "meta" });
    const { values, indices } = torch.conv2d(x, weight, null, 2).relu_().add(1).flatten(2).softmax(-1).mean(1).topk(5);
    expect([values.shape, values.device, indices.dtype]).toEqual([[1000, 5], "meta", torch.int64]);
    expect(torch.memory.stats().tensorBytes).toBe(0);
    expect(() => x.add(weight)).toThrow("do not broadcast");
  });

  scoped("refuse to give values", () => {
    const x = torch.ones([1]).to({ device: "meta" });
    for (const read of [
      () => x.item(),
      () => x.tolist(),
      () => x.nonzero(),
      () => x.to({ device: "cpu" }),
      () => torch.ones([1]).add_(x),
    ]) {
      expect(read).toThrow("a meta tensor has only a shape");
    }
  });

  scoped("are what every operator makes while the Meta key is included", () => {
    const made = includeDispatchKeys("Meta", () => [
      torch.ones([2]),
      torch.tensor([1]),
      torch.ones([2], { device: "cpu" }),
    ]);
    expect(made.map(({ device }) => device)).toEqual(["meta", "meta", "cpu"]);
  });
});

scoped("without its back end's key, an operator cannot run", () => {
  const x = torch.ones([1]);
  expect(() => excludeDispatchKeys("CPU", () => x.neg())).toThrow("no back end");
});

describe("a dispatch mode", () => {
  scoped("sees each call once, and not those made inside it", () => {
    const x = torch.ones([2, 2]);
    expect(trace(() => torch.nn.functional.linear(x, x).add_(1).sum(0))).toEqual([
      "aten::linear",
      "aten::add_.Scalar",
      "aten::sum.dim_IntList",
    ]);
    expect(trace(() => excludeDispatchKeys("Python", () => x.neg()))).toEqual([]);
  });

  scoped("gets the operator and its arguments, and can replace the result", () => {
    const x = torch.tensor([3]);
    const result = torch.dispatchMode(
      (op, [self, other, options]) => {
        expect([op === torch.ops.aten.add.Tensor, op.schema, options]).toEqual([
          true,
          expect.stringMatching(/^aten::add\.Tensor\(/),
          { alpha: 2 },
        ]);
        return self.mul(other);
      },
      () => x.add(x, { alpha: 2 }),
    );
    expect(result.item()).toBe(9);
    expect(() =>
      torch.dispatchMode(
        () => 1,
        () => x.neg(),
      ),
    ).toThrow("returned 1, which does not fit the schema");
  });

  scoped("passes its own calls to the mode around it", () => {
    const x = torch.ones([1]);
    expect(
      trace(() =>
        torch.dispatchMode(
          (op, [self]) => self.exp(),
          () => x.neg(),
        ),
      ),
    ).toEqual(["aten::exp"]);
  });

  scoped("keeps a float that is a whole number a float", () => {
    const x = torch.tensor([1n]);
    expect(
      torch.dispatchMode(
        (op, args) => op(...args),
        () => x.mul(torch.c10.IValue.double(2)),
      ).dtype,
    ).toBe(torch.float32);
  });

  test("finds the first NaN in a program", async () => {
    using program = await torch.export.load(casesOf("program_cases").path("mlp.pt2"), { optimize: false });
    const stopAtNan = (op, args) => {
      const result = op(...args);
      if (result.isnan().any().item()) throw new Error(`first NaN in ${op.name}`);
      return result;
    };
    using input = torch.full([7, 5], Infinity);
    expect(() => torch.dispatchMode(stopAtNan, () => program.forward(input))).toThrow("first NaN in aten::linear");
  });

  test("that only passes calls on changes no program's result", async () => {
    const cases = casesOf("program_cases");
    for (const name of cases.names) {
      using program = await torch.export.load(cases.path(`${name}.pt2`));
      const [{ inputs, output }] = cases.json(name).calls;
      torch.scope(() => {
        const args = decode(inputs);
        expect(
          torch.dispatchMode(
            (op, list) => op(...list),
            () => program.forward(...args),
          ),
        ).toMatchPyTorch(output, { shareOfLargest: 1e-4 });
      });
    }
  });
});

describe("library.define", () => {
  scoped("makes an operator like any other", () => {
    using definition = torch.library.define(
      "demo::ends(Tensor x, int count=1) -> (Tensor head, Tensor tail)",
      (x, count) => [x.slice(0, 0, count), x.slice(0, -count)],
    );
    const x = torch.arange(5);
    expect(torch.ops.demo.ends(x, { count: 2 }).tail.tolist()).toEqual([3, 4]);
    expect(trace(() => torch.ops.demo.ends(x))).toEqual(["demo::ends"]);
    expect(() => torch.ops.demo.ends(x, "two")).toThrow("argument #2 'count'");
    definition.dispose();
    expect(() => torch.ops.demo.ends(x)).toThrow(torch.NotSupportedError);
  });

  test.each([
    ["aten::relu(Tensor self) -> Tensor", "exists already"],
    ["relu(Tensor self) -> Tensor", "'library::name('"],
    ["demo::f(Matrix x) -> Tensor", "unknown type 'Matrix'"],
    ["demo::f(Tensor x", "expected ')' at column 17"],
  ])("refuses %s", (schema, message) => {
    expect(() => torch.library.define(schema, explode)).toThrow(message);
  });
});

scoped("the profiler gives time, shapes and memory, as a table and as a trace", () => {
  const x = torch.ones([16, 16]);
  const profile = torch.profiler.profile(() => x.mm(x).t().mm(x));
  expect(
    profile.events.map(({ name, inputShapes, allocatedBytes }) => [name, inputShapes.length, allocatedBytes]),
  ).toEqual([
    ["aten::mm", 2, 1024],
    ["aten::t", 1, 0],
    ["aten::mm", 2, 2048],
  ]);
  expect(profile.table()).toMatch(/^Operator +Calls +Total ms +Share +Allocated\n[^]*aten::mm +2 .* 3.0 KiB/);
  expect(profile.table({ groupByInputShape: true })).toContain("[16, 16] [16, 16]");
  const slices = JSON.parse(profile.chromeTrace()).traceEvents.filter(({ ph }) => ph === "X");
  expect(slices.map(({ name }) => name)).toEqual(["aten::mm", "aten::t", "aten::mm"]);
  expect(slices[1].ts).toBeGreaterThanOrEqual(slices[0].ts + slices[0].dur - 1e-6);
});
