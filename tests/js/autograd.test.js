import * as torch from "torch-wasm";
import { scoped } from "../support/scoped.js";

const leaf = (values) => torch.tensor(values, { requiresGrad: true });

describe("backward", () => {
  scoped("accumulates, and frees the graph unless it is retained", () => {
    const x = leaf([1, 2]);
    const y = x.mul(x).sum();
    y.backward({ retainGraph: true });
    y.backward();
    expect(x.grad.tolist()).toEqual([4, 8]);
    expect(() => y.backward()).toThrow(/retainGraph/);
  });

  scoped("checks its arguments", () => {
    const x = leaf([1, 2]);
    expect(() => x.mul(2).backward()).toThrow(/scalar/);
    expect(() => x.mul(2).backward(torch.ones([3]))).toThrow(/does not fit/);
    expect(() => torch.ones([]).backward()).toThrow(/does not require/);
    expect(() => x.sum().backward({ retain: true })).toThrow(/no option 'retain'/);
    expect(() => torch.autograd.grad(x.sum(), leaf(1))).toThrow(/allowUnused/);
    expect(() => torch.arange(3, { requiresGrad: true })).toThrow(/floating-point/);
    expect(() => (x.grad = torch.ones([3]))).toThrow(/cannot be/);
    expect(() => (x.grad = x)).toThrow(/its own/);
  });

  scoped("fills only the inputs that it is given, and retained gradients", () => {
    const [a, b] = [leaf(2), leaf(3)];
    const product = a.mul(b);
    product.retainGrad();
    product.square().backward({ inputs: [a], retainGraph: true });
    expect([a.grad.item(), b.grad]).toEqual([36, null]);
    product.square().backward();
    expect(product.grad.item()).toBe(12);
  });

  scoped("differentiates its own result, with no cycle", () => {
    const x = leaf(0);
    x.mul(3).exp().backward({ createGraph: true });
    expect(torch.autograd.grad(x.grad, x)[0].item()).toBe(9);
  });

  scoped("gives leaves gradients of their own", () => {
    const [a, b, seed] = [leaf([1]), leaf([1]), torch.ones([1])];
    a.add(b).backward(seed);
    a.grad.mul_(5);
    expect([b.grad.item(), seed.item()]).toEqual([1, 1]);
  });

  test("runs and frees a graph 100,000 nodes deep", () => {
    using x = leaf(1);
    let y = x.clone();
    for (let i = 0; i < 100_000; i++) {
      using previous = y;
      y = previous.neg();
    }
    y.backward();
    y.dispose();
    expect(x.grad.item()).toBe(1);
  });

  scoped("throws where there is no derivative, also for an operator written in JS", () => {
    const x = leaf([1, 2]);
    expect(() => torch.special.airyAi(x).add(x).sum().backward()).toThrow(torch.NotSupportedError);
    const definition = torch.library.define("test::raw(Tensor x) -> Tensor", (y) =>
      torch.tensor(y.toTypedArray()).mul(y),
    );
    expect(() => torch.ops.test.raw(x).sum().backward()).toThrow(torch.NotSupportedError);
    definition.dispose();
  });
});

describe("recording", () => {
  scoped("follows the modes", () => {
    const x = torch.zeros([2], { requiresGrad: true });
    const isRecorded = () => x.add(1).requiresGrad;
    const inNoGrad = torch.noGrad(() => [torch.isGradEnabled(), isRecorded(), torch.enableGrad(isRecorded)]);
    expect(inNoGrad).toEqual([false, false, true]);
    expect([torch.inferenceMode(isRecorded), x.detach().requiresGrad, isRecorded()]).toEqual([false, false, true]);
    expect(() => x.mul(torch.inferenceMode(() => torch.ones([2])))).toThrow(/inference mode/);
  });

  scoped("shows in print", () => {
    const x = leaf([1, 2]);
    expect(`${x} ${x.mul(2)}`).toBe("tensor([1., 2.], requires_grad=True) tensor([2., 4.], grad_fn=<MulBackward0>)");
  });

  scoped("refuses writes to leaves, and to what was saved", () => {
    const x = leaf([1, 2]);
    expect(() => x.add_(1)).toThrow(/leaf/);
    expect(() => x.get(0).zero_()).toThrow(/view of a leaf/);
    expect(() => torch.noGrad(() => x.clone().requiresGrad_().get(0)).add_(x.get(1))).toThrow(/grad mode off/);
    for (const write of [
      (y) => y.add_(1),
      (y) => y.detach().get(0).zero_(),
      (y) => y.withData((data) => data.fill(0)),
    ]) {
      const y = x.exp();
      const loss = y.sum();
      write(y);
      expect(() => loss.backward()).toThrow(/in-place/);
    }
  });

  test("saves only what a needed gradient reads", () => {
    using x = torch.ones([1000], { requiresGrad: true });
    const before = torch.memory.stats().tensorBytes;
    using loss = torch.scope(() => x.add(1).mul(2).neg().sum());
    expect(loss.requiresGrad).toBe(true);
    expect(torch.memory.stats().tensorBytes - before).toBeLessThan(1000);
  });
});

describe("a gradient's handle", () => {
  test("belongs to its tensor", () => {
    using x = leaf([1, 2]);
    let read;
    torch.scope(() => {
      x.sum().backward();
      read = x.grad;
    });
    expect([x.grad === read, read.tolist()]).toEqual([true, [1, 1]]);
    x.grad = null;
    expect([x.grad, read.disposed]).toEqual([null, true]);
  });

  test("can outlive it", () => {
    using gradient = torch.scope(() => {
      const x = leaf([1, 2]);
      x.sum().backward();
      return x.grad;
    });
    expect(gradient.tolist()).toEqual([1, 1]);
  });
});

describe("functions in JS", () => {
  scoped("hooks replace a gradient until they are removed, and may throw", () => {
    const x = leaf(1);
    const hook = x.registerHook((gradient) => gradient.mul(10));
    x.mul(2).backward();
    hook.remove();
    x.mul(2).backward();
    expect(x.grad.item()).toBe(22);
    x.registerHook(() => JSON.parse("{"));
    expect(() => x.backward()).toThrow(SyntaxError);
  });

  class ScaledExp extends torch.autograd.Function {
    static forward(context, x, factor) {
      const y = x.mul(factor).exp();
      context.saveForBackward(y);
      context.factor = torch.tensor(factor);
      return y;
    }

    static backward(context, gradient) {
      return [gradient.mul(context.savedTensors[0]).mul(context.factor), null];
    }
  }

  scoped("a custom function has derivatives of any order", () => {
    const x = leaf(0);
    const y = ScaledExp.apply(x, 3);
    const [slope] = torch.autograd.grad(y, x, { createGraph: true });
    expect([y.gradFn, slope.item(), torch.autograd.grad(slope, x)[0].item()]).toEqual(["ScaledExpBackward", 3, 9]);
  });

  scoped("a custom function may write to a view", () => {
    class Triple extends torch.autograd.Function {
      static forward(context, x) {
        context.markDirty(x);
        return x.mul_(3);
      }

      static backward = (_, gradient) => gradient.mul(3);
    }
    const x = leaf([1, 1]);
    const y = x.clone();
    Triple.apply(y.get(1));
    y.sum().backward();
    expect(x.grad.tolist()).toEqual([1, 3]);
  });
});
