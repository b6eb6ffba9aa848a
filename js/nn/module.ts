import { noGrad } from "../autograd/modes.ts";
import type { Dtype } from "../dtype.ts";
import { describeValue, TorchError } from "../runtime/errors.ts";
import { camelCase } from "../runtime/names.ts";
import { dispose, isBuiltIn, scope } from "../runtime/scope.ts";
import { tracing } from "../runtime/tracing.ts";
import { Tensor } from "../tensor.ts";
import { Buffer, clearGradients, Parameter, type ZeroGradOptions } from "./parameter.ts";

type Named<T> = [name: string, value: T];
type Class<T> = new (...args: never[]) => T;

export interface IncompatibleKeys {
  missingKeys: string[];
  unexpectedKeys: string[];
}

const join = (prefix: string, name: string): string => (prefix ? `${prefix}.${name}` : name);
const valuesOf = <T>(named: Named<T>[]): T[] => named.map(([, value]) => value);

function fieldsOf<T>(module: Module, kind: Class<T>, prefix = ""): Named<T>[] {
  return Object.entries(module).flatMap(([name, value]) =>
    value instanceof kind ? [[join(prefix, name), value]] : [],
  );
}

/** What is shared keeps its first name. */
function distinct<T>(named: Named<T>[]): Named<T>[] {
  const seen = new Set<T>();
  return named.filter(([, value]) => !seen.has(value) && seen.add(value));
}

/** Unlike `namedParameters`, this lists what is shared under each of its names. */
function stateOf(module: Module, prefix = ""): Named<Tensor>[] {
  return [
    ...fieldsOf(module, Parameter, prefix),
    ...fieldsOf(module, Buffer, prefix).filter(([, buffer]) => buffer.persistent),
    ...fieldsOf(module, Module, prefix).flatMap(([name, child]) => stateOf(child, name)),
  ];
}

function withValues(original: Parameter | Buffer, values: Tensor): Tensor {
  return original instanceof Buffer ? new Buffer(values, original) : new Parameter(values, original.requiresGrad);
}

/**
 * The base of layers and models. A field that holds a `Module`, a `Parameter` or a `Buffer` is part of it, under the
 * field's name. `forward` runs in a scope of its own.
 */
export class Module implements Disposable {
  #training = true;

  constructor() {
    // eslint-disable-next-line @typescript-eslint/unbound-method
    const { forward } = this;
    Object.defineProperty(this, "forward", {
      value: (...inputs: never[]) => {
        tracing.useModule?.(this);
        return scope(() => forward.apply(this, inputs));
      },
      writable: true,
      configurable: true,
    });
  }

  forward(...inputs: never[]): unknown;
  forward(): unknown {
    throw new TypeError(`${this.constructor.name} has no forward method`);
  }

  get training(): boolean {
    tracing.useModule?.(this);
    return this.#training;
  }

  set training(mode: boolean) {
    this.#training = mode;
  }

  /** Adds a field after the others. One such as `running_mean` can also be reached as `runningMean`. */
  #register(name: string, value: unknown): void {
    if (!name || name.includes(".") || (name in this && !Object.hasOwn(this, name)) || name === "forward")
      throw new TypeError(`${describeValue(name)} cannot name a part of a module`);
    Reflect.deleteProperty(this, name);
    Reflect.set(this, name, value);
    if (camelCase(name) in this) return;
    Object.defineProperty(this, camelCase(name), {
      get: () => Reflect.get(this, name) as unknown,
      set: (replacement: unknown) => Reflect.set(this, name, replacement),
      configurable: true,
    });
  }

  registerParameter(name: string, parameter: Tensor | null): void {
    this.#register(name, parameter && (parameter instanceof Parameter ? parameter : new Parameter(parameter)));
  }

  registerBuffer(name: string, tensor: Tensor | null, options?: { persistent?: boolean | undefined }): void {
    this.#register(name, tensor && (tensor instanceof Buffer && !options ? tensor : new Buffer(tensor, options)));
  }

  addModule(name: string, module: Module | null): void {
    if (module !== null && !(module instanceof Module))
      throw new TypeError(`expected a Module, but got ${describeValue(module)}`);
    this.#register(name, module);
  }

  namedChildren(): Named<Module>[] {
    return distinct(fieldsOf(this, Module));
  }

  children(): Module[] {
    return valuesOf(this.namedChildren());
  }

  /** Itself, and then every module inside it. */
  namedModules(): Named<Module>[] {
    const names = new Map<Module, string>();
    const visit = (name: string, module: Module): void => {
      if (names.has(module)) return;
      names.set(module, name);
      for (const child of fieldsOf(module, Module, name)) visit(...child);
    };
    visit("", this);
    return Array.from(names, ([module, name]) => [name, module]);
  }

  modules(): Module[] {
    return valuesOf(this.namedModules());
  }

  #named<T>(kind: Class<T>, recurse = true): Named<T>[] {
    if (!recurse) return distinct(fieldsOf(this, kind));
    return distinct(this.namedModules().flatMap(([name, module]) => fieldsOf(module, kind, name)));
  }

  namedParameters({ recurse }: { recurse?: boolean } = {}): Named<Parameter>[] {
    return this.#named(Parameter, recurse);
  }

  /** The module's own handles, which need no disposal. */
  parameters(options?: { recurse?: boolean }): Parameter[] {
    return valuesOf(this.namedParameters(options));
  }

  namedBuffers({ recurse }: { recurse?: boolean } = {}): Named<Buffer>[] {
    return this.#named(Buffer, recurse);
  }

  buffers(options?: { recurse?: boolean }): Buffer[] {
    return valuesOf(this.namedBuffers(options));
  }

  /** Calls `visit` for every module inside it, and then for itself. */
  apply(visit: (module: Module) => unknown): this {
    for (const child of this.children()) child.apply(visit);
    visit(this);
    return this;
  }

  train(mode = true): this {
    if (typeof mode !== "boolean") throw new TypeError(`train: expected a boolean, but got ${describeValue(mode)}`);
    this.training = mode;
    for (const child of this.children()) child.train(mode);
    return this;
  }

  eval(): this {
    return this.train(false);
  }

  zeroGrad(options?: ZeroGradOptions): void {
    clearGradients(this.parameters(), options);
  }

  requiresGrad_(requiresGrad = true): this {
    for (const parameter of this.parameters()) parameter.requiresGrad_(requiresGrad);
    return this;
  }

  /** Replaces its floating-point parameters and buffers, so make an optimizer afterwards. */
  to(dtype: Dtype): this {
    if (!dtype.isFloatingPoint) throw new TypeError("to: expected a floating-point dtype");
    const replacements = new Map<unknown, Tensor>();
    for (const tensor of [...this.parameters(), ...this.buffers()]) {
      if (tensor.dtype.isFloatingPoint && tensor.dtype !== dtype)
        replacements.set(
          tensor,
          scope(() => withValues(tensor, tensor.detach().to(dtype))),
        );
    }
    for (const module of this.modules()) {
      for (const [name, tensor] of fieldsOf(module, Tensor))
        Reflect.set(module, name, replacements.get(tensor) ?? tensor);
    }
    dispose([...replacements.keys()]);
    return this;
  }

  /** New handles on its parameters and persistent buffers, under PyTorch's keys. They share the module's memory. */
  stateDict(): Record<string, Tensor> {
    return Object.fromEntries(stateOf(this).map(([name, tensor]) => [name, tensor.detach()]));
  }

  /** Copies values in. If any does not fit, or if `strict` and the keys differ, it throws and changes nothing. */
  loadStateDict(
    state: Readonly<Record<string, Tensor>> | ReadonlyMap<string, Tensor>,
    options: boolean | { strict?: boolean | undefined } = true,
  ): IncompatibleKeys {
    const strict = typeof options === "object" ? (options.strict ?? true) : options;
    const given = isBuiltIn(state, "Map") ? (state as Map<string, unknown>) : new Map(Object.entries(state));
    const own = new Map(stateOf(this));
    // Checkpoints from before PyTorch counted batches are still in wide use.
    const missingKeys = [...own.keys()].filter((key) => !given.has(key) && !/(^|\.)num_batches_tracked$/.test(key));
    const unexpectedKeys = [...given.keys()].filter((key) => !own.has(key));
    const faults = strict
      ? [...missingKeys.map((key) => `'${key}' is missing`), ...unexpectedKeys.map((key) => `'${key}' is unexpected`)]
      : [];
    const shared = [...own].filter(([key]) => given.has(key));
    for (const [key, tensor] of shared) faults.push(...findMisfit(key, given.get(key), tensor.shape));
    if (faults.length > 0)
      throw new TorchError([`the state does not fit this ${this.constructor.name}:`, ...faults].join("\n  "));
    noGrad(() => {
      for (const [key, tensor] of shared) tensor.copy_(given.get(key) as Tensor);
    });
    return { missingKeys, unexpectedKeys };
  }

  /** Frees its parameters, their gradients and its buffers. */
  dispose(): void {
    dispose([this.parameters(), this.buffers()]);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** Says why a saved value cannot be loaded into a tensor of this shape, if it cannot. */
export function findMisfit(key: string, value: unknown, shape: readonly number[]): string[] {
  if (!(value instanceof Tensor)) return [`'${key}' is ${describeValue(value)}, not a tensor`];
  if (value.isMeta) return [`'${key}' is a meta tensor, which has no values`];
  const [got, wanted] = [value.shape.join(", "), shape.join(", ")];
  return got === wanted ? [] : [`'${key}' has the shape [${got}], not [${wanted}]`];
}

/** A module of the same class, with copies of the parameters, buffers and modules. No constructor of its own runs. */
export function copyModule<T extends Module>(module: T): T {
  const copy = Reflect.construct(Module, [], module.constructor) as T;
  copy.training = module.training;
  for (const [name, value] of Object.entries(module) as Named<unknown>[]) {
    if (value instanceof Module) copy.addModule(name, copyModule(value));
    else if (value instanceof Buffer) copy.registerBuffer(name, withValues(value, value.clone()));
    else if (value instanceof Parameter) copy.registerParameter(name, withValues(value, value.clone()));
    else if (value === null) copy.addModule(name, null);
    else Reflect.set(copy, name, value);
  }
  return copy;
}
