// Arguments keep Python's order, without its deprecated `size_average` and `reduce`.
import { snakeCase } from "../../runtime/names.ts";
import { Tensor } from "../../tensor.ts";
import * as F from "../functional.ts";
import type { Module } from "../module.ts";
import { functionFamily, type LayerClass, type Names } from "./layer.ts";

export type LossSettings = Record<
  "beta" | "blank" | "delta" | "eps" | "ignoreIndex" | "labelSmoothing" | "margin" | "p",
  number
> &
  Record<"full" | "logInput" | "logTarget" | "swap" | "zeroInfinity", boolean> & {
    weight: Tensor | null;
    posWeight: Tensor | null;
    /** Only `KLDivLoss` has "batchmean". */
    reduction: "none" | "mean" | "sum" | "batchmean";
  };

type Forward = (input: Tensor, ...targets: (Tensor | readonly number[])[]) => Tensor;

// An argument that is left out stays null here, and gets the function's default.
const calling = functionFamily<LossSettings, Forward>({ reduction: "mean" });

function loss<const Optional extends Names<LossSettings>>(call: (...args: never) => Tensor, ...optional: Optional) {
  return class extends (calling(call, [], optional) as typeof Module) {
    makeParts(): void {
      for (const [name, value] of Object.entries(this)) {
        if (!(value instanceof Tensor)) continue;
        Reflect.deleteProperty(this, name);
        this.registerBuffer(snakeCase(name), value, {});
      }
    }
  } as unknown as LayerClass<LossSettings, [], Optional, { forward: Forward }>;
}

export class L1Loss extends loss(F.l1Loss, "reduction") {}
export class MSELoss extends loss(F.mseLoss, "reduction") {}
export class SmoothL1Loss extends loss(F.smoothL1Loss, "reduction", "beta") {}
export class HuberLoss extends loss(F.huberLoss, "reduction", "delta") {}
export class CrossEntropyLoss extends loss(F.crossEntropy, "weight", "ignoreIndex", "reduction", "labelSmoothing") {}
export class NLLLoss extends loss(F.nllLoss, "weight", "ignoreIndex", "reduction") {}
export class BCELoss extends loss(F.binaryCrossEntropy, "weight", "reduction") {}
export class BCEWithLogitsLoss extends loss(F.binaryCrossEntropyWithLogits, "weight", "reduction", "posWeight") {}
export class KLDivLoss extends loss(F.klDiv, "reduction", "logTarget") {}
export class PoissonNLLLoss extends loss(F.poissonNllLoss, "logInput", "full", "eps", "reduction") {}
export class GaussianNLLLoss extends loss(F.gaussianNllLoss, "full", "eps", "reduction") {}
export class CTCLoss extends loss(F.ctcLoss, "blank", "reduction", "zeroInfinity") {}
export class SoftMarginLoss extends loss(F.softMarginLoss, "reduction") {}
export class MultiMarginLoss extends loss(F.multiMarginLoss, "p", "margin", "weight", "reduction") {}
export class MultiLabelMarginLoss extends loss(F.multilabelMarginLoss, "reduction") {}
export class MultiLabelSoftMarginLoss extends loss(F.multilabelSoftMarginLoss, "weight", "reduction") {}
export class HingeEmbeddingLoss extends loss(F.hingeEmbeddingLoss, "margin", "reduction") {}
export class MarginRankingLoss extends loss(F.marginRankingLoss, "margin", "reduction") {}
export class CosineEmbeddingLoss extends loss(F.cosineEmbeddingLoss, "margin", "reduction") {}
export class TripletMarginLoss extends loss(F.tripletMarginLoss, "margin", "p", "eps", "swap", "reduction") {}
