import * as torch from "torch-wasm";
import { expose } from "torch-wasm/worker";
import { timeCalls } from "../shared/timing.ts";

const F = torch.nn.functional;
const MILLISECONDS_EACH = 700;

interface Workload {
  readonly name: string;
  readonly shapes: readonly [number[], number[]];
  readonly run: (a: torch.Tensor, b: torch.Tensor) => torch.Tensor;
  /** Counting two for each multiply-add of the direct method. */
  readonly operations: number;
}

const WORKLOADS: readonly Workload[] = [
  {
    name: "Matrix product",
    shapes: [
      [512, 512],
      [512, 512],
    ],
    run: (a, b) => a.matmul(b),
    operations: 2 * 512 ** 3,
  },
  {
    name: "Linear layer",
    shapes: [
      [128, 384],
      [1536, 384],
    ],
    run: (x, weight) => F.linear(x, weight),
    operations: 2 * 128 * 384 * 1536,
  },
  {
    name: "Convolution",
    shapes: [
      [1, 64, 56, 56],
      [64, 64, 3, 3],
    ],
    run: (x, weight) => F.conv2d(x, weight, null, 1, 1),
    operations: 2 * 56 ** 2 * 64 ** 2 * 9,
  },
  {
    name: "Attention",
    shapes: [
      [1, 12, 256, 64],
      [1, 12, 256, 64],
    ],
    run: (query, key) => F.scaledDotProductAttention(query, key, key),
    operations: 4 * 12 * 256 ** 2 * 64,
  },
  {
    name: "Matrix by vector",
    shapes: [
      [1, 768],
      [3072, 768],
    ],
    run: (x, weight) => F.linear(x, weight),
    operations: 2 * 768 * 3072,
  },
];

export const methods = expose({
  async start() {
    await torch.init();
    return { ...torch.runtime(), workloads: WORKLOADS.length };
  },
  async *measure(threads: number) {
    await torch.init({ threads });
    for (const { name, shapes, run, operations } of WORKLOADS) {
      const milliseconds = torch.scope(() => {
        const [a, b] = [torch.randn(shapes[0]), torch.randn(shapes[1])];
        return timeCalls(() => run(a, b), MILLISECONDS_EACH);
      });
      yield { name, shapes, milliseconds, gigaflops: operations / milliseconds / 1e6 };
    }
  },
});
