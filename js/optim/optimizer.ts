import { bindArguments, checkRange } from "../arguments.ts";
import { noGrad } from "../autograd/modes.ts";
import { tensor } from "../creation.ts";
import { findMisfit } from "../nn/module.ts";
import { clearGradients, type ZeroGradOptions } from "../nn/parameter.ts";
import { describeValue, TorchError } from "../runtime/errors.ts";
import { camelCase, renameKeys, snakeCase } from "../runtime/names.ts";
import { dispose, isBuiltIn, keep, scope } from "../runtime/scope.ts";
import { isPlainObject } from "../runtime/wire.ts";
import { Tensor } from "../tensor.ts";

type Partly<Options> = { [Name in keyof Options]?: Options[Name] | undefined };
type GroupSource<Options> = Partly<Options> & { params: Tensor | Iterable<Tensor>; name?: string };

/** Tensors, or groups of them with options of their own. */
export type ParamSource<Options> = Iterable<Tensor> | Iterable<GroupSource<Options>>;

/** Its options may be changed between steps. Schedulers add their own. */
export type ParamGroup<Options = { lr: number }> = Options & { params: Tensor[]; name?: string; initialLr?: number };

/** As `state_dict()` is in Python: parameters are numbered through all groups. */
export interface OptimizerState {
  state: Map<number, Record<string, Tensor>>;
  param_groups: (Record<string, unknown> & { params: number[] })[];
}

type Slots = Record<string, Tensor>;

/** Options that Python expects in a saved group, and that change no result. */
const IMPLEMENTATION = { foreach: null, capturable: false, differentiable: false, fused: null };

/** The base of the optimizers. It borrows its parameters, and owns its state. */
export abstract class Optimizer<Options extends { lr: number } = { lr: number }> implements Disposable {
  readonly defaults: Options;
  readonly paramGroups: ParamGroup<Options>[] = [];
  /** What it remembers of each parameter, under PyTorch's keys. */
  readonly state = new Map<Tensor, Slots>();
  readonly #unused: object;

  /** The order of `defaults` is that of the positional arguments. */
  protected constructor(
    parameters: ParamSource<Options>,
    args: readonly unknown[],
    defaults: Options,
    unused: readonly (keyof typeof IMPLEMENTATION)[] = [],
  ) {
    this.defaults = bindArguments(new.target.name, [], Object.keys(defaults), defaults, args) as Options;
    this.#unused = Object.fromEntries(unused.map((name) => [name, IMPLEMENTATION[name]]));
    const sources = Symbol.iterator in (Object(parameters) as object) ? [...parameters] : [];
    if (sources.length === 0)
      throw new TypeError(`${new.target.name}: expected a list of parameters that is not empty`);
    for (const group of isPlainObject(sources[0]) ? sources : [{ params: sources }])
      this.addParamGroup(group as GroupSource<Options>);
  }

  /** Changes one parameter. It runs inside `noGrad`. */
  protected abstract update(parameter: Tensor, gradient: Tensor, options: Options): void;

  /** Throws for options that make no sense. */
  protected check(options: Options): void {
    for (const [name, fallback] of Object.entries(this.defaults)) {
      if (name === "lr" || typeof fallback === "number" || typeof options[name as keyof Options] === "number")
        checkRange(this.constructor.name, name, options[name as keyof Options], 0);
    }
  }

  /** A part of a parameter's state, which starts as zeros. "step" is one number. */
  protected slot(parameter: Tensor, key: string): Tensor {
    let slots = this.state.get(parameter);
    if (!slots) this.state.set(parameter, (slots = {}));
    return (slots[key] ??= keep(key === "step" ? tensor(0) : parameter.newZeros(parameter.shape)));
  }

  addParamGroup({ params, name, ...given }: GroupSource<Options>): void {
    const caller = this.constructor.name;
    const options = bindArguments(caller, [], Object.keys(this.defaults), this.defaults, [given]) as Options;
    this.check(options);
    const members = params instanceof Tensor ? [params] : [...params];
    const known = new Set(this.paramGroups.flatMap((group) => group.params));
    for (const parameter of members) {
      if (!(parameter instanceof Tensor))
        throw new TypeError(`${caller}: expected a parameter to be a tensor, but got ${describeValue(parameter)}`);
      if (!parameter.isLeaf)
        throw new TorchError(`${caller}: a tensor that was computed from others cannot be optimized`);
      if (known.has(parameter)) throw new TorchError(`${caller}: a parameter is given twice`);
      known.add(parameter);
    }
    this.paramGroups.push({ ...options, ...(name !== undefined && { name }), params: members });
  }

  zeroGrad(options?: ZeroGradOptions): void {
    for (const { params } of this.paramGroups) clearGradients(params, options);
  }

  /** Changes each parameter that has a gradient. A `closure` is called first, and its result is given back. */
  step(): undefined;
  step<T>(closure: () => T): T;
  step(closure?: () => unknown): unknown {
    const result = closure?.();
    noGrad(() => {
      for (const group of this.paramGroups) {
        for (const parameter of group.params) {
          const { grad } = parameter;
          if (grad) this.update(parameter, grad, group);
        }
      }
    });
    return result;
  }

  /** New handles, which share the optimizer's memory. */
  stateDict(): OptimizerState {
    const state: OptimizerState["state"] = new Map();
    let next = 0;
    const numberOf = (parameter: Tensor): number => {
      const slots = this.state.get(parameter);
      if (slots)
        state.set(next, Object.fromEntries(Object.entries(slots).map(([key, value]) => [key, value.detach()])));
      return next++;
    };
    const groups = this.paramGroups.map(({ params, ...options }) => {
      const saved = renameKeys({ ...this.#unused, ...options }, snakeCase);
      if (Array.isArray(saved["betas"])) saved["betas"] = Object.freeze([...(saved["betas"] as number[])]);
      return { ...saved, params: params.map(numberOf) };
    });
    return { state, param_groups: groups };
  }

  /** Takes over the options and a copy of the state. If they do not fit, it throws and changes nothing. */
  loadStateDict({ state, param_groups: groups }: OptimizerState): void {
    const fail = (fault: string): never => {
      throw new TorchError(`the state does not fit this ${this.constructor.name}: ${fault}`);
    };
    const sizesOf = (list: readonly { params: unknown[] }[]): string =>
      list.map(({ params }) => params.length).join(", ");
    if (!Array.isArray(groups)) fail("it has no 'param_groups'");
    if (sizesOf(groups) !== sizesOf(this.paramGroups))
      fail(`its groups have [${sizesOf(groups)}] parameters, not [${sizesOf(this.paramGroups)}]`);
    const options = groups.map((group) => {
      const missing = Object.keys(this.defaults).find(
        (name) => !(snakeCase(name) in group) && typeof Reflect.get(this.defaults, name) !== "boolean",
      );
      if (missing) fail(`it has no '${snakeCase(missing)}'`);
      const named = { ...this.defaults, ...renameKeys(group, camelCase) };
      // A schedule may end just below zero.
      this.check({ ...named, lr: Math.abs(named.lr) });
      return named;
    });

    const numbers = groups.flatMap(({ params }) => params);
    const parameters = this.paramGroups.flatMap(({ params }) => params);
    const copyFor = (parameter: Tensor, key: string, saved: unknown): [string, Tensor] => {
      const value = key === "step" && typeof saved === "number" ? tensor(saved) : saved;
      findMisfit(key, value, key === "step" ? [] : parameter.shape).forEach(fail);
      const copy = key === "step" ? tensor(0) : parameter.newEmpty(parameter.shape);
      return [key, copy.copy_((value as Tensor).detach())];
    };
    const copies = scope(() =>
      parameters.flatMap((parameter, i) => {
        // A dict with no keys is loaded as an object.
        const saved = isBuiltIn(state, "Map")
          ? state.get(numbers[i] ?? -1)
          : (Reflect.get(state, numbers[i] ?? -1) as Slots | undefined);
        const slots = Object.entries<Tensor | null>(saved ?? {}).filter(([, value]) => value !== null);
        return slots.length > 0
          ? [[parameter, Object.fromEntries(slots.map((slot) => copyFor(parameter, ...slot)))] as const]
          : [];
      }),
    );
    this.dispose();
    for (const [parameter, slots] of copies) this.state.set(parameter, keep(slots));
    this.paramGroups.forEach((group, i) => Object.assign(group, options[i], { params: group.params }));
  }

  /** Frees its state. */
  dispose(): void {
    dispose([...this.state.values()]);
    this.state.clear();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}
