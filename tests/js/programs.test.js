import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { findProgramDifferences } from "../support/programs.js";
import { decode } from "../support/values.js";

describe.each(["torch-2.10", "torch-2.13", "oracle"])("files from the %s environment", (environmentName) => {
  const cases = casesOf("program_cases", { environmentName });

  test.each(cases.names)("%s matches PyTorch, optimized and not", async (name) => {
    const { calls } = cases.json(name);
    expect(await findProgramDifferences(cases.path(`${name}.pt2`), calls)).toEqual([]);
    expect(await findProgramDifferences(cases.path(`${name}.pt2`), calls, { optimize: false })).toEqual([]);
  });
});

const cases = casesOf("program_cases");
const load = (name) => torch.export.load(cases.path(`${name}.pt2`));
const inputsOf = (name) => decode(cases.json(name).calls[0].inputs);

/** A test on a loaded program, in a scope. */
function withProgram(title, name, body) {
  test(title, async () => {
    using program = await load(name);
    torch.scope(() => void body(program));
  });
}

describe("a frozen program", () => {
  test.each(cases.names)("%s gives back its exact weights", async (name) => {
    using program = await load(name);
    torch.scope(() => expect(program.stateDict()).toMatchPyTorch(cases.json(name).state, { rtol: 0, atol: 0 }));
  });

  withProgram("lists a tied parameter once", "tied_weights", (program) => {
    expect(program.parameters().map(({ shape }) => shape)).toEqual([[4, 4], [11, 4], [11]]);
  });

  test.each([
    ["conv_winograd", "packed_convolution packed_convolution"],
    ["formulas", Array(7).fill("packed_linear").join(" ")],
    ["scaled", "packed_convolution packed_convolution mul.Tensor packed_linear packed_linear add.Tensor"],
    ["standardized", "packed_convolution"],
    ["decomposed", "packed_convolution max_pool2d layer_norm packed_linear"],
  ])("%s is fused into %s", async (name, operators) => {
    using program = await load(name);
    const { events } = torch.scope(() => {
      const inputs = inputsOf(name);
      return torch.profiler.profile(() => void program.forward(...inputs));
    });
    const names = events.map((event) => event.name.split("::")[1]);
    expect(names.filter((operator) => operator !== "contiguous").join(" ")).toBe(operators);
  });

  test.each([
    ["decoder_parts", 2, 3],
    ["decoder_near_misses", 3, 0],
  ])("%s has %i RMS norms and %i rotations", async (name, norms, rotations) => {
    using program = await load(name);
    const { events } = torch.scope(() => {
      const inputs = inputsOf(name);
      return torch.profiler.profile(() => void program.forward(...inputs));
    });
    const count = (operator) => events.filter((event) => event.name.endsWith(operator)).length;
    expect([count("rms_norm"), count("rotate_halves")]).toEqual([norms, rotations]);
  });

  withProgram("computes only the last token after the last keys and values", "last_row", (program) => {
    const inputs = inputsOf("last_row");
    const { events } = torch.profiler.profile(() => program.forward(...inputs));
    const tokensOf = (name) => events.filter((event) => event.name.endsWith(name)).map((e) => e.inputShapes[0].at(-2));
    expect([tokensOf("packed_linear"), tokensOf("attention")]).toEqual([[5, 1, 1, 1], [1]]);
  });

  withProgram("gives a row of a copy as a copy", "row_of_copy", (program) => {
    const [x] = inputsOf("row_of_copy");
    const row = program.forward(x);
    x.zero_();
    expect(row).toMatchPyTorch(cases.json("row_of_copy").calls[0].output);
  });

  withProgram("is not changed by writing to what it returns", "returns_weight", (program) => {
    const [x] = inputsOf("returns_weight");
    program.forward(x)[0].zero_();
    program.stateDict().table.zero_();
    expect(program.forward(x)).toMatchPyTorch(cases.json("returns_weight").calls[0].output);
  });

  withProgram("takes an input with any strides", "conv_then_view", (program) => {
    const strided = inputsOf("conv_then_view")[0].permute([3, 2, 1, 0]).contiguous().permute([3, 2, 1, 0]);
    expect(program.forward(strided)).toMatchPyTorch(cases.json("conv_then_view").calls[0].output);
  });

  withProgram("gives shapes for meta inputs", "conv_winograd", (program) => {
    const output = program.forward(torch.empty([1000, 64, 2000, 3000], { device: "meta" }));
    expect([output.shape, output.isMeta]).toEqual([[1000, 64, 2000, 3000], true]);
  });

  test("packs a tied weight where it lies, and keeps it once", async () => {
    const before = torch.memory.stats().tensorBytes;
    using program = await load("large_tied_weight");
    const held = torch.memory.stats().tensorBytes - before;
    expect(held / torch.scope(() => 4 * program.parameters()[0].numel())).toBeLessThan(1.05);
  });

  test("keeps packed weights only once", async () => {
    const before = torch.memory.stats().tensorBytes;
    using program = await load("attention");
    const held = torch.memory.stats().tensorBytes - before;
    expect(held).toBe(torch.scope(() => program.parameters().reduce((sum, tensor) => sum + 4 * tensor.numel(), 0)));
  });
});

describe("a wrong input", () => {
  withProgram("is named, with what was expected and what came", "mlp", (program) => {
    expect(() => program.forward(torch.zeros([7, 4]))).toThrow(
      "expected input 'input' to be a tensor float32[7, 5], but got float32[7, 4]",
    );
    expect(() => program.forward(torch.zeros([7, 5], { dtype: torch.int64 }))).toThrow("but got int64[7, 5]");
    expect(() => program.forward([1, 2])).toThrow(TypeError);
    expect(() => program.forward(new Float32Array(35))).toThrow("torch.tensor");
    expect(() => program.forward()).toThrow("input 'input' is missing");
    expect(() => program.forward(torch.zeros([7, 5]), 1)).toThrow("expected 1 positional inputs, but got 2");
    expect(program.forward(...inputsOf("mlp"))).toMatchPyTorch(cases.json("mlp").calls[0].output);
  });

  withProgram("is found inside nested and keyword inputs", "nested", (program) => {
    const [pair, options, scale, { bias }] = inputsOf("nested");
    expect(program.forward(pair, options, scale, { bias })).toMatchPyTorch(cases.json("nested").calls[0].output);
    expect(() => program.forward([pair[0]], options, scale, { bias })).toThrow("expected pair to be an array of 2");
    expect(() => program.forward(pair, { gain: 1 }, scale, { bias })).toThrow("input 'options.gain'");
    expect(() => program.forward(pair, options, 3, { bias })).toThrow("to be 2.5, as it was at export, but got 3");
    expect(() => program.forward(pair, options, scale)).toThrow("input 'bias' is missing");
    expect(() => program.forward(pair, options, scale, { bias, bais: bias })).toThrow("has the key 'bais'");
  });

  withProgram("is held to the ranges and relations of dynamic sizes", "dynamic", (program) => {
    const call = (rows, length) => () => program.forward(torch.ones([rows, 6]), torch.ones([length]));
    expect(call(21, 43)).toThrow("expected dimension 0 of input 'x' to be at most 20, but got 21");
    expect(call(2, 5)).toThrow("to be at least 3, but got 2");
    expect(call(5, 12)).toThrow("expected dimension 0 of input 'y' to be 11");
  });

  withProgram("is held to the file's guards", "guarded", (program) => {
    expect(() => program.forward(torch.ones([10]))).toThrow(/exported for inputs where .*% 4/);
  });

  withProgram("that only an operator can notice names the node", "tied_weights", (program) => {
    expect(() => program.forward(torch.tensor([[1n, 11n, 3n]]))).toThrow(
      "at node 'embedding': packed_embedding: index 11 is out of range",
    );
  });
});

describe("operators that are missing", () => {
  const custom = casesOf("custom_operator_cases");
  const path = custom.path("custom.pt2");

  test("are all listed at load", async () => {
    const error = await torch.export.load(path).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(torch.NotSupportedError);
    expect(error.message).toMatch(/demo::halves \(1 call\)\n {2}demo::scale \(2 calls\)\n.*run_decompositions/);
  });

  test("do not stop inspect", async () => {
    const { operators } = await torch.export.inspect(path);
    expect(operators.filter(({ isSupported }) => !isSupported).map(({ name }) => name)).toEqual([
      "demo::halves",
      "demo::scale",
    ]);
  });

  test("can be defined in JS", async () => {
    using scale = torch.library.define(
      "demo::scale(Tensor x, float factor, *, bool flip_sign=False) -> Tensor",
      (x, factor, { flipSign }) => x.mul(flipSign ? -factor : factor),
    );
    using halves = torch.library.define("demo::halves(Tensor x) -> (Tensor, Tensor)", (x) => x.split(2));
    expect(await findProgramDifferences(path, custom.json("custom").calls)).toEqual([]);

    using program = await torch.export.load(path);
    halves.dispose();
    scale.dispose();
    expect(() => torch.scope(() => program.forward(torch.ones([4])))).toThrow(
      "scale: this operator is no longer defined",
    );
  });
});
