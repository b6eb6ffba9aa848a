import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { replayGradient } from "../support/gradients.js";
import { operatorNamed } from "../support/replay.js";
import { decode } from "../support/values.js";

const cases = casesOf("autograd_cases");

test("random programs of views and writes have PyTorch's gradients", () => {
  const programs = cases.json("programs");
  expect(programs.length).toBeGreaterThan(100);
  for (const program of programs) {
    torch.scope(() => {
      const leaves = decode(program.leaves).map((leaf) => leaf.requiresGrad_());
      const values = [...leaves.map((leaf) => leaf.clone()), torch.ones([3, 3], { dtype: torch.float64 })];
      for (const [name, operands, rest] of program.steps)
        values.push(operatorNamed(`aten::${name}`)(...operands.map((i) => values[i]), ...rest));
      expect(values.map((value) => value.requiresGrad)).toEqual(program.requiresGrad);
      const terms = decode(program.weights).map((weight, i) => values[i].mul(weight).sum());
      const gradients = torch.autograd.grad(torch.stack(terms).sum(), leaves, { materializeGrads: true });
      expect(gradients).toMatchPyTorch(program.gradients);
    });
  }
});

test.each(["recurrent", "kernels", "ties"])("the %s cases have PyTorch's gradients", (name) => {
  const outcomes = cases.json(name).map(replayGradient);
  expect(outcomes.filter(({ wrong, unsupported }) => wrong ?? unsupported)).toEqual([]);
});

describe("a trainable program", () => {
  const load = () => torch.export.load(cases.path("tuned.pt2"), { trainable: true });
  const { batch, parameters, state } = cases.json("tuned");

  test("is fine-tuned as in Python, with tied and frozen weights and a region without gradients", async () => {
    using program = await load();
    expect(program.namedParameters().map(([name, { requiresGrad }]) => [name, requiresGrad])).toEqual(parameters);
    for (let step = 0; step < 3; step++) {
      torch.scope(() => {
        const [images, labels] = decode(batch);
        torch.nn.functional.crossEntropy(program.forward(images), labels).backward();
        for (const parameter of program.parameters().filter(({ grad }) => grad)) {
          torch.noGrad(() => parameter.sub_(parameter.grad, { alpha: 0.1 }));
          parameter.grad = null;
        }
      });
    }
    torch.scope(() => expect(program.stateDict()).toMatchPyTorch(state));
  });

  test("owns its parameters, whatever scope asked for them", async () => {
    const program = await load();
    let first;
    torch.scope(() => void ([first] = program.parameters()));
    expect([first.disposed, program.parameters()[0] === first]).toEqual([false, true]);
    first.dispose();
    const [again] = program.parameters();
    expect(again.isLeaf && again.requiresGrad).toBe(true);
    program.dispose();
    expect(again.disposed).toBe(true);
  });

  test("records nothing for frozen parameters", async () => {
    using program = await load();
    for (const parameter of program.parameters()) parameter.requiresGrad_(false);
    torch.scope(() => expect(program.forward(decode(batch)[0]).requiresGrad).toBe(false));
  });
});
