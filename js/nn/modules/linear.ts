import { checkRange } from "../../arguments.ts";
import { noGrad } from "../../autograd/modes.ts";
import type { Tensor } from "../../tensor.ts";
import * as F from "../functional.ts";
import { normal_ } from "../init.ts";
import type { Parameter } from "../parameter.ts";
import { addParameter, addParameterIf, drawWeights, layerFamily, type Placement, PLACEMENT } from "./layer.ts";

const layer = layerFamily<
  Placement & {
    inFeatures: number;
    outFeatures: number;
    bias: boolean;
    numEmbeddings: number;
    embeddingDim: number;
    paddingIdx: number | null;
    maxNorm: number | null;
    normType: number;
    scaleGradByFreq: boolean;
  }
>({ bias: true, normType: 2, scaleGradByFreq: false });

export class Linear extends layer(["inFeatures", "outFeatures"], ["bias", ...PLACEMENT]) {
  declare weight: Parameter;
  declare bias: Parameter | null;

  protected makeParts(): void {
    addParameter(this, "weight", [this.outFeatures, this.inFeatures]);
    addParameterIf(this.hasBias, this, "bias", [this.outFeatures]);
    this.resetParameters();
  }

  resetParameters(): void {
    drawWeights(this.weight, this.bias);
  }

  override forward(input: Tensor): Tensor {
    return F.linear(input, this.weight, this.bias);
  }
}

/** A table of vectors. The one at `paddingIdx` starts as zeros, and is not learned. */
export class Embedding extends layer(
  ["numEmbeddings", "embeddingDim"],
  ["paddingIdx", "maxNorm", "normType", "scaleGradByFreq", ...PLACEMENT],
) {
  declare weight: Parameter;

  protected makeParts(): void {
    checkRange("Embedding", "numEmbeddings", this.numEmbeddings, 0);
    if (this.paddingIdx !== null)
      checkRange("Embedding", "paddingIdx", this.paddingIdx, -this.numEmbeddings, this.numEmbeddings - 1);
    addParameter(this, "weight", [this.numEmbeddings, this.embeddingDim]);
    this.resetParameters();
  }

  resetParameters(): void {
    const { weight, paddingIdx } = this;
    normal_(weight);
    if (paddingIdx !== null) noGrad(() => weight.set([paddingIdx], 0));
  }

  override forward(input: Tensor): Tensor {
    return F.embedding(input, this.weight, this.paddingIdx, this.maxNorm, this.normType, this.scaleGradByFreq);
  }
}
