import type { Dtype } from "../../dtype.ts";
import { ops } from "../../ops.ts";
import { TorchError } from "../../runtime/errors.ts";
import type { Tensor } from "../../tensor.ts";
import { definer, numberOf, type Sizes } from "./define.ts";

const { aten } = ops;

const BAG_MODES = ["sum", "mean", "max"] as const;

const define = definer<{
  alpha: number;
  beta: number;
  bias: Tensor | null;
  dim: Sizes;
  eps: number;
  includeLastOffset: boolean;
  inplace: boolean;
  k: number;
  maxNorm: number | null;
  mode: (typeof BAG_MODES)[number];
  momentum: number;
  normType: number;
  offsets: Tensor | null;
  p: number;
  paddingIdx: number | null;
  perSampleWeights: Tensor | null;
  runningMean: Tensor | null;
  runningVar: Tensor | null;
  scaleGradByFreq: boolean;
  sparse: boolean;
  training: boolean;
  useInputStats: boolean;
  weight: Tensor | null;
}>();

/** The statistics of a single value would make every output zero. */
function checkHasSpread(name: string, input: Tensor, lengths: number[]): void {
  if (lengths.every((length) => length === 1))
    throw new TorchError(
      `${name}: expected more than one value for each channel, but got shape [${input.shape.join(", ")}]`,
    );
}

/** Normalizes each channel by its running statistics, or in training by the batch's, which it then tracks. */
export const batchNorm = define(
  "batchNorm",
  ["weight", "bias", "training", "momentum", "eps"],
  (
    { weight = null, bias = null, training = false, momentum = 0.1, eps = 1e-5 },
    input: Tensor,
    runningMean: Tensor | null,
    runningVar: Tensor | null,
  ) => {
    if (training)
      checkHasSpread(
        "batchNorm",
        input,
        input.shape.filter((_, dim) => dim !== 1),
      );
    return aten.batch_norm(input, weight, bias, runningMean, runningVar, training, momentum, eps, false);
  },
);

/** Normalizes each channel of each sample on its own. */
export const instanceNorm = define(
  "instanceNorm",
  ["runningMean", "runningVar", "weight", "bias", "useInputStats", "momentum", "eps"],
  (
    {
      runningMean = null,
      runningVar = null,
      weight = null,
      bias = null,
      useInputStats = true,
      momentum = 0.1,
      eps = 1e-5,
    },
    input: Tensor,
  ) => {
    if (useInputStats) checkHasSpread("instanceNorm", input, input.shape.slice(2));
    return aten.instance_norm(input, weight, bias, runningMean, runningVar, useInputStats, momentum, eps, false);
  },
);

/** Divides by a power of the mean square of `size` neighbouring channels. */
export const localResponseNorm = define(
  "localResponseNorm",
  ["alpha", "beta", "k"],
  ({ alpha = 1e-4, beta = 0.75, k = 1 }, input: Tensor, size: number) => {
    const squares = input.square().flatten(2).unsqueeze(1);
    const padded = aten.constant_pad_nd(squares, [0, 0, Math.floor(size / 2), Math.floor((size - 1) / 2)]);
    return input.div(aten.avg_pool2d(padded, [size, 1], 1).reshapeAs(input).mul(alpha).add(k).pow(beta));
  },
);

/** Scales vectors along `dim` to length 1. */
export const normalize = define("normalize", ["p", "dim", "eps"], ({ p = 2, dim = 1, eps = 1e-12 }, input: Tensor) =>
  input.div(aten.linalg_vector_norm(input, p, dim, true).clampMin(eps)),
);

/** Looks rows of `weight` up. With `maxNorm`, it first shortens those that are longer, in place. */
export const embedding = define(
  "embedding",
  ["paddingIdx", "maxNorm", "normType", "scaleGradByFreq", "sparse"],
  (
    { paddingIdx = null, maxNorm = null, normType = 2, scaleGradByFreq = false, sparse = false },
    input: Tensor,
    weight: Tensor,
  ) => {
    const rows = weight.size(0);
    if (paddingIdx !== null && (paddingIdx < -rows || paddingIdx >= rows))
      throw new RangeError(
        `embedding: the padding index ${String(paddingIdx)} is out of range for ${String(rows)} rows`,
      );
    if (maxNorm !== null) aten.embedding_renorm_(weight.detach(), input, maxNorm, normType);
    return aten.embedding(
      weight,
      input,
      paddingIdx === null ? -1 : (paddingIdx + rows) % rows,
      scaleGradByFreq,
      sparse,
    );
  },
);

/** The sum, mean or maximum of bags of rows, which are the rows of a 2-D `input` or start at `offsets`. */
export const embeddingBag = define(
  "embeddingBag",
  [
    "offsets",
    "maxNorm",
    "normType",
    "scaleGradByFreq",
    "mode",
    "sparse",
    "perSampleWeights",
    "includeLastOffset",
    "paddingIdx",
  ],
  (options, input: Tensor, weight: Tensor) => {
    const { offsets, maxNorm = null, normType = 2, scaleGradByFreq = false, mode = "mean", sparse = false } = options;
    if (input.ndim !== (offsets ? 1 : 2))
      throw new TorchError("embeddingBag: expected a 1-D input with 'offsets', or a 2-D one without");
    if (maxNorm !== null) aten.embedding_renorm_(weight.detach(), input, maxNorm, normType);
    return aten.embedding_bag.padding_idx(
      weight,
      input.flatten(),
      offsets ?? aten.arange(input.size(0), { dtype: input.dtype }).mul(input.size(1)),
      scaleGradByFreq,
      numberOf("mode", BAG_MODES, mode),
      sparse,
      options.perSampleWeights?.flatten() ?? null,
      Boolean(offsets && options.includeLastOffset),
      options.paddingIdx ?? null,
    )[0];
  },
);

type Drop = (input: Tensor, p: number, training: boolean) => Tensor;

function defineDropout(name: string, trainsByDefault: boolean, drop: Drop) {
  return define(
    name,
    ["p", "training", "inplace"],
    ({ p = 0.5, training = trainsByDefault, inplace }, input: Tensor) => {
      const output = drop(input, p, training);
      return inplace ? input.copy_(output) : output;
    },
  );
}

/** For an input with `dims` spatial dimensions, which may lack the batch. */
function dropChannels(dims: number): Drop {
  return (input, p, training) =>
    input.ndim === dims + 2
      ? aten.feature_dropout(input, p, training)
      : aten.feature_dropout(input.unsqueeze(0), p, training).squeeze(0);
}

/** In training, zeroes each element with the probability `p`, and scales up the rest. */
export const dropout = defineDropout("dropout", true, aten.dropout);
/** Dropout of whole channels of sequences. */
export const dropout1d = defineDropout("dropout1d", true, dropChannels(1));
/** Dropout of whole channels of a batch of images. */
export const dropout2d = defineDropout("dropout2d", true, aten.feature_dropout);
/** Dropout of whole channels of volumes. */
export const dropout3d = defineDropout("dropout3d", true, dropChannels(3));
/** Dropout that keeps the mean and the variance of what `selu` gives. */
export const alphaDropout = defineDropout("alphaDropout", false, aten.alpha_dropout);
/** Alpha dropout of whole channels. */
export const featureAlphaDropout = defineDropout("featureAlphaDropout", false, aten.feature_alpha_dropout);

/** The softmax of the negated input. */
export const softmin = definer<{ dim: number; dtype: Dtype | null }>()(
  "softmin",
  ["dim", "dtype"],
  ({ dim, dtype = null }, input: Tensor) => {
    if (dim === undefined) throw new TypeError("softmin: expected 'dim'");
    return input.neg().softmax(dim, dtype);
  },
);

/** x / (1 + |x|) */
export const softsign = define("softsign", [], (_, input: Tensor) => input.div(input.abs().add(1)));

/** x - tanh(x) */
export const tanhshrink = define("tanhshrink", [], (_, input: Tensor) => input.sub(input.tanh()));

export { logSigmoid as logsigmoid } from "../../generated/functional.ts";
export { tanh } from "../../generated/function.ts";
