import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as torch from "torch-wasm";
import { runOracle } from "../../scripts/oracle.ts";
import { casesOf } from "../support/cases.js";
import { scoped } from "../support/scoped.js";
import { startTraining } from "../support/training-models.js";

const { nn, optim } = torch;
const { lrScheduler } = optim;
const { DataLoader, TensorDataset } = torch.utils.data;
const curves = casesOf("training_cases");

test.each(curves.names)("the %s follows PyTorch's loss curve", (name) => {
  const { batches, losses } = curves.json(name);
  const training = startTraining(name, batches);
  const errors = losses.map((loss) => Math.abs(training.step() - loss));
  torch.dispose(training);
  expect(losses.at(-1)).toBeLessThan(0.9 * losses[0]);
  expect(Math.max(...errors)).toBeLessThan(1e-4 * losses[0]);
});

describe("a checkpoint", () => {
  const STEPS = 4;
  const RECIPES = {
    SGD: [
      { lr: 0.1, momentum: 0.9, weightDecay: 0.01 },
      (optimizer) => new lrScheduler.MultiStepLR(optimizer, [2, 6, 10], 0.5),
    ],
    Adam: [
      { lr: 0.01, betas: [0.8, 0.9], amsgrad: true },
      (optimizer) => new lrScheduler.CosineAnnealingLR(optimizer, 12),
    ],
    AdamW: [
      { lr: 0.01, weightDecay: 0.5 },
      (optimizer) => {
        const parts = [new lrScheduler.LinearLR(optimizer), new lrScheduler.ExponentialLR(optimizer, 0.8)];
        return new lrScheduler.SequentialLR(optimizer, parts, [6]);
      },
    ],
    RMSprop: [{ momentum: 0.5, centered: true }, (optimizer) => new lrScheduler.StepLR(optimizer, 3, 0.5)],
  };

  function start(name, seed) {
    torch.manualSeed(0);
    const [inputs, targets] = [torch.randn([16, 4]), torch.randn([16, 2])];
    torch.manualSeed(seed);
    const model = new nn.Sequential(
      new nn.Linear(4, 8, false),
      new nn.BatchNorm1d(8),
      new nn.Tanh(),
      new nn.Linear(8, 2),
    );
    const optimizer = new optim[name](model.parameters(), RECIPES[name][0]);
    const parts = { model, optimizer, scheduler: RECIPES[name][1](optimizer) };
    const step = () => {
      optimizer.zeroGrad();
      nn.functional.mseLoss(model.forward(inputs), targets).backward();
      optimizer.step();
      parts.scheduler.step();
    };
    return {
      train(steps) {
        for (let i = 0; i < steps; i++) torch.scope(step);
        return torch.scope(() => Object.values(model.stateDict()).flatMap((tensor) => tensor.flatten().tolist()));
      },
      async save(target) {
        const states = Object.fromEntries(Object.entries(parts).map(([key, part]) => [key, part.stateDict()]));
        const saving = torch.save({ ...states, inputs, targets, steps: STEPS }, target);
        torch.dispose(states);
        return saving;
      },
      async load(source) {
        const saved = await torch.load(source);
        for (const [key, part] of Object.entries(parts)) part.loadStateDict(saved[key]);
        torch.dispose(saved);
      },
      [Symbol.dispose]: () => torch.dispose([parts, inputs, targets]),
    };
  }

  test.each(Object.keys(RECIPES))("of %s resumes exactly, also from before the first step", async (name) => {
    using original = start(name, 1);
    for (let round = 0; round < 2; round++) {
      using resumed = start(name, 2);
      await resumed.load(await original.save());
      expect(resumed.train(STEPS)).toEqual(original.train(STEPS));
    }
  });

  test("goes to Python, is trained on there, and comes back", async () => {
    const folder = mkdtempSync(join(tmpdir(), "checkpoints-"));
    const expected = {};
    for (const name of Object.keys(RECIPES)) {
      using original = start(name, 1);
      original.train(STEPS);
      await original.save(join(folder, `${name}.pt`));
      expected[name] = original.train(2 * STEPS);
    }
    runOracle("resume_training", [folder]);
    for (const name of Object.keys(RECIPES)) {
      using resumed = start(name, 2);
      await resumed.load(join(folder, `${name}.pt`));
      expect(resumed.train(STEPS)).toEqual(expected[name].map((value) => expect.closeTo(value, 5)));
    }
    rmSync(folder, { recursive: true });
  });
});

describe("DataLoader", () => {
  const rowsOf = (loader) => Array.from(loader, ([rows]) => rows.tolist());

  scoped("gives each sample once in an epoch, in a new order if it shuffles", () => {
    const dataset = new TensorDataset(torch.arange(7), torch.arange(7).mul(2));
    expect(rowsOf(new DataLoader(dataset, 3))).toEqual([[0, 1, 2], [3, 4, 5], [6]]);
    expect(rowsOf(new DataLoader(dataset, { batchSize: 3, dropLast: true }))).toHaveLength(2);
    const loader = new DataLoader(dataset, { batchSize: 3, shuffle: true });
    torch.manualSeed(0);
    const [first, second] = [rowsOf(loader).flat(), rowsOf(loader).flat()];
    expect(first).not.toEqual(second);
    expect(first.toSorted()).toEqual([0, 1, 2, 3, 4, 5, 6]);
    for (const [rows, doubled] of loader) expect(rows.mul(2).equal(doubled)).toBe(true);
  });

  test("frees each batch unless it is kept, however the loop ends", () => {
    const dataset = { length: 9, get: (i) => ({ image: torch.ones([2]).mul(i), rest: [BigInt(i), `no. ${i}`] }) };
    const before = torch.memory.stats().liveHandles;
    let kept;
    for (const { image, rest } of new DataLoader(dataset, 2)) {
      expect(torch.memory.stats().liveHandles).toBe(before + 2);
      if (rest[1][0] !== "no. 4") continue;
      expect(rest[0].dtype).toBe(torch.int64);
      kept = torch.keep(image);
      break;
    }
    expect(kept.tolist().flat()).toEqual([4, 4, 5, 5]);
    kept.dispose();
  });

  scoped("says what is wrong with its arguments", () => {
    expect(() => new TensorDataset(torch.ones([2]), torch.ones([3]))).toThrow("differ in their number of rows");
    expect(() => new DataLoader(torch.ones([2]))).toThrow("expected a dataset");
    expect(() => new DataLoader(new TensorDataset(torch.ones([2])), 0)).toThrow(RangeError);
  });
});
