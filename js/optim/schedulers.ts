// `torch.optim.lrScheduler`. Most schedulers change the rate that they find, so several can act on one optimizer.
import { type Arguments, bindArguments, checkRange } from "../arguments.ts";
import { numberOf } from "../nn/functional/define.ts";
import { describeValue, TorchError } from "../runtime/errors.ts";
import { camelCase, snakeCase } from "../runtime/names.ts";
import { Tensor } from "../tensor.ts";
import { Optimizer, type ParamGroup } from "./optimizer.ts";

type PerGroup<T> = T | readonly T[];
type Group = ParamGroup & Partial<Record<"maxLr" | "minLr" | "baseMomentum" | "maxMomentum" | "momentum", number>>;

type Settings = Record<
  | "stepSize"
  | "gamma"
  | "TMax"
  | "etaMin"
  | "factor"
  | "startFactor"
  | "endFactor"
  | "totalIters"
  | "lastEpoch"
  | "pctStart"
  | "divFactor"
  | "finalDivFactor"
  | "patience"
  | "threshold"
  | "cooldown"
  | "eps",
  number
> &
  Record<"totalSteps" | "epochs" | "stepsPerEpoch", number | null> &
  Record<"maxLr" | "minLr" | "baseMomentum" | "maxMomentum", PerGroup<number>> &
  Record<"cycleMomentum" | "threePhase", boolean> & {
    milestones: readonly number[];
    lrLambda: PerGroup<(epoch: number) => number>;
    schedulers: readonly LRScheduler[];
    annealStrategy: "cos" | "linear";
    mode: "min" | "max";
    thresholdMode: "rel" | "abs";
  };
type Names = readonly (keyof Settings)[];

/** The base of the schedulers. Its state is its fields, under Python's names. */
export abstract class LRScheduler {
  readonly #optimizer: Optimizer;
  lastEpoch = -1;
  baseLrs: number[] = [];

  constructor(optimizer: Optimizer) {
    if (!(optimizer instanceof Optimizer))
      throw new TypeError(`${new.target.name}: expected an optimizer, but got ${describeValue(optimizer)}`);
    this.#optimizer = optimizer;
  }

  get optimizer(): Optimizer {
    return this.#optimizer;
  }

  /** A group's rate in `lastEpoch`. `isFirst` holds when the scheduler has just been made, or has taken over. */
  protected abstract rateOf(group: ParamGroup, index: number, isFirst: boolean): number;

  /** Notes the rates to start from, and sets those of the epoch after `lastEpoch`. A constructor ends with it. */
  protected begin(): void {
    this.baseLrs = this.optimizer.paramGroups.map((group) => {
      if (this.lastEpoch === -1) group.initialLr ??= group.lr;
      if (group.initialLr === undefined) throw new TorchError("to resume, load the optimizer's state first");
      return group.initialLr;
    });
    this.#advance(true);
  }

  #advance(isFirst: boolean): void {
    this.lastEpoch++;
    this.optimizer.paramGroups.forEach((group, index) => (group.lr = this.rateOf(group, index, isFirst)));
  }

  /** Goes back to epoch 0. */
  restart(): void {
    for (const group of this.optimizer.paramGroups) group.lr = group.initialLr ?? group.lr;
    this.lastEpoch = -1;
    this.begin();
  }

  step(): void {
    this.#advance(false);
  }

  getLastLr(): number[] {
    return this.optimizer.paramGroups.map(({ lr }) => lr);
  }

  stateDict(): Record<string, unknown> {
    const fields = Object.entries(this).filter(([name]) => name !== "lrLambda" && name !== "schedulers");
    const state = fields.map(([name, value]): [string, unknown] => [
      snakeCase(name),
      Array.isArray(value) ? value.slice() : value,
    ]);
    return { ...Object.fromEntries(state), _last_lr: this.getLastLr() };
  }

  loadStateDict(state: Readonly<Record<string, unknown>>): void {
    if (typeof state["last_epoch"] !== "number") throw new TorchError("this is not the state of a scheduler");
    for (const [key, value] of Object.entries(state))
      if (Object.hasOwn(this, camelCase(key))) Reflect.set(this, camelCase(key), value);
  }
}

const DEFAULTS = { gamma: 0.1, lastEpoch: -1, totalIters: 5 };

/** A base class whose arguments become its fields. Its constructor ends with `prepare`, and then `begin`. */
function taking<const Needed extends Names, const Optional extends Names>(
  needed: Needed,
  optional: Optional,
  defaults?: Partial<Settings>,
) {
  abstract class Configured extends LRScheduler {
    declare prepare?: () => void;

    constructor(optimizer: Optimizer, ...args: unknown[]) {
      super(optimizer);
      const fields = bindArguments(new.target.name, needed, optional, { ...DEFAULTS, ...defaults }, args);
      Object.assign(this, fields);
      for (const name of ["stepSize", "TMax"]) if (name in fields) checkRange(new.target.name, name, fields[name], 1);
      if ("gamma" in fields) checkRange(new.target.name, "gamma", fields["gamma"], 0);
      this.prepare?.();
      this.begin();
    }
  }
  return Configured as unknown as abstract new (
    optimizer: Optimizer,
    ...args: Arguments<Settings, Needed, Optional>
  ) => LRScheduler & Pick<Settings, Needed[number] | Optional[number]>;
}

function perGroup<T>({ optimizer }: { optimizer: Optimizer }, name: string, value: PerGroup<T>): T[] {
  const { length } = optimizer.paramGroups;
  const values = (Array.isArray(value) ? value : Array(length).fill(value)) as T[];
  if (values.length !== length) throw new RangeError(`expected one '${name}' for each of ${String(length)} groups`);
  return values;
}

/** Multiplies the rate by `gamma` every `stepSize` epochs. */
export class StepLR extends taking(["stepSize"], ["gamma", "lastEpoch"]) {
  protected rateOf({ lr }: ParamGroup): number {
    return this.lastEpoch > 0 && this.lastEpoch % this.stepSize === 0 ? lr * this.gamma : lr;
  }
}

/** Multiplies the rate by `gamma` at each of `milestones`. */
export class MultiStepLR extends taking(["milestones"], ["gamma", "lastEpoch"]) {
  protected rateOf({ lr }: ParamGroup): number {
    return lr * this.gamma ** this.countOf(this.lastEpoch);
  }

  // Python saves how often each milestone occurs.
  override stateDict(): Record<string, unknown> {
    return { ...super.stateDict(), milestones: new Map(this.milestones.map((epoch) => [epoch, this.countOf(epoch)])) };
  }

  override loadStateDict(state: Readonly<Record<string, unknown>>): void {
    const counts = Array.from(state["milestones"] as Map<number, number>);
    super.loadStateDict({ ...state, milestones: counts.flatMap(([epoch, count]) => Array<number>(count).fill(epoch)) });
  }

  private countOf(epoch: number): number {
    return this.milestones.filter((milestone) => milestone === epoch).length;
  }
}

/** Multiplies the rate by `gamma` every epoch. */
export class ExponentialLR extends taking(["gamma"], ["lastEpoch"]) {
  protected rateOf({ lr }: ParamGroup, _: number, isFirst: boolean): number {
    return isFirst ? lr : lr * this.gamma;
  }
}

/** Lowers the rate to `etaMin` along half a cosine, in `TMax` epochs. */
export class CosineAnnealingLR extends taking(["TMax"], ["etaMin", "lastEpoch"], { etaMin: 0 }) {
  protected rateOf({ lr }: ParamGroup, index: number, isFirst: boolean): number {
    const { lastEpoch, TMax, etaMin } = this;
    const height = (epoch: number): number => (1 + Math.cos((Math.PI * epoch) / TMax)) / 2;
    if (isFirst) return lr;
    // No factor leads out of the trough.
    if ((lastEpoch - 1 - TMax) % (2 * TMax) === 0)
      return lr + ((this.baseLrs[index] ?? lr) - etaMin) * height(lastEpoch);
    return etaMin + ((lr - etaMin) * height(lastEpoch)) / height(lastEpoch - 1);
  }
}

/** Moves a factor of the rate from `startFactor` to `endFactor`, in `totalIters` equal steps. */
export class LinearLR extends taking([], ["startFactor", "endFactor", "totalIters", "lastEpoch"], {
  startFactor: 1 / 3,
  endFactor: 1,
}) {
  protected prepare(): void {
    checkRange("LinearLR", "startFactor", this.startFactor, Number.MIN_VALUE, 1);
    checkRange("LinearLR", "endFactor", this.endFactor, 0, 1);
  }

  protected rateOf({ lr }: ParamGroup, _: number, isFirst: boolean): number {
    const { lastEpoch, startFactor, endFactor, totalIters } = this;
    const factor = (epoch: number): number => startFactor + ((endFactor - startFactor) * epoch) / totalIters;
    if (lastEpoch === 0) return lr * startFactor;
    return isFirst || lastEpoch > totalIters ? lr : (lr * factor(lastEpoch)) / factor(lastEpoch - 1);
  }
}

/** Sets the rate to the initial one times `lrLambda(epoch)`. The function is not part of its state. */
export class LambdaLR extends taking(["lrLambda"], ["lastEpoch"]) {
  protected rateOf({ lr }: ParamGroup, index: number): number {
    const factor = perGroup(this, "lrLambda", this.lrLambda)[index]?.(this.lastEpoch);
    checkRange("LambdaLR", "the factor", factor, 0);
    return (this.baseLrs[index] ?? lr) * (factor as number);
  }

  override stateDict(): Record<string, unknown> {
    return { ...super.stateDict(), lr_lambdas: this.baseLrs.map(() => null) };
  }
}

/** Raises the rate to `maxLr` and then lowers it far, while momentum does the opposite. Step it after each batch. */
export class OneCycleLR extends taking(
  ["maxLr"],
  [
    "totalSteps",
    "epochs",
    "stepsPerEpoch",
    "pctStart",
    "annealStrategy",
    "cycleMomentum",
    "baseMomentum",
    "maxMomentum",
    "divFactor",
    "finalDivFactor",
    "threePhase",
    "lastEpoch",
  ],
  {
    pctStart: 0.3,
    annealStrategy: "cos",
    cycleMomentum: true,
    baseMomentum: 0.85,
    maxMomentum: 0.95,
    divFactor: 25,
    finalDivFactor: 1e4,
    threePhase: false,
  },
) {
  protected prepare(): void {
    this.totalSteps ??= (this.epochs ?? 0) * (this.stepsPerEpoch ?? 0);
    checkRange("OneCycleLR", "totalSteps", this.totalSteps, 1);
    checkRange("OneCycleLR", "pctStart", this.pctStart, 0, 1);
    numberOf("annealStrategy", ["cos", "linear"], this.annealStrategy);
    if (this.lastEpoch !== -1) return;
    this.optimizer.paramGroups.forEach((group: Group, index) => {
      const own = (name: "maxLr" | "maxMomentum" | "baseMomentum") =>
        (group[name] = perGroup(this, name, this[name])[index] ?? NaN);
      group.initialLr = own("maxLr") / this.divFactor;
      group.minLr = group.initialLr / this.finalDivFactor;
      if (this.cycleMomentum) (["maxMomentum", "baseMomentum"] as const).forEach(own);
    });
  }

  protected rateOf(group: Group & { betas?: readonly number[] }): number {
    const { lastEpoch: step, threePhase } = this;
    const total = this.totalSteps ?? 0;
    if (step > total) throw new RangeError(`OneCycleLR: the cycle has only ${String(total)} steps`);
    const peak = this.pctStart * total - 1;
    const corners = threePhase ? [0, peak, 2 * peak, total - 1] : [0, peak, total - 1];
    const phase = corners.slice(1, -1).filter((corner) => step > corner).length;
    const between = (values: (number | undefined)[]): [number, number] => [
      values[phase] ?? NaN,
      values[phase + 1] ?? NaN,
    ];
    const [first, last] = between(corners);
    const progress = last === first ? 1 : (step - first) / (last - first);
    const share = this.annealStrategy === "cos" ? (1 - Math.cos(Math.PI * progress)) / 2 : progress;
    const follow = (...values: (number | undefined)[]): number => {
      const [from, to] = between(threePhase ? values : values.toSpliced(2, 1));
      return from + (to - from) * share;
    };
    if (this.cycleMomentum) {
      const momentum = follow(group.maxMomentum, group.baseMomentum, group.maxMomentum, group.maxMomentum);
      if (group.betas) group.betas = [momentum, ...group.betas.slice(1)];
      else group.momentum = momentum;
    }
    return follow(group.initialLr, group.maxLr, group.initialLr, group.minLr);
  }
}

/** Multiplies the rate by `factor` once a metric has not improved for more than `patience` epochs. */
export class ReduceLROnPlateau extends taking(
  [],
  ["mode", "factor", "patience", "threshold", "thresholdMode", "cooldown", "minLr", "eps"],
  { mode: "min", factor: 0.1, patience: 10, threshold: 1e-4, thresholdMode: "rel", cooldown: 0, minLr: 0, eps: 1e-8 },
) {
  best = this.mode === "min" ? Infinity : -Infinity;
  numBadEpochs = 0;
  cooldownCounter = 0;
  minLrs = perGroup(this, "minLr", this.minLr);

  protected override begin(): void {
    numberOf("mode", ["min", "max"], this.mode);
    numberOf("thresholdMode", ["rel", "abs"], this.thresholdMode);
    checkRange("ReduceLROnPlateau", "factor", this.factor, 0, 1 - Number.EPSILON);
    this.lastEpoch = 0;
  }

  protected rateOf({ lr }: ParamGroup, index: number): number {
    const lowered = Math.max(lr * this.factor, this.minLrs[index] ?? this.minLrs[0] ?? 0);
    return this.numBadEpochs > this.patience && lr - lowered > this.eps ? lowered : lr;
  }

  override step(metric?: number | Tensor): void {
    const value = metric instanceof Tensor ? metric.item() : metric;
    if (typeof value !== "number") throw new TypeError(`step: expected a metric, but got ${describeValue(metric)}`);
    const sign = this.mode === "min" ? -1 : 1;
    const margin = sign * this.threshold;
    const bar = this.thresholdMode === "rel" ? this.best * (1 + margin) : this.best + margin;
    const isBetter = sign * value > sign * bar;
    if (isBetter) this.best = value;
    this.numBadEpochs = isBetter || this.cooldownCounter > 0 ? 0 : this.numBadEpochs + 1;
    this.cooldownCounter = Math.max(this.cooldownCounter - 1, 0);
    super.step();
    if (this.numBadEpochs > this.patience) [this.cooldownCounter, this.numBadEpochs] = [this.cooldown, 0];
  }
}

/** Hands over from each of `schedulers` to the next at `milestones`. */
export class SequentialLR extends taking(["schedulers", "milestones"], ["lastEpoch"]) {
  protected override begin(): void {
    const { schedulers, milestones, optimizer } = this;
    if (milestones.length !== schedulers.length - 1)
      throw new RangeError("SequentialLR: expected one milestone between each two schedulers");
    if (schedulers.some((scheduler) => scheduler.optimizer !== optimizer || scheduler instanceof ReduceLROnPlateau))
      throw new TypeError("SequentialLR: expected schedulers of the same optimizer, and none that needs a metric");
    this.lastEpoch++;
    for (const scheduler of schedulers) scheduler.lastEpoch--;
    schedulers[0]?.restart();
  }

  protected rateOf({ lr }: ParamGroup): number {
    return lr;
  }

  override step(): void {
    super.step();
    const current = this.schedulers[this.milestones.filter((epoch) => epoch <= this.lastEpoch).length];
    if (this.milestones.includes(this.lastEpoch)) current?.restart();
    else current?.step();
  }

  override stateDict(): Record<string, unknown> {
    const { milestones, ...state } = super.stateDict();
    return {
      ...state,
      _milestones: milestones,
      _schedulers: this.schedulers.map((scheduler) => scheduler.stateDict()),
    };
  }

  override loadStateDict(state: Readonly<Record<string, unknown>>): void {
    const parts = state["_schedulers"];
    if (!Array.isArray(parts) || parts.length !== this.schedulers.length)
      throw new TorchError(`this is not the state of a sequence of ${String(this.schedulers.length)} schedulers`);
    super.loadStateDict({ ...state, milestones: state["_milestones"] });
    for (const [i, scheduler] of this.schedulers.entries()) scheduler.loadStateDict(parts[i] as typeof state);
  }
}
