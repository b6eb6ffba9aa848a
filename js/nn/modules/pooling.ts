import type { Tensor } from "../../tensor.ts";
import * as F from "../functional.ts";
import type { Sizes } from "../functional/define.ts";
import { functionFamily } from "./layer.ts";

const calling = functionFamily<{
  kernelSize: Sizes;
  stride: Sizes | null;
  padding: Sizes;
  dilation: Sizes;
  /** With true, `forward` gives a tuple of the values and their positions. */
  returnIndices: boolean;
  ceilMode: boolean;
  countIncludePad: boolean;
  divisorOverride: number | null;
  /** A null keeps the input's size. */
  outputSize: number | readonly (number | null)[];
}>({ padding: 0, dilation: 1, returnIndices: false, ceilMode: false, countIncludePad: true });

type Pool = (...args: never) => unknown;

function maxPool(pool: Pool, withIndices: Pool) {
  return calling(
    (input: Tensor, kernelSize: Sizes, { returnIndices, ...options }: { returnIndices: boolean }) =>
      Reflect.apply(returnIndices ? withIndices : pool, undefined, [input, kernelSize, options]) as unknown,
    ["kernelSize"],
    ["stride", "padding", "dilation", "returnIndices", "ceilMode"],
  );
}

type AdaptivePool = (input: Tensor, sizes: Sizes) => unknown;

function adaptive(pool: AdaptivePool, withIndices = pool) {
  return (input: Tensor, sizes: number | (number | null)[], { returnIndices }: { returnIndices?: boolean }) =>
    (returnIndices ? withIndices : pool)(
      input,
      typeof sizes === "number" ? sizes : sizes.map((size, i) => size ?? input.size(i - sizes.length)),
    );
}

const AVERAGING = ["stride", "padding", "ceilMode", "countIncludePad"] as const;
const adaptiveAvgPool = (pool: AdaptivePool) => calling(adaptive(pool), ["outputSize"], []);
const adaptiveMaxPool = (...pools: [AdaptivePool, AdaptivePool]) =>
  calling(adaptive(...pools), ["outputSize"], ["returnIndices"]);

export class MaxPool1d extends maxPool(F.maxPool1d, F.maxPool1dWithIndices) {}
export class MaxPool2d extends maxPool(F.maxPool2d, F.maxPool2dWithIndices) {}
export class MaxPool3d extends maxPool(F.maxPool3d, F.maxPool3dWithIndices) {}
export class AvgPool1d extends calling(F.avgPool1d, ["kernelSize"], AVERAGING) {}
export class AvgPool2d extends calling(F.avgPool2d, ["kernelSize"], [...AVERAGING, "divisorOverride"]) {}
export class AvgPool3d extends calling(F.avgPool3d, ["kernelSize"], [...AVERAGING, "divisorOverride"]) {}
export class AdaptiveAvgPool1d extends adaptiveAvgPool(F.adaptiveAvgPool1d) {}
export class AdaptiveAvgPool2d extends adaptiveAvgPool(F.adaptiveAvgPool2d) {}
export class AdaptiveAvgPool3d extends adaptiveAvgPool(F.adaptiveAvgPool3d) {}
export class AdaptiveMaxPool1d extends adaptiveMaxPool(F.adaptiveMaxPool1d, F.adaptiveMaxPool1dWithIndices) {}
export class AdaptiveMaxPool2d extends adaptiveMaxPool(F.adaptiveMaxPool2d, F.adaptiveMaxPool2dWithIndices) {}
export class AdaptiveMaxPool3d extends adaptiveMaxPool(F.adaptiveMaxPool3d, F.adaptiveMaxPool3dWithIndices) {}
