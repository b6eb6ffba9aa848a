import * as torch from "torch-wasm";
import { scoped } from "../support/scoped.js";

const { nn } = torch;

function expectClose(actual, expected) {
  expect([actual.shape, actual.dtype]).toEqual([expected.shape, expected.dtype]);
  expect(actual.sub(expected).abs().max().item()).toBeLessThanOrEqual(1e-5 * expected.abs().max().item());
}

/** With `traces`, which counts how often the function itself has run. */
function counting(body) {
  const compiled = torch.compile((...args) => (compiled.traces++, body(...args)));
  return Object.assign(compiled, { traces: 0 });
}

const makeModel = () =>
  new nn.Sequential(
    new nn.Conv2d(3, 8, 3),
    new nn.BatchNorm2d(8),
    new nn.ReLU(true),
    new nn.Flatten(),
    new nn.Dropout(0),
    new nn.Linear(8 * 4 * 4, 16),
  ).eval();

scoped("a module becomes packed and fused operators, and keeps its weights", () => {
  using model = makeModel();
  const weights = model.parameters().map((parameter) => parameter.tolist());
  using compiled = torch.compile(model);
  compiled(torch.randn([2, 3, 6, 6]));
  const x = torch.randn([2, 3, 6, 6]);
  const names = [];
  const y = torch.dispatchMode(
    (op, args) => (names.push(op.name), op(...args)),
    () => compiled.forward(x),
  );
  expectClose(y, model.forward(x));
  expect(y.requiresGrad).toBe(false);
  expect(names.filter((name) => !/flatten|contiguous/.test(name))).toEqual([
    "torch_wasm::packed_convolution",
    "torch_wasm::packed_linear",
  ]);
  expect(model.parameters().map((parameter) => parameter.tolist())).toEqual(weights);
});

scoped("new shapes, strides, dtypes and other arguments are traced anew, and old ones are not", () => {
  const body = (x, { factor }) => x.mul(factor).add(x.size(0));
  using compiled = counting(body);
  const square = () => torch.randn([3, 3]);
  const calls = () => [
    [square(), { factor: 2 }],
    [square(), { factor: 3 }],
    [square(), { factor: square() }],
    [square().t(), { factor: 2 }],
    [square().to(torch.float64), { factor: 2 }],
    [torch.randn([4]), { factor: 2 }],
  ];
  for (const args of [...calls(), ...calls()]) expectClose(compiled(...args), body(...args));
  expect(compiled.traces).toBe(6);
  expect(() => compiled(square(), { factor: new Float32Array(1) })).toThrow("cannot take an instance of Float32Array");
});

scoped("an input that is given twice, or captured too, is told apart later", () => {
  const [a, b] = [torch.tensor([1, 2]), torch.tensor([10, 20])];
  using compiled = torch.compile((x, y) => x.sub(y).add(a));
  expect([compiled(a, a), compiled(b, a), compiled(a, b), compiled(b, b)].map((z) => z.tolist())).toEqual([
    [1, 2],
    [10, 20],
    [-8, -16],
    [1, 2],
  ]);
});

describe("no result is stale after", () => {
  const train = (model, x) => {
    model.forward(x).sum().backward();
    new torch.optim.SGD(model.parameters(), 0.1).step();
  };
  test.each([
    ["a step of an optimizer", train],
    ["a write through a view", (model) => model.at(5).weight.detach().select(0, 1).fill_(2)],
    ["a write to lent memory", (model) => model.at(0).weight.withData((data) => void data.fill(1))],
    ["a write to a storage", (model) => model.at(5).weight.untypedStorage().fill(0)],
    ["a load", (model) => [makeModel()].forEach((other) => (model.loadStateDict(other.stateDict()), other.dispose()))],
    [
      "new statistics",
      (model) => nn.functional.batchNorm(torch.randn([4, 8]), ...model.at(1).buffers().slice(0, 2), { training: true }),
    ],
    ["a change of mode", (model) => model.train()],
    ["a change of a field", (model) => (model.at(1).eps = 0.5)],
    ["a new layer", (model) => model.append(new nn.Tanh())],
  ])("%s", (_, change) => {
    torch.scope(() => {
      using model = makeModel();
      using compiled = counting((x) => model.forward(x));
      const x = torch.randn([2, 3, 6, 6]);
      const [before] = [compiled(x), compiled(x)];
      change(model, x);
      for (let call = 0; call < 2; call++) expectClose(compiled(x), model.forward(x));
      expect(compiled(x).allclose(before)).toBe(false);
      expect(compiled.traces).toBe(2);
    });
  });
});

scoped("writes happen once in each call: to inputs, to captured tensors and to literals", () => {
  const total = torch.zeros([2]);
  using compiled = counting((x) => {
    total.add_(x.mul_(2));
    return torch.tensor([1, 1]).add_(total);
  });
  const x = torch.tensor([1, 2]);
  expect([compiled(x), compiled(x), compiled(x)].map((y) => y.tolist()).flat()).toEqual([3, 5, 7, 13, 15, 29]);
  total.zero_();
  expect([compiled(x).tolist(), x.tolist(), compiled.traces]).toEqual([[17, 33], [16, 32], 1]);
});

scoped("results keep their nesting, random numbers are drawn anew, and a weight is not handed out", () => {
  const weight = torch.ones([2]);
  using inner = torch.compile((x) => x.topk(1));
  using compiled = torch.compile((x) => ({ best: inner(x), rest: [torch.rand([2]), weight.view([2]), 7, null] }));
  const [, second, third] = [0, 1, 2].map((i) => compiled(torch.tensor([1, i * 2])));
  expect([third.best.values.item(), third.best.indices.item(), ...third.rest.slice(2)]).toEqual([4, 1, 7, null]);
  expect(second.rest[0].equal(third.rest[0])).toBe(false);
  third.rest[1].zero_();
  expect(weight.tolist()).toEqual([1, 1]);
});

test.each([
  ["item", (x) => (x.sum().item() > 0 ? x : x.neg())],
  ["tolist", (x) => x.mul(x.tolist()[0])],
  ["toTypedArray", (x) => torch.tensor(x.t().exp().toTypedArray())],
  ["withData", (x) => x.withData((data) => data[0])],
  ["a storage", (x) => x.exp().untypedStorage().read()],
  ["a tensor as a number", (x) => nn.functional.leakyRelu(x, x.sum())],
  ["equal", (x) => (x.equal(x.abs()) ? x : x.neg())],
  ["nonzero", (x) => x.nonzero()],
  ["a mask", (x) => x.get(x.gt(0))],
  ["maskedSelect", (x) => x.maskedSelect(x.gt(0))],
  ["oneHot", (x) => nn.functional.oneHot(x.abs().to(torch.int64))],
])("depending on values through %s is refused", (_, body) => {
  using x = torch.tensor([1, -2, 3]);
  using compiled = torch.compile(body);
  expect(() => compiled(x)).toThrow(torch.NotSupportedError);
  expect(() => compiled(x)).toThrow(/cannot trace.*the values of/);
  expect(x.tolist()).toEqual([1, -2, 3]);
});

scoped("operators whose shapes are fixed are traced, whatever their kernels read", () => {
  const body = (x) => {
    const { hist, binEdges } = torch.histogramdd(x.view([-1, 1]), [4]);
    return torch.fft
      .ifft(x.indexPut([x.gt(0)], torch.ones([])))
      .abs()
      .add(hist)
      .add(binEdges[0].sum());
  };
  using compiled = torch.compile(body);
  for (const x of [torch.randn([4]), torch.randn([4])]) expectClose(compiled(x), body(x));
});

scoped("a captured tensor may be read, and decides again once it has changed", () => {
  const flag = torch.tensor(true);
  using compiled = counting((x) => (flag.item() ? x.add(1) : x.sub(1)));
  const results = [true, true, false].map((value) => (value || flag.fill_(value), compiled(torch.zeros([])).item()));
  expect([results, compiled.traces]).toEqual([[1, 1, -1], 2]);
});

test("it refuses gradients, passes errors on, outlives its scope, and can be disposed", () => {
  using x = torch.ones([2]).requiresGrad_();
  let compiled;
  torch.scope(() => {
    compiled = torch.compile((y, fails) => (fails ? y.view([3]) : y.exp()));
    torch.noGrad(() => compiled(x));
  });
  expect(() => compiled(x)).toThrow("is for inference");
  expect(() => torch.noGrad(() => compiled(x, true))).toThrow(torch.TorchError);
  torch.noGrad(() => compiled(x)).dispose();
  compiled.dispose();
  expect(() => compiled(x)).toThrow(torch.DisposedError);
  expect(() => torch.compile({})).toThrow("takes a function or a Module");
});
