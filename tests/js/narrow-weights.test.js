import { readFileSync } from "node:fs";
import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { findProgramDifferences, PROGRAM_TOLERANCE } from "../support/programs.js";
import { scoped } from "../support/scoped.js";
import { decode } from "../support/values.js";

const cases = casesOf("generation_cases");
const named = (prefix) => cases.names.filter((name) => name.startsWith(prefix));

/** Calls `check` in a scope, with the program and the bytes that it holds. */
async function withProgram(name, options, check) {
  const before = torch.memory.stats().tensorBytes;
  using program = await torch.export.load(cases.path(`${name}.pt2`), options);
  torch.scope(() => void check(program, torch.memory.stats().tensorBytes - before));
}

function operatorsOf(program, inputs) {
  const names = new Set();
  const note = (operator, args) => (names.add(String(operator.name)), operator(...args));
  torch.dispatchMode(note, () => program.forward(...decode(inputs)));
  return [...names].join();
}

test.each([...named("narrow-"), ...named("wide-")])("%s matches PyTorch", async (name) => {
  const { calls } = cases.json(name);
  expect(await findProgramDifferences(cases.path(`${name}.pt2`), calls)).toEqual([]);
  await withProgram(name, {}, (program) => {
    expect(operatorsOf(program, calls[0].inputs).includes("narrow_linear")).toBe(name.startsWith("narrow-"));
  });
});

test.each([
  ["float16", 0.52],
  ["bfloat16", 0.52],
  ["int8", 0.3],
  ["int4", 0.18],
])("%s weights stay narrow, and tied ones are held once", async (format, share) => {
  const floatBytes = 4 * 64 * (203 + 2 * 512);
  await withProgram(`narrow-${format}-64`, {}, (_, bytes) => expect(bytes).toBeLessThan(share * floatBytes));
});

test.each([
  ["float16", 2 ** -10],
  ["bfloat16", 2 ** -7],
])("a model in %s is within one step of PyTorch, and gives its weights back exactly", async (dtype, step) => {
  const { calls, state } = cases.json(`whole-${dtype}`);
  await withProgram(`whole-${dtype}`, {}, (program) => {
    expect(operatorsOf(program, calls[0].inputs)).toContain("narrow_linear");
    for (const { inputs, output } of calls)
      expect(program.forward(...decode(inputs))).toMatchPyTorch(output, { shareOfLargest: step });
    expect(program.stateDict()).toMatchPyTorch(state, { rtol: 0, atol: 0 });
  });
});

describe("quantize", () => {
  const floatBytes = 4 * 256 * (203 + 2 * 512);

  test.each(["float", "float-decomposed"])("rounds %s to int8 as the recipe does in PyTorch", async (name) => {
    const { calls } = cases.json("rounded");
    expect(await findProgramDifferences(cases.path(`${name}.pt2`), calls, { quantize: "int8" })).toEqual([]);
  });

  test.each([
    ["int8", 0.3, 254, PROGRAM_TOLERANCE.shareOfLargest],
    ["int4", 0.18, 8, PROGRAM_TOLERANCE.shareOfLargest],
    // Its inputs are rounded too, each by up to 1/254 of its block's largest.
    ["int8-dynamic", 0.3, 64, 1 / 254],
  ])(
    "%s holds one float matrix at a time, and computes with what stateDict gives",
    async (quantize, share, steps, tolerance) => {
      const { calls, state } = cases.json("float");
      const before = torch.memory.stats().tensorBytes;
      torch.memory.resetPeak();
      await withProgram("float", { quantize }, (program, bytes) => {
        expect(bytes).toBeLessThan(share * floatBytes);
        expect(torch.memory.stats().peakTensorBytes - before).toBeLessThan(0.8 * floatBytes);
        const weights = program.stateDict();
        const exact = decode(state);
        expect(Object.keys(weights)).toEqual(Object.keys(exact));
        for (const [name, weight] of Object.entries(exact)) {
          expect([weights[name].shape, weights[name].dtype]).toEqual([weight.shape, weight.dtype]);
          // Below 8 bits, what is rounded is the distance from a column's mean, in its deviations.
          const [unit, center] = quantize === "int8" || weight.ndim === 1 ? [1, 0] : torch.stdMean(weight, 0, false);
          const largest = (tensor) => tensor.div(unit).abs().max().item();
          expect(largest(weights[name].sub(weight))).toBeLessThan((1.001 / steps) * largest(weight.sub(center)));
        }

        const { gelu, linear } = torch.nn.functional;
        const layer = (name, x) => linear(x, weights[`${name}.weight`], weights[`${name}.bias`]);
        const [ids] = decode(calls[0].inputs);
        const states = weights["embedding.weight"].indexSelect(0, ids);
        const expected = layer("head", states.add(layer("down", gelu(layer("up", states)))));
        const error = program.forward(ids).sub(expected).abs().max().item();
        expect(error).toBeLessThan(tolerance * expected.abs().max().item());
      });
    },
  );

  test("serves a weight's other uses too, from a download, and reports progress once", async () => {
    const [{ inputs, output }] = cases.json("float-shared").calls;
    const loaded = [];
    const response = new Response(readFileSync(cases.path("float-shared.pt2")));
    using program = await torch.export.load(response, {
      quantize: "int8",
      onProgress: (now) => loaded.push(now.loaded),
    });
    torch.scope(() => expect(program.forward(...decode(inputs))).toMatchPyTorch(output, { shareOfLargest: 0.01 }));
    expect(loaded).toEqual(loaded.toSorted((a, b) => a - b));
  });

  test("refuses bad options, and an abort frees everything", async () => {
    const load = (options) => torch.export.load(cases.path("float.pt2"), options);
    await expect(load({ quantize: "int2" })).rejects.toThrow(/"int8", "int4" or "int8-dynamic", but got int2/);
    await expect(load({ quantize: "int8", optimize: false })).rejects.toThrow(/optimized/);
    const controller = new AbortController();
    const onProgress = ({ loaded, total }) => loaded > total / 2 && controller.abort();
    await expect(load({ quantize: "int4", onProgress, signal: controller.signal })).rejects.toThrow(/abort/);
  });
});

scoped("the narrow operators check their arguments", () => {
  const lookUp = (index, ...sizes) =>
    torch.ops.torch_wasm.narrow_embedding(
      torch.tensor([index]),
      torch.zeros([1, 32], { dtype: torch.int32 }),
      ...sizes,
    );
  expect(lookUp(15n, 0, 16, 4).tolist()).toEqual([[0, 0, 0, 0]]);
  expect(() => lookUp(16n, 0, 16, 4)).toThrow(/out of range/);
  for (const sizes of [
    [5, 16, 4],
    [0, 17, 4],
    [0, 16, 5],
    [0, 16, 2 ** 32 + 4],
    [2, 16, 4],
  ])
    expect(() => lookUp(0n, ...sizes)).toThrow(/not the panels/);
});
