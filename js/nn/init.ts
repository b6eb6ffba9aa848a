// `torch.nn.init`. After `torch.manualSeed`, each function draws the numbers that PyTorch's does.
import { noGrad } from "../autograd/modes.ts";
import { tensor as tensorOf } from "../creation.ts";
import { float64 } from "../dtype.ts";
import { ops } from "../ops.ts";
import { describeValue, TorchError } from "../runtime/errors.ts";
import { scope } from "../runtime/scope.ts";
import type { Tensor } from "../tensor.ts";
import { definer, numberOf } from "./functional/define.ts";

const GAINS: Readonly<Record<string, number>> = { sigmoid: 1, tanh: 5 / 3, relu: Math.SQRT2, selu: 0.75 };

/** The factor that keeps a signal's variance through an activation. `slope` is that of "leaky_relu". */
export function calculateGain(nonlinearity: string, slope = 0.01): number {
  if (nonlinearity === "leaky_relu") return Math.sqrt(2 / (1 + slope ** 2));
  if (/^(linear|conv(_transpose)?[123]d)$/.test(nonlinearity)) return 1;
  const gain = GAINS[nonlinearity];
  if (typeof gain !== "number") throw new TypeError(`there is no gain for ${describeValue(nonlinearity)}`);
  return gain;
}

const FANS = ["fan_in", "fan_out"] as const;

function fanOf(tensor: Tensor, mode: (typeof FANS)[number]): number {
  const [outputs = 0, inputs, ...window] = tensor.shape;
  if (inputs === undefined) throw new TorchError("expected a weight with at least 2 dimensions");
  return window.reduce((a, b) => a * b, numberOf("mode", FANS, mode) === 0 ? inputs : outputs);
}

const define = definer<{
  a: number;
  b: number;
  gain: number;
  mean: number;
  mode: (typeof FANS)[number];
  nonlinearity: string;
  std: number;
}>();

export const constant_ = (tensor: Tensor, value: number): Tensor => noGrad(() => tensor.fill_(value));
export const zeros_ = (tensor: Tensor): Tensor => constant_(tensor, 0);
export const ones_ = (tensor: Tensor): Tensor => constant_(tensor, 1);

export const uniform_ = define("uniform_", ["a", "b"], ({ a = 0, b = 1 }, tensor: Tensor) =>
  tensor.numel() === 0 ? tensor : noGrad(() => tensor.uniform_(a, b)),
);

export const normal_ = define("normal_", ["mean", "std"], ({ mean = 0, std = 1 }, tensor: Tensor) =>
  tensor.numel() === 0 ? tensor : noGrad(() => tensor.normal_(mean, std)),
);

type Draw = (tensor: Tensor, std: number) => Tensor;
const drawUniform: Draw = (tensor, std) => uniform_(tensor, -Math.sqrt(3) * std, Math.sqrt(3) * std);
const drawNormal: Draw = (tensor, std) => normal_(tensor, 0, std);

const xavier = (name: string, draw: Draw) =>
  define(name, ["gain"], ({ gain = 1 }, tensor: Tensor) =>
    draw(tensor, gain * Math.sqrt(2 / (fanOf(tensor, "fan_in") + fanOf(tensor, "fan_out")))),
  );

const kaiming = (name: string, draw: Draw) =>
  define(
    name,
    ["a", "mode", "nonlinearity"],
    ({ a = 0, mode = "fan_in", nonlinearity = "leaky_relu" }, tensor: Tensor) =>
      draw(tensor, calculateGain(nonlinearity, a) / Math.sqrt(fanOf(tensor, mode))),
  );

export const xavierUniform_ = xavier("xavierUniform_", drawUniform);
export const xavierNormal_ = xavier("xavierNormal_", drawNormal);
export const kaimingUniform_ = kaiming("kaimingUniform_", drawUniform);
export const kaimingNormal_ = kaiming("kaimingNormal_", drawNormal);

/** A normal distribution, cut to the interval from `a` to `b`. */
export const truncNormal_ = define(
  "truncNormal_",
  ["mean", "std", "a", "b"],
  ({ mean = 0, std = 1, a = -2, b = 2 }, tensor: Tensor) => {
    if (!(a < b && std > 0)) throw new RangeError("truncNormal_: expected 'a' below 'b', and a positive 'std'");
    const [below = 0, above = 0] = tensorOf([a, b], { dtype: float64 })
      .sub(mean)
      .div(std * Math.SQRT2)
      .erf()
      .tolist<number[]>();
    const surprise = (x: Tensor): Tensor => x.sub(mean).div(std).square().div(2);
    // Where few normal draws would land inside, uniform ones are thinned out to the same density.
    const propose = (): [values: Tensor, isRefused: Tensor] => {
      const values = ops.aten.empty_like(tensor);
      if (above - below > 0.6) return [values.normal_(mean, std), values.ne(values.clamp(a, b))];
      const least = surprise(tensor.newFull([], Math.min(Math.max(mean, a), b)));
      const allowed = least.sub(surprise(values.uniform_(a, b)));
      return [values, ops.aten.rand_like(values).log().gt(allowed)];
    };
    const [values, isPending] = propose();
    const redraw = (): void => {
      const [others, isRefused] = propose();
      values.copy_(ops.aten.where(isPending, others, values));
      isPending.logicalAnd_(isRefused);
    };
    while (!tensor.isMeta && scope(() => isPending.any().item<boolean>())) scope(redraw);
    return noGrad(() => tensor.copy_(values));
  },
);

export const eye_ = define("eye_", [], (_, tensor: Tensor) => {
  if (tensor.ndim !== 2) throw new TorchError("eye_: expected a matrix");
  return noGrad(() => tensor.copy_(ops.aten.eye(tensor.size(0), tensor.size(1))));
});

/** Orthonormal rows or columns, whichever are fewer, once all dimensions but the first are flattened. */
export const orthogonal_ = define("orthogonal_", ["gain"], ({ gain = 1 }, tensor: Tensor) => {
  const drawn = tensor.newEmpty([tensor.size(0), fanOf(tensor, "fan_in")]).normal_();
  const upright = (matrix: Tensor): Tensor => (drawn.size(0) < drawn.size(1) ? matrix.t() : matrix);
  const [q, r] = ops.aten.linalg_qr(upright(drawn));
  return noGrad(() => tensor.copy_(upright(q.mul(r.diagonal().sign())).reshapeAs(tensor).mul(gain)));
});
