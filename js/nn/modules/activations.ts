import { checkRange } from "../../arguments.ts";
import { operatorFunction } from "../../runtime/calls.ts";
import type { Tensor } from "../../tensor.ts";
import * as F from "../functional.ts";
import type { Parameter } from "../parameter.ts";
import { addParameter, functionFamily, type LayerClass, layerFamily, type Placement, PLACEMENT } from "./layer.ts";

type Numbers = "alpha" | "beta" | "dim" | "lambd" | "minVal" | "maxVal" | "negativeSlope" | "p" | "threshold" | "value";

const calling = functionFamily<Record<Numbers, number> & { inplace: boolean; approximate: "none" | "tanh" }>({
  inplace: false,
  alpha: 1,
  lambd: 0.5,
});

/** Calls an operator, or with the option `inplace` its variant. */
function either(name: string) {
  const [copying, changing] = [operatorFunction(`aten::${name}`), operatorFunction(`aten::${name}_`)];
  return (...args: unknown[]): unknown => {
    const { inplace, ...options } = args.pop() as { inplace: boolean };
    return (inplace ? changing : copying)(...args, ...Object.values(options));
  };
}

export class ReLU extends calling(either("relu"), [], ["inplace"]) {}
export class ReLU6 extends calling(either("relu6"), [], ["inplace"]) {}
export class LeakyReLU extends calling(either("leaky_relu"), [], ["negativeSlope", "inplace"], {
  negativeSlope: 0.01,
}) {}
export class ELU extends calling(either("elu"), [], ["alpha", "inplace"]) {}
export class CELU extends calling(either("celu"), [], ["alpha", "inplace"]) {}
export class SELU extends calling(either("selu"), [], ["inplace"]) {}
export class SiLU extends calling(either("silu"), [], ["inplace"]) {}
export class Mish extends calling(either("mish"), [], ["inplace"]) {}
export class Hardsigmoid extends calling(either("hardsigmoid"), [], ["inplace"]) {}
export class Hardswish extends calling(either("hardswish"), [], ["inplace"]) {}
export class Hardtanh extends calling(either("hardtanh"), [], ["minVal", "maxVal", "inplace"], {
  minVal: -1,
  maxVal: 1,
}) {}
export class Threshold extends calling(either("threshold"), ["threshold", "value"], ["inplace"]) {}
export class GELU extends calling(F.gelu, [], ["approximate"], { approximate: "none" }) {}
export class GLU extends calling(F.glu, [], ["dim"], { dim: -1 }) {}
export class Sigmoid extends calling(F.sigmoid, [], []) {}
export class LogSigmoid extends calling(F.logSigmoid, [], []) {}
export class Tanh extends calling(F.tanh, [], []) {}
export class Softplus extends calling(F.softplus, [], ["beta", "threshold"], { beta: 1, threshold: 20 }) {}
export class Softsign extends calling(F.softsign, [], []) {}
export class Hardshrink extends calling(F.hardshrink, [], ["lambd"]) {}
export class Softshrink extends calling(F.softshrink, [], ["lambd"]) {}
export class Tanhshrink extends calling(F.tanhshrink, [], []) {}
export class Softmax extends calling(F.softmax, ["dim"], []) {}
export class Softmin extends calling(F.softmin, ["dim"], []) {}
export class LogSoftmax extends calling(F.logSoftmax, ["dim"], []) {}

type Settings = Placement & { numParameters: number; init: number; p: number; inplace: boolean };

const layer = layerFamily<Settings>({
  numParameters: 1,
  init: 0.25,
  p: 0.5,
  inplace: false,
});

/** A leaky ReLU that learns its slope. */
export class PReLU extends layer([], ["numParameters", "init", ...PLACEMENT]) {
  declare weight: Parameter;

  protected makeParts(): void {
    addParameter(this, "weight", [this.numParameters], this.init);
  }

  override forward(input: Tensor): Tensor {
    return F.prelu(input, this.weight);
  }
}

function dropping(
  drop: typeof F.dropout,
): LayerClass<Settings, [], ["p", "inplace"], { forward(input: Tensor): Tensor }> {
  return class extends layer([], ["p", "inplace"]) {
    makeParts(): void {
      checkRange(this.constructor.name, "p", this.p, 0, 1);
    }

    override forward(input: Tensor): Tensor {
      return drop(input, this.p, this.training, this.inplace && this.training);
    }
  };
}

export class Dropout extends dropping(F.dropout) {}
export class Dropout1d extends dropping(F.dropout1d) {}
export class Dropout2d extends dropping(F.dropout2d) {}
export class Dropout3d extends dropping(F.dropout3d) {}
export class AlphaDropout extends dropping(F.alphaDropout) {}
