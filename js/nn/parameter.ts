import { noGrad } from "../autograd/modes.ts";
import { holdNative } from "../runtime/calls.ts";
import { describeValue } from "../runtime/errors.ts";
import { ADOPT } from "../runtime/handle.ts";
import { keep, scope } from "../runtime/scope.ts";
import { Tensor } from "../tensor.ts";

function holdLeaf(data: Tensor, requiresGrad: boolean): number {
  if (!(data instanceof Tensor)) throw new TypeError(`expected a tensor, but got ${describeValue(data)}`);
  return scope(() => holdNative("Tensor.hold", data.detach().requiresGrad_(requiresGrad)));
}

/** A tensor that a module learns. It shares the memory of `data`, and outlives the scope that made it. */
export class Parameter extends Tensor {
  constructor(data: Tensor, options: boolean | { requiresGrad?: boolean | undefined } = true) {
    super(ADOPT, holdLeaf(data, typeof options === "object" ? (options.requiresGrad ?? true) : options));
    keep(this);
  }
}

/** Like a parameter, but not learned. Unless it is `persistent`, `stateDict` leaves it out. */
export class Buffer extends Tensor {
  readonly persistent: boolean;

  constructor(data: Tensor, { persistent = true }: { persistent?: boolean | undefined } = {}) {
    super(ADOPT, holdLeaf(data, false));
    this.persistent = persistent;
    keep(this);
  }
}

export interface ZeroGradOptions {
  /** With false, gradients are filled with zeros, and not dropped. */
  setToNone?: boolean | undefined;
}

export function clearGradients(parameters: readonly Tensor[], { setToNone = true }: ZeroGradOptions = {}): void {
  for (const parameter of parameters) {
    if (setToNone) parameter.grad = null;
    else noGrad(() => parameter.grad?.zero_());
  }
}
