import { nameArguments } from "../../arguments.ts";
import { TorchError } from "../../runtime/errors.ts";
import type { Tensor } from "../../tensor.ts";
import * as F from "../functional.ts";
import { numberOf, perDimension, type Sizes } from "../functional/define.ts";
import type { Parameter } from "../parameter.ts";
import {
  addParameter,
  addParameterIf,
  drawWeights,
  layerFamily,
  type Placement,
  PLACEMENT,
  type Weighted,
} from "./layer.ts";

const PADDING_MODES = ["zeros", "reflect", "replicate", "circular"] as const;

interface Settings extends Placement {
  inChannels: number;
  outChannels: number;
  kernelSize: Sizes;
  stride: Sizes;
  padding: Sizes | "same" | "valid";
  outputPadding: Sizes;
  dilation: Sizes;
  groups: number;
  bias: boolean;
  paddingMode: (typeof PADDING_MODES)[number];
}

const layer = layerFamily<Settings>({
  stride: 1,
  padding: 0,
  outputPadding: 0,
  dilation: 1,
  groups: 1,
  bias: true,
  paddingMode: "zeros",
});
const NEEDED = ["inChannels", "outChannels", "kernelSize"] as const;

type Convolve = (...args: unknown[]) => Tensor;

/** The weight has the shape [`whole`, `split` / groups, ...kernel]. */
function addFilters(
  conv: Weighted & Pick<Settings, "kernelSize" | "groups"> & { hasBias: boolean; outChannels: number },
  dims: number,
  whole: number,
  split: number,
): void {
  const { groups, constructor } = conv;
  const kernel = perDimension(conv.kernelSize, dims);
  if (!(groups > 0) || whole % groups !== 0 || split % groups !== 0)
    throw new RangeError(`${constructor.name}: expected both channel counts to be multiples of 'groups'`);
  if (kernel.length !== dims) throw new TypeError(`${constructor.name}: expected ${String(dims)} kernel sizes`);
  addParameter(conv, "weight", [whole, split / groups, ...kernel]);
  addParameterIf(conv.hasBias, conv, "bias", [conv.outChannels]);
}

/** How far a window reaches beyond its first element, in each dimension. */
function reachOf(weight: Tensor, dilation: Sizes): number[] {
  const kernel = weight.shape.slice(2);
  return perDimension(dilation, kernel.length).map((gap, i) => gap * ((kernel[i] ?? 1) - 1));
}

abstract class Conv extends layer(NEEDED, [
  "stride",
  "padding",
  "dilation",
  "groups",
  "bias",
  "paddingMode",
  ...PLACEMENT,
]) {
  declare weight: Parameter;
  declare bias: Parameter | null;

  protected abstract get dims(): 1 | 2 | 3;

  protected makeParts(): void {
    numberOf("paddingMode", PADDING_MODES, this.paddingMode);
    if (typeof this.padding === "string") numberOf("padding", ["same", "valid"], this.padding);
    if (this.padding === "same" && perDimension(this.stride, 1).some((step) => step !== 1))
      throw new TypeError(`${this.constructor.name}: the padding "same" needs a stride of 1`);
    addFilters(this, this.dims, this.outChannels, this.inChannels);
    this.resetParameters();
  }

  resetParameters(): void {
    drawWeights(this.weight, this.bias);
  }

  override forward(input: Tensor): Tensor {
    const { weight, bias, stride, padding, dilation, groups, paddingMode, dims } = this;
    const convolve = [F.conv1d, F.conv2d, F.conv3d][dims - 1] as Convolve;
    if (paddingMode === "zeros" && padding !== "same")
      return convolve(input, weight, bias, stride, padding === "valid" ? 0 : padding, dilation, groups);
    const totals =
      padding === "same"
        ? reachOf(weight, dilation)
        : perDimension(padding === "valid" ? 0 : padding, dims).map((size) => 2 * size);
    // Padding that is the same on both sides needs no copy, and lets `torch.compile` pack the weight.
    if (paddingMode === "zeros" && totals.every((total) => total % 2 === 0))
      return convolve(
        input,
        weight,
        bias,
        stride,
        totals.map((total) => total / 2),
        dilation,
        groups,
      );
    const sides = totals.toReversed().flatMap((total) => [Math.floor(total / 2), Math.ceil(total / 2)]);
    const padded = F.pad(input, sides, paddingMode === "zeros" ? "constant" : paddingMode);
    return convolve(padded, weight, bias, stride, 0, dilation, groups);
  }
}

abstract class ConvTranspose extends layer(NEEDED, [
  "stride",
  "padding",
  "outputPadding",
  "groups",
  "bias",
  "dilation",
  "paddingMode",
  ...PLACEMENT,
]) {
  declare weight: Parameter;
  declare bias: Parameter | null;

  protected abstract get dims(): 1 | 2 | 3;

  protected makeParts(): void {
    numberOf("paddingMode", ["zeros"], this.paddingMode);
    addFilters(this, this.dims, this.inChannels, this.outChannels);
    this.resetParameters();
  }

  resetParameters(): void {
    drawWeights(this.weight, this.bias);
  }

  /** With a stride, several sizes of result are possible: `outputSize` picks one. */
  override forward(
    input: Tensor,
    ...rest: [outputSize?: readonly number[] | { outputSize?: readonly number[] }]
  ): Tensor {
    const { weight, bias, stride, padding, dilation, groups, dims } = this;
    const { outputSize } = nameArguments("forward", ["outputSize"], rest) as { outputSize?: number[] };
    const extra = outputSize ? this.paddingFor(input, outputSize.slice(-dims)) : this.outputPadding;
    const convolve = [F.convTranspose1d, F.convTranspose2d, F.convTranspose3d][dims - 1] as Convolve;
    return convolve(input, weight, bias, stride, padding, extra, groups, dilation);
  }

  private paddingFor(input: Tensor, sizes: number[]): number[] {
    const { dims } = this;
    return reachOf(this.weight, this.dilation).map((reach, i) => {
      const [stride = 1, padding = 0] = [this.stride, this.padding as Sizes].map((list) => perDimension(list, dims)[i]);
      const extra = (sizes[i] ?? NaN) - ((input.size(i - dims) - 1) * stride - 2 * padding + reach + 1);
      if (extra >= 0 && extra < stride) return extra;
      throw new TorchError(`the shape [${input.shape.join(", ")}] cannot give the size [${sizes.join(", ")}]`);
    });
  }
}

export class Conv1d extends Conv {
  protected get dims(): 1 {
    return 1;
  }
}

export class Conv2d extends Conv {
  protected get dims(): 2 {
    return 2;
  }
}

export class Conv3d extends Conv {
  protected get dims(): 3 {
    return 3;
  }
}

export class ConvTranspose1d extends ConvTranspose {
  protected get dims(): 1 {
    return 1;
  }
}

export class ConvTranspose2d extends ConvTranspose {
  protected get dims(): 2 {
    return 2;
  }
}

export class ConvTranspose3d extends ConvTranspose {
  protected get dims(): 3 {
    return 3;
  }
}
