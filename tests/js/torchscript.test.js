import { readFileSync } from "node:fs";
import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { findScriptDifferences } from "../support/scripts.js";
import { decode } from "../support/values.js";
import { latin1, rezip } from "../support/zip.js";

describe.each(["torch-2.5", "torch-2.10", "torch-2.13"])("archives from the %s environment", (environmentName) => {
  const cases = casesOf("script_cases", { environmentName });

  test.each(cases.names)("%s matches PyTorch, optimized and not", async (name) => {
    expect(await findScriptDifferences(cases, name)).toEqual([]);
    expect(await findScriptDifferences(cases, name, { optimize: false })).toEqual([]);
  });
});

const cases = casesOf("script_cases");
const pathOf = (name) => cases.path(`${name}.pt`);
const inputsOf = (name) => decode(cases.json(name).steps.find(({ method }) => method === "forward").inputs);

function withModule(title, name, body) {
  test(title, async () => {
    using module = await torch.jit.load(pathOf(name));
    torch.scope(() => void body(module));
  });
}

describe("a module", () => {
  test.each(["scripted", "traced", "frozen", "saved_in_training"])("that is %s is fused", async (name) => {
    using module = await torch.jit.load(pathOf(name));
    const { events } = torch.scope(() => {
      const inputs = inputsOf(name);
      return torch.profiler.profile(() => void module.eval().forward(...inputs));
    });
    const names = events.map((event) => event.name.split("::")[1]).filter((each) => !/contiguous|size/.test(each));
    expect(names.join(" ")).toBe("packed_convolution packed_convolution mean.dim reshape packed_linear");
  });

  withModule("packs the layers of a submodule that is given a tensor from a list", "containers", (module) => {
    const inputs = inputsOf("containers");
    const { events } = torch.profiler.profile(() => void module.forward(...inputs));
    expect(events.map(({ name }) => name)).toContain("torch_wasm::packed_linear");
  });

  withModule("holds a weight once for all forms of its input", "wide", (module) => {
    const runOn = (...shape) => torch.scope(() => void module.forward(torch.ones(shape)));
    const before = torch.memory.stats().tensorBytes;
    for (const shape of [[64], [2, 64], [3, 2, 64]]) runOn(...shape);
    expect(torch.memory.stats().tensorBytes - before).toBeLessThan(1000);
  });

  withModule("gives and takes attributes", "streaming", (module) => {
    const [chunk] = inputsOf("streaming");
    const first = module.forward(chunk).item();
    expect(module.getAttribute("history")).toEqual([first]);
    expect(module.getAttribute("width")).toBe(6);
    module.setAttribute("state", null);
    module.setAttribute("gain", 2);
    expect(module.forward(chunk).item()).toBe(2 * first);

    module.getAttribute("front.weight").zero_();
    expect(module.getAttribute("front.weight").abs().sum().item()).toBeGreaterThan(0);
    module.setAttribute("front.weight", torch.zeros([6, 3]));
    expect(module.runMethod("front.forward", torch.ones([3])).tolist()).toEqual(
      module.getAttribute("front.bias").tolist(),
    );

    expect(() => module.setAttribute("gain", "loud")).toThrow("expected 'gain' to be float, but got 'loud'");
    expect(() => module.getAttribute("head.missing")).toThrow("Linear has no attribute 'missing'");
    expect(module.methodNames()).toEqual(["forward", "report", "reset"]);
  });

  withModule("checks its arguments, and takes keywords", "greedy", (module) => {
    const [prompt] = inputsOf("greedy");
    expect(module.forward(prompt, { stop: -1, limit: 2 })[0]).toHaveLength(2);
    expect(() => module.forward(prompt)).toThrow("forward lacks its argument 'stop'");
    expect(() => module.forward(prompt, 0.5)).toThrow("expected 'stop' of forward to be int, but got 0.5");
    expect(() => module.forward(prompt, 0, { most: 1 })).toThrow("forward has no parameter 'most'");
    expect(() => module.runMethod("backward")).toThrow("has no method 'backward'");
    expect(module.parameters()).toHaveLength(Object.keys(module.stateDict()).length - 1);
  });

  withModule("says where its code raised an exception", "raising", (module) => {
    expect(() => module.forward(torch.ones([1, 1]), -2)).toThrow(
      /code\/__torch__.*\.py:\d+.*ValueError: -2 is negative/,
    );
  });

  withModule("has its extra files", "traced", ({ extraFiles }) => {
    expect(new TextDecoder().decode(extraFiles["labels/en.txt"])).toBe("cat\ndög");
    expect(extraFiles.empty).toHaveLength(0);
  });

  test("that was traced has its example inputs", async () => {
    const inputs = await torch.jit.exampleInputs(pathOf("traced"));
    expect(inputs.map(({ shape }) => shape)).toEqual([[1, 3, 6, 6]]);
    torch.dispose(inputs);
    await expect(torch.jit.exampleInputs(pathOf("scripted"))).rejects.toThrow("no sample input");
  });

  test("is described without its weights", async () => {
    const summary = await torch.inspect(pathOf("unsupported"));
    expect(summary).toMatchObject({ format: "torchscript", training: true });
    expect(summary.inputs.map(({ name, type }) => `${name}: ${type}`)).toEqual(["x: Tensor", "is_asked: bool"]);
    expect(summary.operators).toContainEqual({ name: "sample::triple", count: 1, isSupported: false });
    expect((await torch.inspect(pathOf("wide"))).weights).toMatchObject([
      { name: "weight", shape: [64, 64] },
      { name: "bias" },
    ]);
  });
});

describe("an operator that is missing", () => {
  test("stops the load, with its file, line and name", async () => {
    await expect(torch.jit.load(pathOf("unsupported"))).rejects.toThrow(/code\/__torch__.*\.py:\d+: .*sample::triple/);
  });

  withModule("stops only the calls that reach it, if it is in a branch", "unreached", (module) => {
    const x = torch.ones([2]);
    expect(() => module.forward(x, true)).toThrow(/\.py:\d+.*aten::to_sparse is not supported/);
    expect(() => module.train().forward(x)).toThrow(torch.NotSupportedError);
    expect(module.eval().forward(x).tolist()).toEqual([2, 2]);
  });
});

describe("bad code", () => {
  /** An archive whose forward, which starts at line 3, has this body, and is followed by `rest`. */
  const withBody = (body, rest = "") =>
    rezip(readFileSync(pathOf("forking")), (name, bytes) =>
      name.endsWith("/__torch__.py")
        ? latin1(`class PlaceholderModule(Module):\n  def forward(self, x: Tensor):\n    ${body}\n${rest}`)
        : bytes,
    );
  const call = (name) => `__torch__.${name}(x)`;
  const doubling = Array.from(
    { length: 30 },
    (_, i) => `def f${i}(x):\n  ${call(`f${i + 1}`)}\n  ${call(`f${i + 1}`)}\n`,
  );

  test.each([
    [
      "an operator sign",
      "return x @ x",
      "",
      "__torch__.py:3: unsupported syntax: expected the end of the line, but got '@'",
    ],
    ["a lambda", "y = x\n    z = lambda: x", "", "__torch__.py:4: 'lambda' is not supported"],
    ["an open string", 'y = "text', "", "__torch__.py:3: a string does not end"],
    ["an unknown name", "return y", "", "__torch__.py:3: 'y' is not defined"],
    ["an unknown constant", "return CONSTANTS.c9", "", "__torch__.py:3: index 9 is out of range"],
    ["a wrong argument", 'return torch.relu(x, "a")', "", "__torch__.py:3: aten::relu is not supported with these"],
    ["deep brackets", `return ${"[".repeat(100_000)}`, "", "nested more than 128 deep"],
    ["a long chain", `return x${".y".repeat(100_000)}`, "", "nested more than 128 deep"],
    ["a deep tuple", "x = (x,)\n    ".repeat(1000), "", "nested more than 128 deep"],
    ["recursion", "return (self).forward(x)", "", "nested more than 128 deep"],
    ["exponential growth", `return ${call("f0")}`, `${doubling.join("")}def f30(x):\n  pass\n`, "beyond the limit"],
  ])("with %s is refused", async (_, body, rest, message) => {
    await expect(torch.jit.load(await withBody(body, rest))).rejects.toThrow(message);
  });

  test("is not looked for in another kind of file", async () => {
    await expect(torch.jit.load("web/models/digits.pt2")).rejects.toThrow("open it with torch.export.load");
  });
});
