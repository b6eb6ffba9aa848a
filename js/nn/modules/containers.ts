import { describeValue } from "../../runtime/errors.ts";
import { isBuiltIn, scope } from "../../runtime/scope.ts";
import { isPlainObject } from "../../runtime/wire.ts";
import { Tensor } from "../../tensor.ts";
import { Module } from "../module.ts";

type ByName<T> = Readonly<Record<string, T>> | ReadonlyMap<string, T>;

/** Its modules are its fields, in order. One that was added twice counts twice. */
class Container<T extends Module> extends Module {
  values(): T[] {
    return Object.values(this).filter((value) => value instanceof Module) as T[];
  }

  get length(): number {
    return this.values().length;
  }

  protected addAll(modules: ByName<T>): void {
    for (const [name, module] of isBuiltIn(modules, "Map") ? (modules as Map<string, T>) : Object.entries(modules))
      this.addModule(name, module as T);
  }
}

/** Modules under the keys "0", "1" and so on. */
export class ModuleList<T extends Module = Module> extends Container<T> {
  constructor(modules: Iterable<T> = []) {
    super();
    this.extend(modules);
  }

  /** A negative index counts from the end. */
  at(index: number): T {
    const module = this.values().at(index);
    if (!module) throw new RangeError(`index ${String(index)} is out of range for ${String(this.length)} modules`);
    return module;
  }

  append(module: T): this {
    return this.extend([module]);
  }

  extend(modules: Iterable<T>): this {
    let index = this.length;
    for (const module of modules) this.addModule(String(index++), module);
    return this;
  }

  [Symbol.iterator](): Iterator<T> {
    return this.values().values();
  }
}

/** Runs modules one after another. They may be given by name, in one object. */
export class Sequential extends ModuleList {
  constructor(...modules: Module[] | [ByName<Module>]) {
    super();
    const [first] = modules;
    if (modules.length === 1 && (isPlainObject(first) || isBuiltIn(first, "Map"))) this.addAll(first as ByName<Module>);
    else this.extend(modules as Module[]);
  }

  override forward(input: Tensor): Tensor {
    const modules = this.values();
    // Nested scopes free each result as soon as the next exists.
    const through = (count: number): unknown =>
      count === 0 ? input : scope(() => modules[count - 1]?.forward(through(count - 1) as never));
    return (modules.length === 0 ? new Identity().forward(input) : through(modules.length)) as Tensor;
  }
}

/** Modules by name. */
export class ModuleDict<T extends Module = Module> extends Container<T> {
  constructor(modules: ByName<T> = {}) {
    super();
    this.addAll(modules);
  }

  has(name: string): boolean {
    return Reflect.get(this, name) instanceof Module;
  }

  get(name: string): T {
    if (!this.has(name)) throw new RangeError(`there is no module ${describeValue(name)}`);
    return Reflect.get(this, name) as T;
  }

  set(name: string, module: T): this {
    if (this.has(name)) Reflect.set(this, name, module);
    else this.addModule(name, module);
    return this;
  }

  keys(): string[] {
    return Object.keys(this).filter((name) => this.has(name));
  }
}

/** Gives a new handle on its input. */
export class Identity extends Module {
  override forward(input: Tensor): Tensor {
    return (input as unknown) instanceof Tensor ? input.viewAs(input) : input;
  }
}
