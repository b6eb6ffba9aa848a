import { ops, overloadNamed } from "../../ops.ts";
import { TorchError } from "../../runtime/errors.ts";
import type { Tensor } from "../../tensor.ts";
import { definer, numberOf, perDimension, type Sizes } from "./define.ts";

const { aten } = ops;

/** For each mode, its operators in one, two and three dimensions. */
const RESIZERS = {
  nearest: ["upsample_nearest1d", "upsample_nearest2d", "upsample_nearest3d"],
  "nearest-exact": ["_upsample_nearest_exact1d", "_upsample_nearest_exact2d", "_upsample_nearest_exact3d"],
  area: ["adaptive_avg_pool1d", "adaptive_avg_pool2d", "adaptive_avg_pool3d"],
  "inter-area": [undefined, "_upsample_inter_area2d"],
  linear: ["upsample_linear1d"],
  bilinear: [undefined, "upsample_bilinear2d"],
  bicubic: [undefined, "upsample_bicubic2d"],
  trilinear: [undefined, undefined, "upsample_trilinear3d"],
  lanczos: [],
} as const;
const ANTIALIASED_RESIZERS = {
  bilinear: [undefined, "_upsample_bilinear2d_aa"],
  bicubic: [undefined, "_upsample_bicubic2d_aa"],
  lanczos: [undefined, "_upsample_lanczos2d_aa"],
} as const;

/** Resizes the spatial dimensions of a batch, to `size` or by `scaleFactor`. */
export const interpolate = definer<{
  size: Sizes | null;
  scaleFactor: Sizes | null;
  mode: keyof typeof RESIZERS;
  alignCorners: boolean | null;
  recomputeScaleFactor: boolean | null;
  antialias: boolean;
}>()(
  "interpolate",
  ["size", "scaleFactor", "mode", "alignCorners", "recomputeScaleFactor", "antialias"],
  (
    { size = null, scaleFactor = null, mode = "nearest", alignCorners = null, recomputeScaleFactor, antialias },
    input: Tensor,
  ) => {
    numberOf("mode", Object.keys(RESIZERS), mode);
    const lengths = input.shape.slice(2);
    const table: Partial<Record<string, readonly (string | undefined)[]>> = antialias ? ANTIALIASED_RESIZERS : RESIZERS;
    const resizer = table[mode]?.[lengths.length - 1];
    if (!resizer) {
      const how = antialias ? "with" : "without";
      throw new TorchError(
        `interpolate: '${mode}' ${how} antialias cannot resize the shape [${input.shape.join(", ")}]`,
      );
    }
    const hasCorners = !mode.endsWith("area") && !mode.startsWith("nearest");
    if ((!hasCorners && alignCorners !== null) || (mode === "lanczos" && alignCorners))
      throw new TypeError(`interpolate: 'alignCorners' does not apply to '${mode}'`);
    if ((size === null) === (scaleFactor === null) || (recomputeScaleFactor && size !== null))
      throw new TypeError("interpolate: expected either 'size', or 'scaleFactor' and perhaps 'recomputeScaleFactor'");

    let sizes = size === null ? null : perDimension(size, lengths.length);
    let factors = scaleFactor === null ? null : perDimension(scaleFactor, lengths.length);
    if (factors && (recomputeScaleFactor || mode === "area"))
      [sizes, factors] = [factors.map((factor, i) => Math.floor(factor * (lengths[i] ?? 0))), null];
    if (mode === "area") return overloadNamed(`aten::${resizer}`)(input, sizes) as Tensor;
    const corners = hasCorners ? [alignCorners ?? false] : [];
    return overloadNamed(`aten::${resizer}.vec`)(input, sizes, ...corners, factors) as Tensor;
  },
);

const SAMPLINGS = ["bilinear", "nearest", "bicubic"] as const;
const PADDINGS = ["zeros", "border", "reflection"] as const;

const define = definer<{
  mode: (typeof SAMPLINGS)[number];
  paddingMode: (typeof PADDINGS)[number];
  alignCorners: boolean | null;
  dilation: Sizes;
  padding: Sizes;
  stride: Sizes;
}>();

/** Reads images or volumes at the points of a grid, whose coordinates run from -1 to 1. */
export const gridSample = define(
  "gridSample",
  ["mode", "paddingMode", "alignCorners"],
  ({ mode = "bilinear", paddingMode = "zeros", alignCorners }, input: Tensor, grid: Tensor) =>
    aten.grid_sampler(
      input,
      grid,
      numberOf("mode", SAMPLINGS, mode),
      numberOf("paddingMode", PADDINGS, paddingMode),
      alignCorners ?? false,
    ),
);

/** The grid on which `gridSample` applies a batch of affine maps. */
export const affineGrid = define(
  "affineGrid",
  ["alignCorners"],
  ({ alignCorners }, theta: Tensor, size: readonly number[]) =>
    aten.affine_grid_generator(theta, size, alignCorners ?? false),
);

/** Copies each window of an image into a column. */
export const unfold = define(
  "unfold",
  ["dilation", "padding", "stride"],
  ({ dilation = 1, padding = 0, stride = 1 }, input: Tensor, kernelSize: Sizes) =>
    aten.im2col(input, kernelSize, dilation, padding, stride),
);

/** Adds columns up into the windows of an image. */
export const fold = define(
  "fold",
  ["dilation", "padding", "stride"],
  ({ dilation = 1, padding = 0, stride = 1 }, input: Tensor, outputSize: Sizes, kernelSize: Sizes) =>
    aten.col2im(input, outputSize, kernelSize, dilation, padding, stride),
);
