// Optional arguments keep Python's order, without its deprecated `size_average` and `reduce`.
import { ops } from "../../ops.ts";
import { TorchError } from "../../runtime/errors.ts";
import type { Tensor } from "../../tensor.ts";
import { definer, numberOf } from "./define.ts";

const { aten } = ops;

const REDUCTIONS = ["none", "mean", "sum"] as const;
type Reduction = (typeof REDUCTIONS)[number];

const define = definer<{
  beta: number;
  blank: number;
  delta: number;
  distanceFunction: ((a: Tensor, b: Tensor) => Tensor) | null;
  eps: number;
  full: boolean;
  ignoreIndex: number;
  labelSmoothing: number;
  logInput: boolean;
  margin: number;
  p: number;
  posWeight: Tensor | null;
  reduction: Reduction;
  swap: boolean;
  weight: Tensor | null;
  zeroInfinity: boolean;
}>();

function code(reduction: Reduction = "mean"): number {
  return numberOf("reduction", REDUCTIONS, reduction);
}

function reduce(losses: Tensor, reduction: Reduction = "mean"): Tensor {
  return REDUCTIONS[code(reduction)] === "none" ? losses : losses[reduction === "mean" ? "mean" : "sum"]();
}

function checkSameShape(name: string, input: Tensor, target: Tensor): void {
  const [wanted, got] = [input.shape.join(", "), target.shape.join(", ")];
  if (wanted !== got) throw new TorchError(`${name}: expected a target of shape [${wanted}], but got [${got}]`);
}

function definePlain(name: string, loss: (input: Tensor, target: Tensor, reduction: number) => Tensor) {
  return define(name, ["reduction"], ({ reduction }, input: Tensor, target: Tensor) =>
    loss(input, target, code(reduction)),
  );
}

/** The absolute error. */
export const l1Loss = definePlain("l1Loss", aten.l1_loss);
/** The squared error. */
export const mseLoss = definePlain("mseLoss", aten.mse_loss);
/** The logistic loss, for targets of 1 and -1. */
export const softMarginLoss = definePlain("softMarginLoss", aten.soft_margin_loss);
/** The hinge loss of several classes against all others. A row of `target` lists its classes up to its first -1. */
export const multilabelMarginLoss = definePlain("multilabelMarginLoss", aten.multilabel_margin_loss);

/** The absolute error, rounded off below `beta`. */
export const smoothL1Loss = define(
  "smoothL1Loss",
  ["reduction", "beta"],
  ({ reduction, beta = 1 }, input: Tensor, target: Tensor) => aten.smooth_l1_loss(input, target, code(reduction), beta),
);

/** Half the squared error up to `delta`, and linear beyond. */
export const huberLoss = define(
  "huberLoss",
  ["reduction", "delta"],
  ({ reduction, delta = 1 }, input: Tensor, target: Tensor) => aten.huber_loss(input, target, code(reduction), delta),
);

/** The cross entropy of logits with classes or with probabilities. */
export const crossEntropy = define(
  "crossEntropy",
  ["weight", "ignoreIndex", "reduction", "labelSmoothing"],
  ({ weight = null, ignoreIndex = -100, reduction, labelSmoothing = 0 }, input: Tensor, target: Tensor) =>
    aten.cross_entropy_loss(input, target, weight, code(reduction), ignoreIndex, labelSmoothing),
);

/** The negative log-likelihood of classes, given log-probabilities. */
export const nllLoss = define(
  "nllLoss",
  ["weight", "ignoreIndex", "reduction"],
  ({ weight = null, ignoreIndex = -100, reduction }, input: Tensor, target: Tensor) =>
    aten.nll_loss_nd(input, target, weight, code(reduction), ignoreIndex),
);

/** The cross entropy of probabilities of two classes. */
export const binaryCrossEntropy = define(
  "binaryCrossEntropy",
  ["weight", "reduction"],
  ({ weight = null, reduction }, input: Tensor, target: Tensor) => {
    checkSameShape("binaryCrossEntropy", input, target);
    return aten.binary_cross_entropy(input, target, weight, code(reduction));
  },
);

/** The cross entropy of logits of two classes. */
export const binaryCrossEntropyWithLogits = define(
  "binaryCrossEntropyWithLogits",
  ["weight", "reduction", "posWeight"],
  ({ weight = null, reduction, posWeight = null }, input: Tensor, target: Tensor) => {
    checkSameShape("binaryCrossEntropyWithLogits", input, target);
    return aten.binary_cross_entropy_with_logits(input, target, weight, posWeight, code(reduction));
  },
);

/** The mean over classes of `binaryCrossEntropyWithLogits`. */
export const multilabelSoftMarginLoss = define(
  "multilabelSoftMarginLoss",
  ["weight", "reduction"],
  ({ weight = null, reduction }, input: Tensor, target: Tensor) =>
    reduce(binaryCrossEntropyWithLogits(input, target.to(input.dtype), weight, "none").mean(-1), reduction),
);

/** The Kullback-Leibler divergence of log-probabilities from a target. "batchmean" is its mean over samples. */
export const klDiv = definer<{ reduction: Reduction | "batchmean"; logTarget: boolean }>()(
  "klDiv",
  ["reduction", "logTarget"],
  ({ reduction, logTarget = false }, input: Tensor, target: Tensor) => {
    const loss = aten.kl_div(input, target, code(reduction === "batchmean" ? "sum" : reduction), { logTarget });
    return reduction === "batchmean" ? loss.div(input.shape[0] ?? 1) : loss;
  },
);

/** The negative log-likelihood of counts under a Poisson distribution. */
export const poissonNllLoss = define(
  "poissonNllLoss",
  ["logInput", "full", "eps", "reduction"],
  ({ logInput = true, full = false, eps = 1e-8, reduction }, input: Tensor, target: Tensor) =>
    aten.poisson_nll_loss(input, target, logInput, full, eps, code(reduction)),
);

/** The negative log-likelihood under a normal distribution. `variance` may lack the last dimension. */
export const gaussianNllLoss = define(
  "gaussianNllLoss",
  ["full", "eps", "reduction"],
  ({ full, eps = 1e-6, reduction }, input: Tensor, target: Tensor, variance: Tensor) => {
    aten._assert_async.msg(variance.lt(0).any().logicalNot(), "gaussianNllLoss: a variance is negative");
    // The bound changes the value, but not its gradient.
    const bounded = variance.add(variance.clampMin(eps).sub(variance).detach());
    const spread = (variance.ndim < input.ndim ? bounded.unsqueeze(-1) : bounded).expandAs(input);
    const doubled = spread.log().add(input.sub(target).square().div(spread));
    return reduce(doubled.add(full ? Math.log(2 * Math.PI) : 0).div(2), reduction);
  },
);

type Lengths = Tensor | readonly number[];

/** The connectionist temporal classification loss, which sums over all alignments of inputs with labels. */
export const ctcLoss = define(
  "ctcLoss",
  ["blank", "reduction", "zeroInfinity"],
  (
    { blank = 0, reduction, zeroInfinity = false },
    logProbs: Tensor,
    targets: Tensor,
    inputLengths: Lengths,
    targetLengths: Lengths,
  ) => {
    const list = (lengths: Lengths) => ("tolist" in lengths ? lengths.flatten().tolist<number[]>() : lengths);
    return aten.ctc_loss.IntList(
      logProbs,
      targets,
      list(inputLengths),
      list(targetLengths),
      blank,
      code(reduction),
      zeroInfinity,
    );
  },
);

/** The hinge loss of one class against all others. */
export const multiMarginLoss = define(
  "multiMarginLoss",
  ["p", "margin", "weight", "reduction"],
  ({ p = 1, margin = 1, weight = null, reduction }, input: Tensor, target: Tensor) =>
    aten.multi_margin_loss(input, target, p, margin, weight, code(reduction)),
);

/** A distance where the target is 1, and what it lacks of `margin` where that is -1. */
export const hingeEmbeddingLoss = define(
  "hingeEmbeddingLoss",
  ["margin", "reduction"],
  ({ margin = 1, reduction }, input: Tensor, target: Tensor) =>
    aten.hinge_embedding_loss(input, target, margin, code(reduction)),
);

function defineOnPairs(name: string, loss: typeof aten.margin_ranking_loss.default) {
  return define(
    name,
    ["margin", "reduction"],
    ({ margin = 0, reduction }, input1: Tensor, input2: Tensor, target: Tensor) =>
      loss(input1, input2, target, margin, code(reduction)),
  );
}

/** How far pairs fall short of being `margin` apart in the order that the target gives. */
export const marginRankingLoss = defineOnPairs("marginRankingLoss", aten.margin_ranking_loss);
/** Draws the directions of pairs together where the target is 1, and apart where it is -1. */
export const cosineEmbeddingLoss = defineOnPairs("cosineEmbeddingLoss", aten.cosine_embedding_loss);

/** How far each anchor falls short of being nearer to its positive than to its negative by `margin`. */
export const tripletMarginLoss = define(
  "tripletMarginLoss",
  ["margin", "p", "eps", "swap", "reduction"],
  ({ margin = 1, p = 2, eps = 1e-6, swap = false, reduction }, anchor: Tensor, positive: Tensor, negative: Tensor) =>
    aten.triplet_margin_loss(anchor, positive, negative, margin, p, eps, swap, code(reduction)),
);

/** Like `tripletMarginLoss`, with any distance. */
export const tripletMarginWithDistanceLoss = define(
  "tripletMarginWithDistanceLoss",
  ["distanceFunction", "margin", "swap", "reduction"],
  ({ distanceFunction, margin = 1, swap, reduction }, anchor: Tensor, positive: Tensor, negative: Tensor) => {
    const distance = distanceFunction ?? aten.pairwise_distance;
    const apart = swap ? distance(anchor, negative).minimum(distance(positive, negative)) : distance(anchor, negative);
    return reduce(distance(anchor, positive).add(margin).sub(apart).clampMin(0), reduction);
  },
);
