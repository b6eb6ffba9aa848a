// Each step of each parameter is one call of an operator in cpp/ops/optimizers.cpp.
import { type Arguments, checkRange } from "../arguments.ts";
import { operatorFunction } from "../runtime/calls.ts";
import type { Tensor } from "../tensor.ts";
import { Optimizer, type OptimizerState, type ParamSource } from "./optimizer.ts";

const sgdStep = operatorFunction("torch_wasm::sgd_step");
const adamStep = operatorFunction("torch_wasm::adam_step");
const rmspropStep = operatorFunction("torch_wasm::rmsprop_step");

interface CommonOptions {
  lr: number;
  weightDecay: number;
  maximize: boolean;
}

export interface SGDOptions extends CommonOptions {
  momentum: number;
  dampening: number;
  nesterov: boolean;
}

/** Stochastic gradient descent, with momentum if that is not 0. */
export class SGD extends Optimizer<SGDOptions> {
  constructor(
    parameters: ParamSource<SGDOptions>,
    ...args: Arguments<SGDOptions, [], ["lr", "momentum", "dampening", "weightDecay", "nesterov", "maximize"]>
  ) {
    const defaults = { lr: 1e-3, momentum: 0, dampening: 0, weightDecay: 0, nesterov: false, maximize: false };
    super(parameters, args, defaults, ["foreach", "differentiable", "fused"]);
  }

  protected override check(options: SGDOptions): void {
    super.check(options);
    if (options.nesterov && (options.momentum === 0 || options.dampening !== 0))
      throw new RangeError("SGD: 'nesterov' needs momentum, and no dampening");
  }

  protected update(parameter: Tensor, gradient: Tensor, options: SGDOptions): void {
    const { lr, weightDecay, maximize, momentum, nesterov } = options;
    // The first gradient becomes the velocity as it is.
    const dampening = this.state.has(parameter) ? options.dampening : 0;
    const velocity = momentum === 0 ? null : this.slot(parameter, "momentum_buffer");
    sgdStep(parameter, gradient, velocity, lr, weightDecay, maximize, momentum, dampening, nesterov);
  }
}

export interface AdamOptions extends CommonOptions {
  betas: readonly [number, number];
  eps: number;
  amsgrad: boolean;
  /** Whether weight decay shrinks the parameter itself, and is not added to its gradient. */
  decoupledWeightDecay: boolean;
}

type AdamArguments = Arguments<
  AdamOptions,
  [],
  ["lr", "betas", "eps", "weightDecay", "amsgrad", "maximize", "decoupledWeightDecay"]
>;

export class Adam extends Optimizer<AdamOptions> {
  /** @internal */
  static readonly decay = { weightDecay: 0, decoupledWeightDecay: false };

  constructor(parameters: ParamSource<AdamOptions>, ...args: AdamArguments) {
    const { weightDecay, decoupledWeightDecay } = new.target.decay;
    super(
      parameters,
      args,
      { lr: 1e-3, betas: [0.9, 0.999], eps: 1e-8, weightDecay, amsgrad: false, maximize: false, decoupledWeightDecay },
      ["foreach", "capturable", "differentiable", "fused"],
    );
  }

  protected override check(options: AdamOptions): void {
    super.check(options);
    for (const i of [0, 1])
      checkRange(this.constructor.name, `betas[${String(i)}]`, options.betas[i], 0, 1 - Number.EPSILON);
  }

  protected update(parameter: Tensor, gradient: Tensor, options: AdamOptions): void {
    const { lr, weightDecay, maximize, betas, eps, decoupledWeightDecay } = options;
    const state = ["step", "exp_avg", "exp_avg_sq"].map((key) => this.slot(parameter, key));
    const peak = options.amsgrad ? this.slot(parameter, "max_exp_avg_sq") : null;
    adamStep(parameter, gradient, ...state, peak, lr, weightDecay, maximize, ...betas, eps, decoupledWeightDecay);
  }
}

/** Adam with decoupled weight decay, by default 0.01. */
export class AdamW extends Adam {
  /** @internal */
  static override readonly decay = { weightDecay: 1e-2, decoupledWeightDecay: true };

  /** Even after the state of an `Adam` has been loaded. */
  override loadStateDict(saved: OptimizerState): void {
    super.loadStateDict(saved);
    for (const group of this.paramGroups) group.decoupledWeightDecay = true;
  }
}

export interface RMSpropOptions extends CommonOptions {
  alpha: number;
  eps: number;
  momentum: number;
  centered: boolean;
}

export class RMSprop extends Optimizer<RMSpropOptions> {
  constructor(
    parameters: ParamSource<RMSpropOptions>,
    ...args: Arguments<RMSpropOptions, [], ["lr", "alpha", "eps", "weightDecay", "momentum", "centered", "maximize"]>
  ) {
    const defaults = {
      lr: 1e-2,
      alpha: 0.99,
      eps: 1e-8,
      weightDecay: 0,
      momentum: 0,
      centered: false,
      maximize: false,
    };
    super(parameters, args, defaults, ["foreach", "capturable", "differentiable"]);
  }

  protected update(parameter: Tensor, gradient: Tensor, options: RMSpropOptions): void {
    const { lr, weightDecay, maximize, alpha, eps, momentum } = options;
    const state = ["step", "square_avg"].map((key) => this.slot(parameter, key));
    const velocity = momentum > 0 ? this.slot(parameter, "momentum_buffer") : null;
    const mean = options.centered ? this.slot(parameter, "grad_avg") : null;
    rmspropStep(parameter, gradient, ...state, velocity, mean, lr, weightDecay, maximize, alpha, eps, momentum);
  }
}
