import { CASTS } from "./casts.ts";
import { backward, type BackwardOptions } from "./autograd/engine.ts";
import { readGrad, writeGrad } from "./autograd/grad-handles.ts";
import { type GradientHook, registerHook, type RemovableHook } from "./autograd/hooks.ts";
import { Complex } from "./complex.ts";
import { bool, type Dtype, type TypedArray, uint64 } from "./dtype.ts";
import { METHOD_NAMES, type OperatorMethods } from "./generated/method.ts";
import { getItem, type Index, setItem } from "./indexing.ts";
import type { Device, MemoryFormat, Scalar } from "./operator-types.ts";
import { formatTensor } from "./print.ts";
import { callNative, holdNative, operatorFunction } from "./runtime/calls.ts";
import { TorchError } from "./runtime/errors.ts";
import { ADOPT, Handle } from "./runtime/handle.ts";
import { camelCase } from "./runtime/names.ts";
import type { Synchronous } from "./runtime/scope.ts";
import { isPlainObject, locateValues, narrowInteger } from "./runtime/wire.ts";
import { lend, Storage } from "./storage.ts";
import { copyFromHeap, readableDtype, viewHeap } from "./typed-arrays.ts";

/** One element, as JS holds it. An int beyond 2^53 is a bigint. */
export type Element = number | bigint | boolean | Complex;

export type Nested<T> = T | Nested<T>[];

function elementReader(values: TypedArray, dtype: Dtype): (index: number) => Element {
  if (dtype === bool) return (index) => values[index] !== 0;
  if (dtype.isComplex) return (index) => new Complex(values[2 * index] as number, values[2 * index + 1] as number);
  return typeof values[0] === "bigint"
    ? (index) => narrowInteger(values[index] as bigint)
    : (index) => values[index] as number;
}

// The operators' methods are generated: the interface gives their types, and the loop at the end adds them.
/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging */
export interface Tensor extends Omit<OperatorMethods, "detach_">, Record<keyof typeof CASTS, () => Tensor> {}

/** A strided view of memory in the wasm heap. Operators borrow their arguments, and return new handles. */
export class Tensor extends Handle {
  get shape(): number[] {
    return callNative("Tensor.shape", this) as number[];
  }

  get dtype(): Dtype {
    return callNative("Tensor.dtype", this) as Dtype;
  }

  get device(): Device {
    return this.isMeta ? "meta" : "cpu";
  }

  /** Whether it has a shape and no values. */
  get isMeta(): boolean {
    return callNative("Tensor.isMeta", this) as boolean;
  }

  get ndim(): number {
    return this.shape.length;
  }

  dim(): number {
    return this.ndim;
  }

  numel(): number {
    return callNative("Tensor.numel", this) as number;
  }

  size(): number[];
  size(dim: number): number;
  size(dim?: number): number | number[] {
    return dim === undefined ? this.shape : (callNative("Tensor.size", this, dim) as number);
  }

  /** In elements. */
  stride(): number[];
  stride(dim: number): number;
  stride(dim?: number): number | number[] {
    return (dim === undefined ? callNative("Tensor.strides", this) : callNative("Tensor.stride", this, dim)) as
      number | number[];
  }

  storageOffset(): number {
    return callNative("Tensor.storageOffset", this) as number;
  }

  isContiguous({ memoryFormat = "contiguous_format" }: { memoryFormat?: MemoryFormat } = {}): boolean {
    return callNative("Tensor.isContiguous", this, memoryFormat) as boolean;
  }

  /** Whether it was made inside `torch.inferenceMode`. */
  isInference(): boolean {
    return callNative("Tensor.isInference", this) as boolean;
  }

  /** Whether autograd records the calls that take it. */
  get requiresGrad(): boolean {
    return callNative("Autograd.requiresGrad", this) as boolean;
  }

  set requiresGrad(flag: boolean) {
    callNative("Autograd.setRequiresGrad", this, flag);
  }

  requiresGrad_(flag = true): this {
    this.requiresGrad = flag;
    return this;
  }

  /** Whether no recorded call made it. Backward passes fill the `grad` of the leaves that require one. */
  get isLeaf(): boolean {
    return this.gradFn === null;
  }

  /** The name of the backward function of the call that made it. */
  get gradFn(): string | null {
    return callNative("Autograd.gradFn", this) as string | null;
  }

  /** The sum of its gradients so far. The handle belongs to this tensor, and needs no disposal. */
  get grad(): Tensor | null {
    return readGrad(this);
  }

  set grad(gradient: Tensor | null) {
    writeGrad(this, gradient);
  }

  /** Adds to the `grad` of every leaf that it depends on. `gradient` is needed unless it is one real number. */
  backward(options?: BackwardOptions): void;
  backward(gradient?: Tensor | null, options?: BackwardOptions): void;
  backward(first?: Tensor | BackwardOptions | null, options?: BackwardOptions): void {
    if (isPlainObject(first)) backward(this, null, first);
    else backward(this, first as Tensor | null | undefined, options);
  }

  /** Has backward passes fill its `grad` though it is no leaf. */
  retainGrad(): void {
    callNative("Autograd.retainGrad", this);
  }

  /** Calls `hook` with its gradient in every backward pass. */
  registerHook(hook: GradientHook): RemovableHook {
    return registerHook(this, hook);
  }

  /** Takes it out of its graph. Unlike other in-place operators, it counts as no write. */
  detach_(): this {
    callNative("Autograd.detach", this);
    return this;
  }

  /** With its dimensions reversed. */
  get T(): Tensor {
    return this.permute(this.shape.map((_, dim) => -1 - dim));
  }

  /** With its last two dimensions swapped. */
  get mT(): Tensor {
    return this.transpose(-2, -1);
  }

  /** Python's `x[..., 1:5:2, None]` is `x.get("...", "1:5:2", null)`. A view, unless an index is a tensor or an array. */
  get(...indices: Index[]): Tensor {
    return getItem(this, indices);
  }

  /** Python's `x[0, 1:] = value` is `x.set([0, "1:"], value)`. */
  set(indices: readonly Index[], value: Tensor | Scalar): this {
    setItem(this, indices, value);
    return this;
  }

  /** The bytes that it shares with its views. */
  untypedStorage(): Storage {
    return new Storage(ADOPT, holdNative("Tensor.storage", this));
  }

  /** The value of a tensor with one element. The type argument says what you expect, and is not checked. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
  item<T extends Element = number>(): T {
    const value = callNative("Tensor.item", this) as Element;
    // C++ has only signed 64-bit integers to hand over.
    const hasWrapped = (typeof value === "number" || typeof value === "bigint") && value < 0 && this.dtype === uint64;
    return (hasWrapped ? BigInt.asUintN(64, BigInt(value)) : value) as T;
  }

  /** The values as nested arrays. The type argument says what you expect, and is not checked. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
  tolist<T extends Nested<Element> = Nested<number>>(): T {
    const { shape } = this;
    const elementAt = elementReader(this.toTypedArray(), this.dtype);
    let next = 0;
    const build = (dim: number): Nested<Element> => {
      const size = shape[dim];
      if (size === undefined) return elementAt(next++);
      const items: Nested<Element>[] = [];
      for (let i = 0; i < size; i++) items.push(build(dim + 1));
      return items;
    };
    return build(0) as T;
  }

  /**
   * A copy of the values in logical order. 16-bit floats give a Float32Array, bool a Uint8Array, and a complex
   * number two neighbouring elements. The type argument says what you expect, and is not checked.
   */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
  toTypedArray<T extends TypedArray = TypedArray>(): T {
    const values = locateValues(this);
    if (values && readableDtype(values.dtype) === values.dtype)
      return copyFromHeap(values.dtype, values.address, values.count) as T;
    const flat = callNative("Tensor.flatValues", this, readableDtype(this.dtype)) as Tensor;
    try {
      return flat.toTypedArray();
    } finally {
      flat.dispose();
    }
  }

  /**
   * Lends a typed array on the tensor's own memory, to read or fill with no copy. The tensor must be contiguous.
   * The runtime cannot be called meanwhile, and the array must not be used afterwards.
   */
  withData<T>(borrower: (data: TypedArray) => Synchronous<T>): T {
    const values = locateValues(this);
    if (!values)
      throw new TorchError(
        this.isMeta
          ? "withData needs values, and a meta tensor has only a shape"
          : "withData needs a contiguous tensor: call contiguous() first",
      );
    callNative("Autograd.noteWrite", this);
    return lend("withData", this, viewHeap(values.dtype, values.address, values.count), borrower);
  }

  /** As PyTorch prints it. */
  override toString(): string {
    return this.disposed ? "tensor(<disposed>)" : formatTensor(this);
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toString();
  }
}

function defineMethod(name: string, value: (this: Tensor, ...args: unknown[]) => unknown): void {
  Object.defineProperty(Tensor.prototype, name, { value, writable: true, configurable: true });
}

for (const name of METHOD_NAMES) {
  if (Object.hasOwn(Tensor.prototype, name)) continue;
  const call = operatorFunction(`aten::${name}`);
  defineMethod(camelCase(name), function (...args) {
    return call(this, ...args);
  });
}

for (const [name, dtype] of Object.entries(CASTS)) {
  defineMethod(name, function () {
    return this.to(dtype);
  });
}
