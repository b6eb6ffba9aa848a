import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { decodeOptions, decodePlain } from "../support/arguments.js";
import { scoped } from "../support/scoped.js";
import { camelCase, decode } from "../support/values.js";

const { nn, optim } = torch;
const cases = casesOf("optimizer_cases");

const leaf = (shape) => torch.ones(shape).requiresGrad_();

test.each(cases.json("optimizers"))("$name matches PyTorch (case %#)", ({ name, options, steps, ...expected }) => {
  torch.scope(() => {
    const parameters = decode(expected.parameters).map((tensor) => tensor.detach().requiresGrad_());
    const groups = [{ params: parameters.slice(0, 2) }, { params: parameters.slice(2), lr: 0.05 }];
    using optimizer = new optim[name](groups, ...decodeOptions(options));
    for (const gradients of steps) {
      decode(gradients).forEach((gradient, i) => (parameters[i].grad = gradient));
      optimizer.step();
    }
    expect(parameters).toMatchPyTorch(expected.result);
    expect(optimizer.stateDict()).toMatchPyTorch(expected.state);
  });
});

function makeScheduler(optimizer, name, ...args) {
  if (name === "SequentialLR") args[0] = args[0].map((part) => makeScheduler(optimizer, ...part));
  return new optim.lrScheduler[name](optimizer, ...(name === "LambdaLR" ? [(epoch) => 1 / (epoch + 1)] : args));
}

test.each(cases.json("schedulers"))(
  "$name matches PyTorch, and resumes (case %#)",
  ({ specs, algorithm, metrics, rows }) => {
    torch.scope(() => {
      const start = () => {
        const optimizer = new optim[algorithm]([0.1, 0.02].map((lr) => ({ params: leaf([1]), lr })));
        return [optimizer, ...specs.map((spec) => makeScheduler(optimizer, ...spec))];
      };
      let parts = start();
      rows.forEach((row, epoch) => {
        const actual = parts[0].paramGroups.flatMap(({ lr, momentum, betas }) => [lr, momentum ?? betas[0]]);
        expect(actual).toEqual(row.map((value) => expect.closeTo(value, 12)));
        for (const scheduler of parts.slice(1)) scheduler.step(metrics[epoch]);
        const states = parts.map((part) => part.stateDict());
        parts = start();
        parts.forEach((part, i) => part.loadStateDict(states[i]));
      });
    });
  },
);

test.each(cases.json("clipping"))("$name matches PyTorch (case %#)", ({ name, args, before, result, after }) => {
  torch.scope(() => {
    const parameters = decode(before).map((grad) => Object.assign(leaf(grad.shape), { grad }));
    expect(nn.utils[camelCase(name)]([...parameters, leaf([1])], ...args.map(decodePlain)) ?? null).toMatchPyTorch(
      result,
    );
    expect(parameters.map(({ grad }) => grad)).toMatchPyTorch(after);
  });
});

scoped("a step is the same on many threads' worth of elements, and in 16 bits", () => {
  const stepped = (shape, dtype) => {
    const parameter = torch.ones(shape, { dtype }).requiresGrad_();
    parameter.grad = torch.full(shape, 2, { dtype });
    using optimizer = new optim.AdamW([parameter], { lr: 0.25, weightDecay: 1 });
    optimizer.step();
    return [parameter.min().item(), parameter.max().item()];
  };
  expect(stepped([100_003], torch.float32)).toEqual([expect.closeTo(0.5, 6), stepped([1], torch.float32)[0]]);
  expect(stepped([5], torch.bfloat16)).toEqual([0.5, 0.5]);
});

scoped("a step counts as a write, so a graph from before it cannot be used", () => {
  const x = leaf([2]);
  const loss = x.mul(x).sum();
  x.grad = torch.ones([2]);
  new optim.SGD([x]).step();
  expect(() => loss.backward()).toThrow(torch.TorchError);
});

scoped("an optimizer says what is wrong, and a load that fails changes nothing", () => {
  const x = leaf([2]);
  expect(() => new optim.SGD([x], { learningRate: 1 })).toThrow("SGD: there is no option 'learningRate'");
  expect(() => new optim.SGD([x], { lr: -1 })).toThrow(RangeError);
  expect(() => new optim.SGD([x], { nesterov: true })).toThrow("needs momentum");
  expect(() => new optim.Adam([x], { betas: [0.9, 1] })).toThrow("betas[1]");
  expect(() => new optim.Adam(x)).toThrow("expected a list of parameters");
  expect(() => new optim.Adam([x, x])).toThrow("given twice");
  expect(() => new optim.Adam([x.mul(2)])).toThrow("computed from others");

  using optimizer = new optim.Adam([x]);
  x.grad = torch.ones([2]);
  optimizer.step();
  const saved = optimizer.stateDict();
  saved.param_groups[0].lr = 5;
  saved.state.get(0).exp_avg_sq = torch.ones([3]);
  expect(() => optimizer.loadStateDict(saved)).toThrow("'exp_avg_sq' has the shape [3], not [2]");
  expect(() => optimizer.loadStateDict(new optim.SGD([x]).stateDict())).toThrow("it has no 'betas'");
  expect(() => optimizer.loadStateDict(new optim.Adam([x, leaf([1])]).stateDict())).toThrow("[2] parameters, not [1]");
  expect([optimizer.paramGroups[0].lr, optimizer.state.get(x).step.item()]).toEqual([1e-3, 1]);
  expect(() => torch.ops.torch_wasm.sgd_step(x.detach(), torch.ones([3]), null, 1, 0, false, 0, 0, false)).toThrow(
    "to be like the gradient",
  );
});
