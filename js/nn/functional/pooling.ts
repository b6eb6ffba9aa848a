import { ops } from "../../ops.ts";
import type { Tensor } from "../../tensor.ts";
import { definer, perDimension, type Sizes } from "./define.ts";

const { aten } = ops;

const define = definer<{
  stride: Sizes | null;
  padding: Sizes;
  ceilMode: boolean;
  outputSize: Sizes | null;
  outputRatio: Sizes | null;
}>();

function suffix<Dims extends number>(dims: Dims): `${Dims}d` {
  return `${String(dims)}d` as `${Dims}d`;
}

function adaptiveMaxPoolWithIndices(dims: 1 | 2 | 3) {
  return (input: Tensor, outputSize: Sizes) =>
    aten[`adaptive_max_pool${suffix(dims)}`](input, perDimension(outputSize, dims));
}

function adaptiveMaxPool(dims: 1 | 2 | 3) {
  return define(
    `adaptiveMaxPool${suffix(dims)}`,
    [],
    (_, input: Tensor, outputSize: Sizes) => adaptiveMaxPoolWithIndices(dims)(input, outputSize)[0],
  );
}

function lpPool(dims: 1 | 2 | 3) {
  return define(
    `lpPool${suffix(dims)}`,
    ["stride", "ceilMode"],
    ({ stride, ceilMode = false }, input: Tensor, normType: number, kernelSize: Sizes) => {
      const sizes = perDimension(kernelSize, dims);
      const pool: (input: Tensor, size: Sizes, stride: Sizes, padding: Sizes, ceilMode: boolean) => Tensor =
        aten[`avg_pool${suffix(dims)}`];
      const means = pool(input.pow(normType), sizes, stride ?? sizes, 0, ceilMode);
      return means.mul(sizes.reduce((a, b) => a * b)).pow(1 / normType);
    },
  );
}

function maxUnpool(dims: 1 | 2 | 3) {
  return define(
    `maxUnpool${suffix(dims)}`,
    ["stride", "padding", "outputSize"],
    ({ stride, padding = 0, outputSize }, input: Tensor, indices: Tensor, kernelSize: Sizes) => {
      const strides = perDimension(stride ?? kernelSize, dims);
      const paddings = perDimension(padding, dims);
      const covered = perDimension(kernelSize, dims).map(
        (size, i) => (input.size(i - dims) - 1) * (strides[i] ?? 0) + size - 2 * (paddings[i] ?? 0),
      );
      const sizes = perDimension(outputSize ?? covered, dims).slice(-dims);
      if (dims === 3) return aten.max_unpool3d(input, indices, sizes, strides, paddings);
      if (dims === 2) return aten.max_unpool2d(input, indices, sizes);
      return aten.max_unpool2d(input.unsqueeze(-1), indices.unsqueeze(-1), [...sizes, 1]).squeeze(-1);
    },
  );
}

function fractionalMaxPool(dims: 2 | 3) {
  const name = `fractionalMaxPool${suffix(dims)}`;
  return define(
    name,
    ["outputSize", "outputRatio"],
    ({ outputSize, outputRatio }, input: Tensor, kernelSize: Sizes) => {
      if (!outputSize && !outputRatio) throw new TypeError(`${name}: expected 'outputSize' or 'outputRatio'`);
      const sizes =
        outputSize ?? perDimension(outputRatio ?? 0, dims).map((ratio, i) => Math.floor(ratio * input.size(i - dims)));
      const batch = input.ndim === dims + 2 ? input.size(0) : 1;
      const samples = aten.rand([batch, input.size(-dims - 1), dims], { dtype: input.dtype, device: input.device });
      return aten[`fractional_max_pool${suffix(dims)}`](input, kernelSize, sizes, samples)[0];
    },
  );
}

/** The largest values of windows that give a result of `outputSize`. */
export const adaptiveMaxPool1d = adaptiveMaxPool(1);
/** Like `adaptiveMaxPool1d`, with the position of each value in its plane. */
export const adaptiveMaxPool1dWithIndices = adaptiveMaxPoolWithIndices(1);
/** The root of the sum of powers in each window. */
export const lpPool1d = lpPool(1);
/** Puts values back where `maxPool1dWithIndices` found them, among zeros. */
export const maxUnpool1d = maxUnpool(1);

/** The largest values of windows that give a result of `outputSize`. */
export const adaptiveMaxPool2d = adaptiveMaxPool(2);
/** Like `adaptiveMaxPool2d`, with the position of each value in its plane. */
export const adaptiveMaxPool2dWithIndices = adaptiveMaxPoolWithIndices(2);
/** The root of the sum of powers in each window. */
export const lpPool2d = lpPool(2);
/** Puts values back where `maxPool2dWithIndices` found them, among zeros. */
export const maxUnpool2d = maxUnpool(2);
/** Max pooling at random, uneven strides. */
export const fractionalMaxPool2d = fractionalMaxPool(2);

/** The largest values of windows that give a result of `outputSize`. */
export const adaptiveMaxPool3d = adaptiveMaxPool(3);
/** Like `adaptiveMaxPool3d`, with the position of each value in its plane. */
export const adaptiveMaxPool3dWithIndices = adaptiveMaxPoolWithIndices(3);
/** The root of the sum of powers in each window. */
export const lpPool3d = lpPool(3);
/** Puts values back where `maxPool3dWithIndices` found them, among zeros. */
export const maxUnpool3d = maxUnpool(3);
/** Max pooling at random, uneven strides. */
export const fractionalMaxPool3d = fractionalMaxPool(3);
