import { jest } from "@jest/globals";
import * as fc from "fast-check";
import * as torch from "torch-wasm";
import { scoped } from "../support/scoped.js";

const one = () => torch.ones([4]);
const live = () => torch.memory.stats().liveHandles;

async function collectGarbageUntil(isDone) {
  for (let round = 0; round < 100 && !isDone(); round++) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    globalThis.gc();
  }
}

describe("dispose", () => {
  test("frees at once, and is harmless the second time", () => {
    const x = one();
    x.dispose();
    using successor = torch.zeros([2]); // It takes the freed slot.
    x.dispose();
    expect([x.disposed, x.refCount, successor.tolist()]).toEqual([true, 0, [0, 0]]);
    expect(() => x.add(1)).toThrow(torch.DisposedError);
    expect(() => x.shape).toThrow("this Tensor has been disposed");
  });

  test("of a tuple disposes its tensors", () => {
    using x = one();
    let escaped;
    {
      using result = x.topk(2);
      escaped = result;
    }
    expect([escaped.values.disposed, escaped.indices.disposed, x.disposed]).toEqual([true, true, false]);
  });

  test("of a tensor leaves its views whole", () => {
    const x = torch.tensor([1, 2, 3]);
    using view = x.slice(0, 1);
    x.dispose();
    expect(view.tolist()).toEqual([2, 3]);
  });

  test("calls the callbacks once, even if one throws", () => {
    const callback = jest.fn();
    const x = one()
      .onDispose(() => JSON.parse("{"))
      .onDispose(callback);
    expect(() => x.dispose()).toThrow(SyntaxError);
    x.dispose();
    expect(callback).toHaveBeenCalledTimes(1);
  });

  test("a handle cannot be forged", () => {
    expect(() => new torch.Tensor(1, 1)).toThrow("Tensor cannot be constructed directly");
  });
});

describe("scope", () => {
  test("frees all but what it returns, found at any depth", () => {
    let temporary;
    const result = torch.scope(() => {
      temporary = one();
      const circular = { list: [one()], map: new Map([[one(), new Set([one()])]]), tuple: one().topk(1) };
      return Object.assign(circular, { circular });
    });
    expect([temporary.disposed, live()]).toEqual([true, 5]);
    torch.dispose(result);
  });

  test("hands its result to the scope around it", () => {
    let inner;
    torch.scope(() => {
      inner = torch.scope(one);
      expect(inner.disposed).toBe(false);
    });
    expect(inner.disposed).toBe(true);
  });

  test("does not take a handle that was made outside it", () => {
    using x = one();
    torch.scope(() => void torch.scope(() => x.add_(1)));
    expect(x.disposed).toBe(false);
  });

  test("spares what is kept", () => {
    let kept;
    torch.scope(() => void torch.scope(() => void (kept = torch.keep({ x: one() }))));
    expect(kept.x.tolist()).toEqual([1, 1, 1, 1]);
    kept.x.dispose();
  });

  test("frees everything when its function throws", () => {
    expect(() => torch.scope(() => one().add(torch.ones([3])))).toThrow("broadcast");
  });

  test.each([
    ["scope", torch.scope],
    ["inferenceMode", torch.inferenceMode],
    ["profile", torch.profiler.profile],
  ])("%s refuses a function that returns a promise", (name, run) => {
    const body = jest.fn();
    expect(() => run(async () => body())).toThrow(`${name} takes a synchronous function`);
    expect(() => run(() => Promise.resolve())).toThrow(TypeError);
    expect(body).not.toHaveBeenCalled();
  });
});

test("retain outlasts dispose and scopes, until release", () => {
  let x;
  torch.scope(() => {
    x = one().retain().retain();
    expect(x.refCount).toBe(3);
  });
  x.dispose();
  expect([x.refCount, x.release(), x.disposed]).toEqual([2, false, false]);
  expect([x.release(), x.disposed, x.release()]).toEqual([true, true, false]);
  expect(one().release()).toBe(true);
});

test("a forgotten handle is freed by the finalizer", async () => {
  const callback = jest.fn();
  (() => void one().onDispose(callback))();
  using survivor = one();
  await collectGarbageUntil(() => live() === 1);
  expect(callback).toHaveBeenCalledTimes(1);
  expect(survivor.numel()).toBe(4);
});

describe("debug mode", () => {
  beforeEach(() => torch.memory.setDebug(true));
  afterEach(() => torch.memory.setDebug(false));

  function makeSuspect() {
    return one();
  }

  test("says where a live handle was made", () => {
    using x = makeSuspect();
    one().dispose();
    expect(torch.memory.leaks()).toEqual([
      { kind: x.constructor.name, madeAt: expect.stringContaining("makeSuspect") },
    ]);
  });

  test("says where a dead handle was made and disposed", () => {
    const x = makeSuspect();
    (function disposeEarly() {
      x.dispose();
    })();
    expect(() => x.relu()).toThrow(/It was made[^]*makeSuspect[^]*and disposed[^]*disposeEarly/);
  });

  test("reports a handle that only the finalizer freed", async () => {
    const warn = jest.spyOn(console, "warn").mockImplementation(() => undefined);
    makeSuspect();
    await collectGarbageUntil(() => live() === 0);
    expect(warn).toHaveBeenCalledWith(expect.stringContaining("makeSuspect"));
    warn.mockRestore();
  });
});

test("any sequence of operations ends with nothing live", async () => {
  const actions = ["create", "view", "tuple", "nativeTuple", "dispose", "retain", "keep", "fail", "throw"];
  const { steps } = fc.letrec((tie) => ({
    steps: fc.array(fc.tuple(fc.oneof({ maxDepth: 4 }, fc.constantFrom(...actions), tie("steps")), fc.nat()), {
      maxLength: 12,
    }),
  }));
  const interruption = new Error("thrown on purpose");

  const property = fc.property(steps, (program) => {
    const tensors = [];
    const retained = [];
    const kept = [];
    const perform = ([action, pick]) => {
      const x = tensors[pick % tensors.length];
      if (action === "throw") throw interruption;
      if (Array.isArray(action)) performInScope(action, pick);
      else if (action === "create" || !x) tensors.push(one());
      else if (x.disposed) expect(() => x.neg()).toThrow(torch.DisposedError);
      else if (action === "view") tensors.push(x.view([-1]));
      else if (action === "tuple") tensors.push(x.sort().values);
      else if (action === "nativeTuple") tensors.push(torch.c10.Tuple.create(x, [x]).value()[1][0]);
      else if (action === "dispose") x.dispose();
      else if (action === "retain") retained.push(x.retain());
      else if (action === "keep") kept.push(torch.keep(x));
      else expect(() => x.view([3])).toThrow(torch.TorchError);
      // Whatever is alive still has its own values.
      for (const tensor of tensors.slice(-3)) if (!tensor.disposed) expect(tensor.tolist()).toEqual([1, 1, 1, 1]);
    };
    const performInScope = (body, pick) => {
      try {
        torch.scope(() => {
          body.forEach(perform);
          return pick === undefined ? null : tensors[pick % tensors.length];
        });
      } catch (error) {
        if (error !== interruption) throw error;
      }
    };
    performInScope(program);
    for (const handle of retained) handle.release();
    torch.dispose(kept);
    expect(torch.memory.stats()).toMatchObject({ liveHandles: 0, tensorBytes: 0 });
  });
  await fc.assert(property, { seed: 3, numRuns: 500 });
});

scoped("a million scoped calls and 100,000 errors leave the heap and the stack as they were", () => {
  const [x, other] = [one(), torch.ones([3])];
  const failures = [
    () => x.add(other),
    () => x.softmax("last"),
    () => torch.inferenceMode(() => JSON.parse("{")),
    () => torch.empty([2 ** 40]),
  ];
  const exercise = (calls, errors) => {
    let caught = 0;
    for (let i = 0; i < calls; i++) torch.scope(() => void x.add(x));
    for (let i = 0; i < errors; i++) {
      try {
        failures[i % failures.length]();
      } catch {
        caught++;
      }
    }
    expect(caught).toBe(errors);
    const { heapBytes, heapUsedBytes, stackBytes } = torch.memory.stats();
    return { heapBytes, heapUsedBytes, stackBytes };
  };
  // The first use of an operator parses its schema, which stays.
  const before = exercise(1, failures.length);
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 0; // Jest maps every stack to its sources, slowly.
  const after = exercise(1_000_000, 100_000);
  Error.stackTraceLimit = limit;
  expect(after).toEqual(before);
});
