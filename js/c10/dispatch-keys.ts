import { callAround, callNative, holdNative } from "../runtime/calls.ts";
import { describeValue } from "../runtime/errors.ts";
import { ADOPT, Handle } from "../runtime/handle.ts";
import type { Synchronous } from "../runtime/scope.ts";
import type { Tensor } from "../tensor.ts";
import { adoptOrCreate } from "./native-array.ts";
import { unsigned } from "./type-meta.ts";

export type DispatchKey =
  | "Undefined"
  | "Dense"
  | "CPU"
  | "Meta"
  | "BackendSelect"
  | "Python"
  | "ADInplaceOrView"
  | "AutogradFunctionality"
  | "AutogradCPU"
  | "AutogradMeta"
  | "Tracer"
  | "AutocastCPU"
  | "Profiler";

type Keys = DispatchKey | readonly DispatchKey[] | DispatchKeySet;

let bitsByName: Map<string, unknown> | undefined;

function namedKeys(): Map<string, unknown> {
  return (bitsByName ??= new Map(Object.entries(callNative("DispatchKeySet.keys") as object)));
}

/** 64 bits as the signed integer that C++ takes. */
function signed(bits: bigint): bigint {
  if (typeof bits !== "bigint" || unsigned(bits) !== bits)
    throw new RangeError(`expected a bigint of 64 unsigned bits, but got ${describeValue(bits)}`);
  return BigInt.asIntN(64, bits);
}

function bitsOf(keys: Keys): bigint {
  return signed(new DispatchKeySet(keys).rawRepr());
}

function setFrom(bits: unknown): DispatchKeySet {
  return new DispatchKeySet(unsigned(bits));
}

/** An immutable set of dispatch keys. It is a plain value, with nothing to dispose. */
export class DispatchKeySet {
  readonly #bits: bigint = 0n;

  /** From keys, or from raw bits. */
  constructor(keys: Keys | bigint = []) {
    if (typeof keys === "bigint" || keys instanceof DispatchKeySet) {
      this.#bits = typeof keys === "bigint" ? unsigned(signed(keys)) : keys.#bits;
      return;
    }
    for (const key of [keys].flat()) {
      if (!namedKeys().has(key))
        throw new TypeError(
          `${describeValue(key)} is not a dispatch key: use one of ${[...namedKeys().keys()].join(", ")}`,
        );
      this.#bits |= unsigned(namedKeys().get(key));
    }
  }

  /** The keys that a tensor brings to a call. */
  static of(tensor: Tensor): DispatchKeySet {
    return setFrom(callNative("DispatchKeySet.of", tensor));
  }

  rawRepr(): bigint {
    return this.#bits;
  }

  empty(): boolean {
    return this.#bits === 0n;
  }

  equals(other: Keys): boolean {
    return bitsOf(this) === bitsOf(other);
  }

  /** Whether it has all of these. */
  has(keys: Keys): boolean {
    return this.#with("hasAll", keys) as boolean;
  }

  hasAny(keys: Keys): boolean {
    return this.#with("hasAny", keys) as boolean;
  }

  union(keys: Keys): DispatchKeySet {
    return setFrom(this.#with("union", keys));
  }

  intersection(keys: Keys): DispatchKeySet {
    return setFrom(this.#with("intersection", keys));
  }

  /** Removes functionalities, and leaves the bits of back ends, as PyTorch's `-` does. */
  difference(keys: Keys): DispatchKeySet {
    return setFrom(this.#with("difference", keys));
  }

  symmetricDifference(keys: Keys): DispatchKeySet {
    return setFrom(this.#with("symmetricDifference", keys));
  }

  /** The key that would run first. */
  highestPriorityTypeId(): DispatchKey {
    return callNative("DispatchKeySet.highest", bitsOf(this)) as DispatchKey;
  }

  toString(): string {
    const names = ([...namedKeys().keys()] as DispatchKey[]).filter((key) => key !== "Undefined" && this.has(key));
    return `DispatchKeySet(${names.join(", ")})`;
  }

  #with(operation: string, keys: Keys): unknown {
    return callNative(`DispatchKeySet.${operation}`, bitsOf(this), bitsOf(keys));
  }
}

/** The keys that are added to and removed from every call. The raw fields hold each set XOR its default. */
export class PODLocalDispatchKeySet extends Handle {
  static readonly nativeName = "PODLocalDispatchKeySet";

  /** All zeros, which means the defaults. */
  constructor();
  /** @internal */
  constructor(proof: typeof ADOPT, id: number);
  constructor(proof?: typeof ADOPT, id?: number) {
    super(ADOPT, adoptOrCreate(PODLocalDispatchKeySet.nativeName, proof, id));
  }

  /** The one that routes this thread's calls. A change to it lasts until the innermost guard ends. */
  static local(): PODLocalDispatchKeySet {
    return new PODLocalDispatchKeySet(ADOPT, holdNative("PODLocalDispatchKeySet.local"));
  }

  get included_(): bigint {
    return unsigned(this.#call("included_"));
  }

  set included_(bits: bigint) {
    this.#call("setIncluded_", signed(bits));
  }

  get excluded_(): bigint {
    return unsigned(this.#call("excluded_"));
  }

  set excluded_(bits: bigint) {
    this.#call("setExcluded_", signed(bits));
  }

  included(): DispatchKeySet {
    return setFrom(this.#call("included"));
  }

  excluded(): DispatchKeySet {
    return setFrom(this.#call("excluded"));
  }

  setIncluded(keys: Keys): void {
    this.#call("setIncluded", bitsOf(keys));
  }

  setExcluded(keys: Keys): void {
    this.#call("setExcluded", bitsOf(keys));
  }

  /** The keys of a call whose tensors have these: those plus the included, minus the excluded. */
  apply(tensorKeys: Keys): DispatchKeySet {
    return setFrom(this.#call("apply", bitsOf(tensorKeys)));
  }

  #call(member: string, ...args: unknown[]): unknown {
    return callNative(`PODLocalDispatchKeySet.${member}`, this, ...args);
  }
}

/** Runs `body` with these keys added to every call. With "Meta", every new tensor is a meta tensor. */
export function includeDispatchKeys<T>(keys: Keys, body: () => Synchronous<T>): T {
  return callAround("includeDispatchKeys", "DispatchKeySet.include", [bitsOf(keys)], body)[0];
}

/** Runs `body` with these keys removed from every call. With "Python" or "Profiler", its calls go unseen. */
export function excludeDispatchKeys<T>(keys: Keys, body: () => Synchronous<T>): T {
  return callAround("excludeDispatchKeys", "DispatchKeySet.exclude", [bitsOf(keys)], body)[0];
}
