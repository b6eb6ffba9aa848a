/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- Layers are Modules. */
import { type Arguments, checkRange, type Given, nameArguments } from "../../arguments.ts";
import { bool } from "../../dtype.ts";
import { ops } from "../../ops.ts";
import { TorchError } from "../../runtime/errors.ts";
import { freezeTuple } from "../../runtime/tuples.ts";
import type { Tensor } from "../../tensor.ts";
import * as F from "../functional.ts";
import { xavierNormal_, xavierUniform_, zeros_ } from "../init.ts";
import type { Parameter } from "../parameter.ts";
import { addParameterIf, layerFamily, type Placement, PLACEMENT, placementOf } from "./layer.ts";
import { Linear } from "./linear.ts";

const { aten } = ops;

/** In a bool mask, true hides a key. A floating-point mask is added to the scores. */
interface CallSettings {
  keyPaddingMask: Tensor | null;
  needWeights: boolean;
  attnMask: Tensor | null;
  averageAttnWeights: boolean;
  isCausal: boolean;
}
const CALL = ["keyPaddingMask", "needWeights", "attnMask", "averageAttnWeights", "isCausal"] as const;

type Three = [Tensor, Tensor, Tensor];

/** `mask` as terms for scores of the dtype of `like`. Its shape must be one of `shapes`. */
function asTerms(name: string, mask: Tensor, like: Tensor, ...shapes: number[][]): Tensor {
  if (!shapes.some((shape) => shape.join() === mask.shape.join())) {
    const wanted = shapes.map((shape) => `[${shape.join(", ")}]`).join(" or ");
    throw new TorchError(`expected '${name}' to have the shape ${wanted}, but got [${mask.shape.join(", ")}]`);
  }
  if (mask.dtype === bool) return like.newZeros(mask.shape).maskedFill(mask, -Infinity);
  if (!mask.dtype.isFloatingPoint) throw new TypeError(`expected '${name}' to be bool or floating point`);
  return mask.to(like.dtype);
}

/** The sum of the masks, for queries and keys of the shape [batch, heads, length, depth]. */
function mergeMasks(query: Tensor, key: Tensor, options: Given<CallSettings, typeof CALL>): Tensor | null {
  const { keyPaddingMask, attnMask, isCausal } = options;
  if (!keyPaddingMask && !attnMask && !isCausal) return null;
  const [batch, heads, queries] = query.shape as [number, number, number];
  const plane = [queries, key.size(2)];
  let mask = attnMask ? asTerms("attnMask", attnMask, query, plane, [batch * heads, ...plane]) : null;
  if (mask?.ndim === 3) mask = mask.unflatten(0, [batch, heads]);
  if (isCausal) mask ??= query.newFull(plane, -Infinity).triu(1);
  if (!keyPaddingMask) return mask;
  const padding = asTerms("keyPaddingMask", keyPaddingMask, query, [batch, key.size(2)])
    .unsqueeze(1)
    .unsqueeze(1);
  return mask?.add(padding) ?? padding;
}

export class MultiheadAttention extends layerFamily<
  Placement &
    Record<"embedDim" | "numHeads" | "dropout", number> &
    Record<"kdim" | "vdim", number | null> &
    Record<"bias" | "addBiasKv" | "addZeroAttn" | "batchFirst", boolean>
>({ dropout: 0, bias: true, addBiasKv: false, addZeroAttn: false, batchFirst: false })(
  ["embedDim", "numHeads"],
  ["dropout", "bias", "addBiasKv", "addZeroAttn", "kdim", "vdim", "batchFirst", ...PLACEMENT],
) {
  /** The three projections in one, unless keys or values have a size of their own. */
  declare inProjWeight: Parameter | null;
  declare qProjWeight: Parameter | null;
  declare kProjWeight: Parameter | null;
  declare vProjWeight: Parameter | null;
  declare inProjBias: Parameter | null;
  declare biasK: Parameter | null;
  declare biasV: Parameter | null;
  declare outProj: Linear;

  protected makeParts(): void {
    const { embedDim: size, numHeads, hasBias } = this;
    if (!(numHeads > 0) || size % numHeads !== 0)
      throw new RangeError("MultiheadAttention: expected 'embedDim' to be a multiple of 'numHeads'");
    checkRange("MultiheadAttention", "dropout", this.dropout, 0, 1);
    const depths = { q: size, k: this.kdim ?? size, v: this.vdim ?? size };
    const isJoint = depths.k === size && depths.v === size;
    addParameterIf(isJoint, this, "in_proj_weight", [3 * size, size]);
    for (const [part, depth] of Object.entries(depths))
      addParameterIf(!isJoint, this, `${part}_proj_weight`, [size, depth]);
    addParameterIf(hasBias, this, "in_proj_bias", [3 * size]);
    for (const name of ["bias_k", "bias_v"]) addParameterIf(this.addBiasKv, this, name, [1, 1, size]);
    this.addModule("out_proj", new Linear(size, size, hasBias, placementOf(this)));

    for (const weight of [this.inProjWeight, this.qProjWeight, this.kProjWeight, this.vProjWeight])
      if (weight) xavierUniform_(weight);
    if (this.outProj.bias) zeros_(this.outProj.bias);
    for (const bias of [this.biasK, this.biasV]) if (bias) xavierNormal_(bias);
  }

  /** Gives the result, and the attention weights or, without `needWeights`, null. The latter is faster. */
  override forward(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    ...rest: Arguments<CallSettings, [], typeof CALL>
  ): readonly [Tensor, Tensor | null] & Disposable {
    const options: Given<CallSettings, typeof CALL> = nameArguments("MultiheadAttention", CALL, rest);
    const rank = query.ndim;
    if ((rank !== 2 && rank !== 3) || key.ndim !== rank || value.ndim !== rank)
      throw new TorchError("MultiheadAttention: expected a query, a key and a value that all have 2 or 3 dimensions");
    if (rank === 2) options.keyPaddingMask &&= options.keyPaddingMask.unsqueeze(0);

    const isBatchFirst = this.batchFirst || rank === 2;
    const heads = this.project([query, key, value]).map((part) =>
      (rank === 2 ? part.unsqueeze(0) : part).permute(isBatchFirst ? [0, 2, 1, 3] : [1, 2, 0, 3]),
    );
    const [mixed, weights] = this.attend(heads as Three, options);
    const output = this.outProj.forward(mixed.permute(isBatchFirst ? [0, 2, 1, 3] : [2, 0, 1, 3]).flatten(2));
    const results = [output, weights && (options.averageAttnWeights === false ? weights : weights.mean(1))];
    return freezeTuple(rank === 2 ? results.map((part) => part?.squeeze(0) ?? null) : results, null) as never;
  }

  /** Each result ends in the dimensions [heads, depth]. */
  private project(inputs: Three): Tensor[] {
    const { inProjWeight: weight, inProjBias: bias, numHeads } = this;
    if (weight && inputs.every((input) => input === inputs[0]))
      return F.linear(inputs[0], weight, bias).unflatten(-1, [3, numHeads, -1]).unbind(-3);
    const weights = weight?.chunk(3) ?? [this.qProjWeight, this.kProjWeight, this.vProjWeight];
    const biases = bias?.chunk(3);
    return inputs.map((input, i) =>
      F.linear(input, weights[i] as Tensor, biases?.[i] ?? null).unflatten(-1, [numHeads, -1]),
    );
  }

  private attend([query, key, value]: Three, options: Given<CallSettings, typeof CALL>): [Tensor, Tensor | null] {
    const { needWeights = true, isCausal = false, keyPaddingMask } = options;
    const { biasK, biasV, addZeroAttn } = this;
    const dropout = this.training ? this.dropout : 0;
    if (key.size(0) !== query.size(0) || value.size(0) !== query.size(0))
      throw new TorchError("MultiheadAttention: the query, the key and the value differ in batch size");
    if (isCausal && !needWeights && !keyPaddingMask && !biasK && !addZeroAttn)
      return [F.scaledDotProductAttention(query, key, value, null, dropout, true), null];

    let mask = mergeMasks(query, key, options);
    const extend = (sequence: Tensor, bias: Tensor | null): Tensor => {
      const row = bias?.view([1, this.numHeads, 1, -1]).expand([query.size(0), -1, -1, -1]);
      const longer = row ? aten.cat([sequence, row], 2) : sequence;
      return addZeroAttn ? F.pad(longer, [0, 0, 0, 1]) : longer;
    };
    const [keys, values] = [extend(key, biasK), extend(value, biasV)];
    if (keys !== key) mask &&= F.pad(mask, [0, keys.size(2) - key.size(2)]);
    if (!needWeights) return [F.scaledDotProductAttention(query, keys, values, mask, dropout), null];
    const scores = query.mul(1 / Math.sqrt(query.size(-1))).matmul(keys.mT);
    const weights = F.dropout((mask ? scores.add(mask) : scores).softmax(-1), dropout);
    return [weights.matmul(values), weights];
  }
}
