import { int64 } from "../../dtype.ts";
import { ops } from "../../ops.ts";
import { TorchError } from "../../runtime/errors.ts";
import type { Tensor } from "../../tensor.ts";
import * as F from "../functional.ts";
import { perDimension, type Sizes } from "../functional/define.ts";
import type { Buffer, Parameter } from "../parameter.ts";
import {
  addParameterIf,
  functionFamily,
  type LayerClass,
  layerFamily,
  type Placement,
  PLACEMENT,
  placementOf,
  type Weighted,
} from "./layer.ts";

const { aten } = ops;

interface Settings extends Placement {
  numFeatures: number;
  numGroups: number;
  numChannels: number;
  normalizedShape: Sizes;
  eps: number;
  /** With null, the running statistics are the plain mean over all batches. */
  momentum: number | null;
  affine: boolean;
  elementwiseAffine: boolean;
  trackRunningStats: boolean;
  bias: boolean;
}

const layer = layerFamily<Settings>({
  eps: 1e-5,
  momentum: 0.1,
  affine: true,
  elementwiseAffine: true,
  trackRunningStats: true,
  bias: true,
});

function addAffine(norm: Weighted & { hasBias: boolean }, isAffine: boolean, shape: Sizes): void {
  addParameterIf(isAffine, norm, "weight", perDimension(shape, 1), 1);
  addParameterIf(isAffine && norm.hasBias, norm, "bias", perDimension(shape, 1));
}

const TRACKING = ["eps", "momentum", "affine", "trackRunningStats", ...PLACEMENT, "bias"] as const;

type ChannelNorm = LayerClass<
  Settings,
  ["numFeatures"],
  typeof TRACKING,
  Record<"weight" | "bias", Parameter | null> &
    Record<"runningMean" | "runningVar" | "numBatchesTracked", Buffer | null> & {
      forward(input: Tensor): Tensor;
      resetRunningStats(): void;
    }
>;

/** A norm with statistics for each channel, for inputs with one of these numbers of dimensions. */
function channelNorm(ranks: readonly number[], isOn: boolean) {
  return class extends layer(["numFeatures"], TRACKING, { affine: isOn, trackRunningStats: isOn }) {
    declare weight: Parameter | null;
    declare bias: Parameter | null;
    declare runningMean: Buffer | null;
    declare runningVar: Buffer | null;
    declare numBatchesTracked: Buffer | null;

    makeParts(): void {
      const { numFeatures, trackRunningStats: tracks, device } = this;
      addAffine(this, this.affine, numFeatures);
      this.registerBuffer("running_mean", tracks ? aten.zeros([numFeatures], placementOf(this)) : null);
      this.registerBuffer("running_var", tracks ? aten.ones([numFeatures], placementOf(this)) : null);
      this.registerBuffer("num_batches_tracked", tracks ? aten.zeros([], { device, dtype: int64 }) : null);
    }

    resetRunningStats(): void {
      this.runningMean?.zero_();
      this.runningVar?.fill_(1);
      this.numBatchesTracked?.zero_();
    }

    checkRank({ ndim }: Tensor): void {
      if (ranks.includes(ndim)) return;
      throw new TorchError(
        `${this.constructor.name}: expected ${ranks.join(" or ")} dimensions, but got ${String(ndim)}`,
      );
    }
  };
}

function batchNorm(...ranks: number[]): ChannelNorm {
  return class extends channelNorm(ranks, true) {
    override forward(input: Tensor): Tensor {
      this.checkRank(input);
      const { training, numBatchesTracked: count } = this;
      const tracks = training && this.trackRunningStats && count !== null;
      const [mean, variance] = tracks || !training ? [this.runningMean, this.runningVar] : [null, null];
      const momentum = this.momentum ?? (tracks ? 1 / (count.item() + 1) : 0);
      const output = F.batchNorm(input, mean, variance, this.weight, this.bias, training || !mean, momentum, this.eps);
      if (tracks) count.add_(1);
      return output;
    }
  };
}

function instanceNorm(dims: number): ChannelNorm {
  return class extends channelNorm([dims + 1, dims + 2], false) {
    override forward(input: Tensor): Tensor {
      this.checkRank(input);
      if (input.ndim === dims + 1) return this.forward(input.unsqueeze(0)).squeeze(0);
      const { runningMean, runningVar, weight, bias, momentum, eps } = this;
      const usesInput = this.training || !this.trackRunningStats;
      return F.instanceNorm(input, runningMean, runningVar, weight, bias, usesInput, momentum ?? 0, eps);
    }
  };
}

export class BatchNorm1d extends batchNorm(2, 3) {}
export class BatchNorm2d extends batchNorm(4) {}
export class BatchNorm3d extends batchNorm(5) {}
export class InstanceNorm1d extends instanceNorm(1) {}
export class InstanceNorm2d extends instanceNorm(2) {}
export class InstanceNorm3d extends instanceNorm(3) {}

export class LayerNorm extends layer(["normalizedShape"], ["eps", "elementwiseAffine", "bias", ...PLACEMENT]) {
  declare weight: Parameter | null;
  declare bias: Parameter | null;

  protected makeParts(): void {
    addAffine(this, this.elementwiseAffine, this.normalizedShape);
  }

  override forward(input: Tensor): Tensor {
    return F.layerNorm(input, this.normalizedShape, this.weight, this.bias, this.eps);
  }
}

export class GroupNorm extends layer(["numGroups", "numChannels"], ["eps", "affine", ...PLACEMENT, "bias"]) {
  declare weight: Parameter | null;
  declare bias: Parameter | null;

  protected makeParts(): void {
    if (this.numChannels % this.numGroups !== 0)
      throw new RangeError("GroupNorm: expected 'numChannels' to be a multiple of 'numGroups'");
    addAffine(this, this.affine, this.numChannels);
  }

  override forward(input: Tensor): Tensor {
    return F.groupNorm(input, this.numGroups, this.weight, this.bias, this.eps);
  }
}

export class RMSNorm extends layerFamily<
  Placement & { normalizedShape: Sizes; eps: number | null; elementwiseAffine: boolean }
>({ elementwiseAffine: true })(["normalizedShape"], ["eps", "elementwiseAffine", ...PLACEMENT]) {
  declare weight: Parameter | null;

  protected makeParts(): void {
    addParameterIf(this.elementwiseAffine, this, "weight", perDimension(this.normalizedShape, 1), 1);
  }

  override forward(input: Tensor): Tensor {
    return F.rmsNorm(input, this.normalizedShape, this.weight, this.eps);
  }
}

export class LocalResponseNorm extends functionFamily<Record<"size" | "alpha" | "beta" | "k", number>>({
  alpha: 1e-4,
  beta: 0.75,
  k: 1,
})(F.localResponseNorm, ["size"], ["alpha", "beta", "k"]) {}
