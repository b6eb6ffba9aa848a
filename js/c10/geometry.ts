import { callNative, holdNative } from "../runtime/calls.ts";
import { describeValue } from "../runtime/errors.ts";
import { ADOPT, Handle } from "../runtime/handle.ts";
import { Tensor } from "../tensor.ts";

type Fields = [sizes: number[], strides: number[], storageOffset: number, numel: number, isContiguous: boolean];

/** Sizes, strides and offset. It is a plain value, and keeps no storage alive. */
export class TensorGeometry {
  readonly #fields: Fields;

  /** Of a tensor, or from sizes, which are contiguous unless strides are given. */
  constructor(source: Tensor | readonly number[] = [], strides?: readonly number[], storageOffset = 0) {
    const given =
      source instanceof Tensor
        ? [source.shape, source.stride(), source.storageOffset()]
        : [source, strides, storageOffset];
    this.#fields = callNative("TensorGeometry.complete", given) as Fields;
  }

  sizes(): number[] {
    return [...this.#fields[0]];
  }

  strides(): number[] {
    return [...this.#fields[1]];
  }

  storageOffset(): number {
    return this.#fields[2];
  }

  numel(): number {
    return this.#fields[3];
  }

  isContiguous(): boolean {
    return this.#fields[4];
  }

  dim(): number {
    return this.#fields[0].length;
  }

  size(dim: number): number {
    return this.#at(this.#fields[0], dim);
  }

  stride(dim: number): number {
    return this.#at(this.#fields[1], dim);
  }

  #at(values: readonly number[], dim: number): number {
    const value = Number.isInteger(dim) ? values.at(dim) : undefined;
    if (value === undefined)
      throw new RangeError(`dimension ${String(dim)} is out of range for ${String(values.length)} dimensions`);
    return value;
  }
}

function toNative(geometry: unknown): unknown[] {
  if (!(geometry instanceof TensorGeometry))
    throw new TypeError(`expected a TensorGeometry, but got ${describeValue(geometry)}`);
  return [geometry.sizes(), geometry.strides(), geometry.storageOffset()];
}

/** A borrowed tensor with its place in a signature. Positions count from 1, and 0 means self or an output. */
export class TensorArg {
  readonly tensor: Tensor;
  readonly name: string;
  readonly pos: number;

  constructor(tensor: Tensor, name: string, pos: number) {
    if (!(tensor instanceof Tensor)) throw new TypeError(`expected a Tensor, but got ${describeValue(tensor)}`);
    this.tensor = tensor;
    this.name = name;
    this.pos = pos;
  }
}

/** A geometry with its place in a signature, which is what the operators' checks take. It owns a copy of its name. */
export class TensorGeometryArg extends Handle {
  constructor(arg: TensorArg);
  constructor(tensor: TensorGeometry, name: string, pos: number);
  constructor(source: TensorArg | TensorGeometry, name?: string, pos?: number) {
    const args =
      source instanceof TensorArg
        ? [toNative(new TensorGeometry(source.tensor)), source.name, source.pos]
        : [toNative(source), name, pos];
    super(ADOPT, holdNative("TensorGeometryArg.create", ...args));
  }

  /** It also stands for C++'s `->` and `*`. */
  get tensor(): TensorGeometry {
    const [sizes, strides, storageOffset] = callNative("TensorGeometryArg.tensor", this) as Fields;
    return new TensorGeometry(sizes, strides, storageOffset);
  }

  set tensor(geometry: TensorGeometry) {
    callNative("TensorGeometryArg.setTensor", this, toNative(geometry));
  }

  get name(): string {
    return callNative("TensorGeometryArg.name", this) as string;
  }

  set name(name: string) {
    callNative("TensorGeometryArg.setName", this, name);
  }

  get pos(): number {
    return callNative("TensorGeometryArg.pos", this) as number;
  }

  set pos(pos: number) {
    callNative("TensorGeometryArg.setPos", this, pos);
  }

  /** Throws, as an operator would, unless it has this many dimensions. */
  checkDim(dim: number): void {
    callNative("TensorGeometryArg.checkDim", this, dim);
  }

  /** Throws, as an operator would, unless it has these sizes. */
  checkSize(sizes: readonly number[]): void {
    callNative("TensorGeometryArg.checkSize", this, sizes);
  }

  /** "argument #2 'weight'" */
  override toString(): string {
    return callNative("TensorGeometryArg.describe", this) as string;
  }
}
