/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- Layers are Modules. */
import { type Arguments, bindArguments, checkRange } from "../../arguments.ts";
import { ops } from "../../ops.ts";
import { scope } from "../../runtime/scope.ts";
import type { Tensor } from "../../tensor.ts";
import * as F from "../functional.ts";
import { numberOf } from "../functional/define.ts";
import { xavierUniform_ } from "../init.ts";
import { copyModule, Module } from "../module.ts";
import { Dropout } from "./activations.ts";
import { MultiheadAttention } from "./attention.ts";
import { ModuleList } from "./containers.ts";
import { type Fields, layerFamily, type Placement, PLACEMENT, placementOf } from "./layer.ts";
import { Linear } from "./linear.ts";
import { LayerNorm } from "./normalization.ts";

type Unary = (input: Tensor) => Tensor;
/** A module with one input and one output. */
interface Stage {
  forward: Unary;
}

interface Settings extends Placement {
  dModel: number;
  nhead: number;
  numEncoderLayers: number;
  numDecoderLayers: number;
  dimFeedforward: number;
  dropout: number;
  activation: "relu" | "gelu" | Unary | Stage;
  layerNormEps: number;
  batchFirst: boolean;
  normFirst: boolean;
  bias: boolean;
}

const layer = layerFamily<Settings>({
  dModel: 512,
  nhead: 8,
  numEncoderLayers: 6,
  numDecoderLayers: 6,
  dimFeedforward: 2048,
  dropout: 0.1,
  activation: "relu",
  layerNormEps: 1e-5,
  batchFirst: false,
  normFirst: false,
  bias: true,
});
const BLOCK = [
  "dimFeedforward",
  "dropout",
  "activation",
  "layerNormEps",
  "batchFirst",
  "normFirst",
  "bias",
  ...PLACEMENT,
] as const;

/** The optional arguments of each `forward`. */
type Masks = Record<"mask" | `${"src" | "tgt" | "memory"}${"Mask" | "KeyPaddingMask"}`, Tensor | null> &
  Record<"isCausal" | `${"src" | "tgt" | "memory"}IsCausal`, boolean | null>;
const ENCODING = ["srcMask", "srcKeyPaddingMask", "isCausal"] as const;
const STACK_ENCODING = ["mask", "srcKeyPaddingMask", "isCausal"] as const;
const DECODING = [
  "tgtMask",
  "memoryMask",
  "tgtKeyPaddingMask",
  "memoryKeyPaddingMask",
  "tgtIsCausal",
  "memoryIsCausal",
] as const;
const TRANSFORMING = [
  "srcMask",
  "tgtMask",
  "memoryMask",
  "srcKeyPaddingMask",
  "tgtKeyPaddingMask",
  "memoryKeyPaddingMask",
  "srcIsCausal",
  "tgtIsCausal",
  "memoryIsCausal",
] as const;

const masksOf = (module: object, names: readonly string[], args: unknown[]) =>
  bindArguments(module.constructor.name, [], names, {}, args) as Masks;

function normFor(block: Placement & Fields<Settings, "dModel" | "layerNormEps" | "bias">): LayerNorm {
  return new LayerNorm(block.dModel, { eps: block.layerNormEps, bias: block.hasBias, ...placementOf(block) });
}

/** Attention and then a feed-forward network, each with a residual connection and a norm. */
abstract class Block extends (layer(["dModel", "nhead"], BLOCK) as new (
  ...args: Arguments<Settings, ["dModel", "nhead"], typeof BLOCK>
) => Module & Fields<Settings, "dModel" | "nhead" | Exclude<(typeof BLOCK)[number], "dropout">>) {
  declare selfAttn: MultiheadAttention;
  declare linear1: Linear;
  declare dropout: Dropout;
  declare linear2: Linear;
  declare norm1: LayerNorm;
  declare norm2: LayerNorm;
  declare dropout1: Dropout;
  declare dropout2: Dropout;

  protected addParts(...attentions: string[]): void {
    const { dModel, dimFeedforward, hasBias: bias, batchFirst, activation } = this;
    // The argument gives way to the module of its name.
    const rate = this.dropout as unknown as number;
    if (typeof activation === "string") numberOf("activation", ["relu", "gelu"], activation);
    const shared = { bias, ...placementOf(this) };
    for (const name of attentions)
      this.addModule(name, new MultiheadAttention(dModel, this.nhead, rate, { batchFirst, ...shared }));
    this.addModule("linear1", new Linear(dModel, dimFeedforward, shared));
    this.addModule("dropout", new Dropout(rate));
    this.addModule("linear2", new Linear(dimFeedforward, dModel, shared));
    const numbers = ["1", "2", "3"].slice(0, attentions.length + 1);
    for (const number of numbers) this.addModule(`norm${number}`, normFor(this));
    for (const number of numbers) this.addModule(`dropout${number}`, new Dropout(rate));
    if (activation instanceof Module) this.addModule("activation", activation);
  }

  protected addResidual(input: Tensor, norm: Stage, dropout: Stage, branch: Unary): Tensor {
    if (this.normFirst) return input.add(dropout.forward(branch(norm.forward(input))));
    return norm.forward(input.add(dropout.forward(branch(input))));
  }

  protected feedForward(input: Tensor): Tensor {
    const { activation } = this;
    const hidden = this.linear1.forward(input);
    const active =
      typeof activation === "object"
        ? activation.forward(hidden)
        : (typeof activation === "string" ? F[activation] : activation)(hidden);
    return this.linear2.forward(this.dropout.forward(active));
  }
}

/** Attends to `memory`, or without one to the input itself. */
function attending(
  attention: MultiheadAttention,
  mask: Tensor | null,
  padding: Tensor | null,
  isCausal: boolean | null,
  memory?: Tensor,
): Unary {
  return (input) =>
    attention.forward(input, memory ?? input, memory ?? input, padding, false, mask, true, isCausal ?? false)[0];
}

export class TransformerEncoderLayer extends Block {
  protected makeParts(): void {
    this.addParts("self_attn");
  }

  override forward(src: Tensor, ...rest: Arguments<Masks, [], typeof ENCODING>): Tensor {
    const { srcMask, srcKeyPaddingMask, isCausal } = masksOf(this, ENCODING, rest);
    const mixed = this.addResidual(
      src,
      this.norm1,
      this.dropout1,
      attending(this.selfAttn, srcMask, srcKeyPaddingMask, isCausal),
    );
    return this.addResidual(mixed, this.norm2, this.dropout2, (input) => this.feedForward(input));
  }
}

export class TransformerDecoderLayer extends Block {
  declare multiheadAttn: MultiheadAttention;
  declare norm3: LayerNorm;
  declare dropout3: Dropout;

  protected makeParts(): void {
    this.addParts("self_attn", "multihead_attn");
  }

  override forward(tgt: Tensor, memory: Tensor, ...rest: Arguments<Masks, [], typeof DECODING>): Tensor {
    const masks = masksOf(this, DECODING, rest);
    const toItself = attending(this.selfAttn, masks.tgtMask, masks.tgtKeyPaddingMask, masks.tgtIsCausal);
    const toMemory = attending(
      this.multiheadAttn,
      masks.memoryMask,
      masks.memoryKeyPaddingMask,
      masks.memoryIsCausal,
      memory,
    );
    const mixed = this.addResidual(tgt, this.norm1, this.dropout1, toItself);
    const informed = this.addResidual(mixed, this.norm2, this.dropout2, toMemory);
    return this.addResidual(informed, this.norm3, this.dropout3, (input) => this.feedForward(input));
  }
}

/** Copies of one layer, which stays the caller's, and perhaps a last norm. */
class Stack<Layer extends Module> extends Module {
  layers: ModuleList<Layer>;
  norm: Stage | null;
  readonly numLayers: number;

  constructor(layer: Layer, ...rest: Arguments<{ numLayers: number; norm: Stage | null }, ["numLayers"], ["norm"]>) {
    super();
    const { numLayers, norm } = bindArguments(new.target.name, ["numLayers"], ["norm"], {}, rest);
    this.numLayers = numLayers as number;
    checkRange(new.target.name, "numLayers", numLayers, 1);
    this.layers = new ModuleList(scope(() => Array.from({ length: this.numLayers }, () => copyModule(layer))));
    this.norm = norm as Stage | null;
  }

  protected through(input: Tensor, step: (layer: Layer, input: Tensor) => Tensor): Tensor {
    const output = this.layers.values().reduce((value, next) => step(next, value), input);
    return this.norm?.forward(output) ?? output;
  }
}

export class TransformerEncoder extends Stack<TransformerEncoderLayer> {
  override forward(src: Tensor, ...rest: Arguments<Masks, [], typeof STACK_ENCODING>): Tensor {
    const { mask, srcKeyPaddingMask, isCausal } = masksOf(this, STACK_ENCODING, rest);
    return this.through(src, (next, input) => next.forward(input, mask, srcKeyPaddingMask, isCausal));
  }
}

export class TransformerDecoder extends Stack<TransformerDecoderLayer> {
  override forward(tgt: Tensor, memory: Tensor, ...rest: Arguments<Masks, [], typeof DECODING>): Tensor {
    return this.through(tgt, (next, input) => next.forward(input, memory, ...rest));
  }
}

export class Transformer extends layer([], ["dModel", "nhead", "numEncoderLayers", "numDecoderLayers", ...BLOCK]) {
  declare encoder: TransformerEncoder;
  declare decoder: TransformerDecoder;

  /** The mask that hides later positions from earlier ones. */
  static generateSquareSubsequentMask(size: number, placement: Partial<Placement> = {}): Tensor {
    return ops.aten.full([size, size], -Infinity, placement).triu_(1);
  }

  protected makeParts(): void {
    const { dModel, nhead } = this;
    const options = Object.fromEntries(BLOCK.map((name) => [name, name === "bias" ? this.hasBias : this[name]]));
    const encoding = new TransformerEncoderLayer(dModel, nhead, options);
    const decoding = new TransformerDecoderLayer(dModel, nhead, options);
    this.encoder = new TransformerEncoder(encoding, this.numEncoderLayers, normFor(this));
    this.decoder = new TransformerDecoder(decoding, this.numDecoderLayers, normFor(this));
    encoding.dispose();
    decoding.dispose();
    for (const parameter of this.parameters()) if (parameter.ndim > 1) xavierUniform_(parameter);
  }

  override forward(src: Tensor, tgt: Tensor, ...rest: Arguments<Masks, [], typeof TRANSFORMING>): Tensor {
    const { srcMask, srcKeyPaddingMask, srcIsCausal, ...others } = masksOf(this, TRANSFORMING, rest);
    return this.decoder.forward(tgt, this.encoder.forward(src, srcMask, srcKeyPaddingMask, srcIsCausal), others);
  }
}
