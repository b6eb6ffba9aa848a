import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { decodeOptions, decodePlain } from "../support/arguments.js";
import { scoped } from "../support/scoped.js";
import { camelCase, decode } from "../support/values.js";

const { nn } = torch;
const cases = casesOf("module_cases");
const CLOSE = { shareOfLargest: 1e-5 };

/** `made` collects every module, since a stack copies the layer that it is given. */
function construct({ module, args, options }, made) {
  const values = args.map((arg) => (arg?.module ? construct(arg, made) : decodePlain(arg)));
  made.push(new nn[module](...values, ...decodeOptions(options)));
  return made.at(-1);
}

const namesOf = (pairs) => pairs.map(([name]) => name);

test.each(cases.json("modules"))("$module matches PyTorch (case %#)", (expected) => {
  const made = [];
  torch.manualSeed(expected.seed);
  const module = torch.scope(() => construct(expected, made));
  try {
    const run = (forward, output) =>
      torch.scope(() => {
        const storages = new Map();
        const tensors = new Map();
        // Attention can tell whether it gets one tensor three times.
        const inputs = expected.inputs.map((input) => {
          const key = JSON.stringify([input.data, input.shape]);
          return (input.tensor && tensors.get(key)) || tensors.set(key, decode(input, storages)).get(key);
        });
        torch.manualSeed(expected.seed);
        const result = forward(...inputs, ...decodeOptions(expected.keywords));
        expect(result).toMatchPyTorch(output, CLOSE);
        if (module.training && expected.gradients) (result[0] ?? result).sin().sum().backward();
      });
    torch.scope(() => {
      expect(Object.keys(module.stateDict())).toEqual(namesOf(expected.initial.dict));
      expect(namesOf(module.namedParameters())).toEqual(expected.parameters);
      expect(namesOf(module.namedModules())).toEqual(expected.modules);
      expect(module.stateDict()).toMatchPyTorch(expected.initial, { rtol: 1e-6, atol: 1e-6 });
      module.loadStateDict(decode(expected.loaded));
      run(module.forward, expected.trained);
      expect(Object.fromEntries(module.namedBuffers())).toMatchPyTorch(expected.tracked);
      if (!expected.gradients) return;
      const gradients = torch.cat(module.parameters().map(({ grad }) => grad.flatten()));
      expect(gradients).toMatchPyTorch(expected.gradients, { shareOfLargest: 1e-4 });
    });
    run(module.eval().forward, expected.evaluated);
    using compiled = torch.compile(module);
    for (let call = 0; call < 2; call++) run(compiled, expected.evaluated);
  } finally {
    torch.dispose(made);
  }
});

test.each(cases.json("init"))(
  "init.$name matches PyTorch (case %#)",
  ({ name, shape, args, options, seed, result }) => {
    using tensor = torch.empty(shape).requiresGrad_();
    torch.manualSeed(seed);
    expect(nn.init[camelCase(name)](tensor, ...args, ...(Object.keys(options).length > 0 ? [options] : []))).toBe(
      tensor,
    );
    expect(tensor).toMatchPyTorch(result);
  },
);

class Net extends nn.Module {
  first = new nn.Linear(2, 3);
  scale = new nn.Parameter(torch.ones([3]));
  calls = new nn.Buffer(torch.zeros([]));
  scratch = new nn.Buffer(torch.zeros([1]), { persistent: false });
  byName = new nn.ModuleDict({ norm: new nn.BatchNorm1d(3), again: this.first });
  rest = new nn.ModuleList([new nn.Dropout(0.5), new nn.Linear(3, 1, false)]);
  plain = torch.ones([1]);

  forward(x) {
    this.calls.add_(1);
    x = this.byName.get("norm").forward(this.first.forward(x).relu().mul(this.scale));
    for (const layer of this.rest) x = layer.forward(x);
    return x;
  }
}

const makeNet = () => torch.scope(() => [new Net()].map((net) => (net.plain.dispose(), net))[0]);
const valuesOf = (module) => torch.scope(() => Object.values(module.stateDict()).map((tensor) => tensor.tolist()));

describe("a subclass of Module", () => {
  test("has its fields as parts, and counts what is shared once", () => {
    using net = makeNet();
    const parameters = [
      "scale",
      "first.weight",
      "first.bias",
      "byName.norm.weight",
      "byName.norm.bias",
      "rest.1.weight",
    ];
    expect(namesOf(net.namedParameters())).toEqual(parameters);
    expect(namesOf(net.namedBuffers({ recurse: false }))).toEqual(["calls", "scratch"]);
    expect(namesOf(net.namedChildren())).toEqual(["first", "byName", "rest"]);
    const keys = torch.scope(() => Object.keys(net.stateDict()));
    expect(keys).toContain("byName.again.weight");
    expect(keys).not.toContain("scratch");
    expect(net.byName.get("norm").runningMean).toBe(net.byName.get("norm").running_mean);
    const visited = [];
    net.rest.apply((module) => visited.push(module.constructor.name));
    expect(visited).toEqual(["Dropout", "Linear", "ModuleList"]);
    expect(
      net
        .eval()
        .modules()
        .some((module) => module.training),
    ).toBe(false);
  });

  test("owns its weights whatever scope made them, and leaves no temporaries", () => {
    let net;
    torch.scope(() => void (net = new Net()));
    using x = torch.randn([4, 2]);
    const before = torch.memory.stats().liveHandles;
    using y = net.forward(x);
    expect(torch.memory.stats().liveHandles).toBe(before + 1);
    torch.scope(() => y.sum().backward());
    expect(net.parameters().every(({ grad }) => grad !== null)).toBe(true);
    net.zeroGrad({ setToNone: false });
    expect(net.scale.grad.tolist()).toEqual([0, 0, 0]);
    net.zeroGrad();
    expect(net.scale.grad).toBeNull();
    net.dispose();
    expect(() => net.forward(x)).toThrow(torch.DisposedError);
  });

  scoped("can be frozen, and converted with its ties", () => {
    using net = makeNet();
    net.byName.set("tied", new nn.Module()).get("tied").weight = net.scale;
    net.requiresGrad_(false).to(torch.float64);
    const y = net.forward(torch.ones([4, 2], { dtype: torch.float64 }));
    expect([y.dtype, y.requiresGrad]).toEqual([torch.float64, false]);
    expect(net.byName.get("tied").weight).toBe(net.scale);
  });

  scoped("is unchanged by a load that fails", () => {
    using net = makeNet();
    using other = makeNet();
    const before = valuesOf(net);
    const { scale, ...state } = other.stateDict();
    expect(() => net.loadStateDict({ ...state, extra: scale })).toThrow(/'scale' is missing\n.*'extra' is unexpected/);
    const misfit = { ...state, scale, "rest.1.weight": torch.ones([3]) };
    expect(() => net.loadStateDict(misfit, { strict: false })).toThrow("has the shape [3], not [1, 3]");
    expect(() => net.loadStateDict({ ...misfit, "rest.1.weight": 1 })).toThrow("is 1, not a tensor");
    expect(valuesOf(net)).toEqual(before);
    expect(net.loadStateDict(state, { strict: false })).toEqual({ missingKeys: ["scale"], unexpectedKeys: [] });
    expect(valuesOf(net)).toEqual(valuesOf(other));
  });
});

scoped("a module says what is wrong with its arguments", () => {
  expect(() => new nn.Linear(2, 3, { bais: false })).toThrow(new TypeError("Linear: there is no option 'bais'"));
  expect(() => new nn.Linear(2)).toThrow("'outFeatures' is missing");
  expect(() => new nn.Linear(2, 3, "no")).toThrow("expected 'bias' to be a boolean");
  expect(() => new nn.Linear(2, 3, { dtype: torch.int64 })).toThrow();
  expect(() => new nn.Conv2d(3, 4, 3, { groups: 2 })).toThrow("multiples of 'groups'");
  expect(() => new nn.Conv2d(3, 4, [3, 3, 3])).toThrow("expected 2 kernel sizes");
  expect(() => new nn.Dropout(1.5)).toThrow(RangeError);
  expect(() => new nn.TransformerEncoderLayer(8, 2, -1)).toThrow();
  expect(() => new nn.Sequential(nn.ReLU)).toThrow("expected a Module, but got a function");
  expect(() => new nn.ModuleDict({ train: new nn.ReLU() })).toThrow("cannot name a part");
  expect(() => new nn.Module().forward()).toThrow("has no forward method");
  using norm = new nn.BatchNorm2d(2);
  expect(() => norm.forward(torch.ones([3, 2]))).toThrow("expected 4 dimensions, but got 2");
});
