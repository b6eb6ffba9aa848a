// Tensors from JS values.
import { Complex } from "./complex.ts";
import { bool, complex128, complex64, Dtype, float32, float64, int64, type TypedArray, uint64 } from "./dtype.ts";
import type { Device } from "./operator-types.ts";
import { addHostFunction, callNative, removeHostFunction } from "./runtime/calls.ts";
import { describeValue, NotSupportedError } from "./runtime/errors.ts";
import { locateValues } from "./runtime/wire.ts";
import { type Element, Tensor } from "./tensor.ts";
import { copyToHeap, dtypeOfTypedArray } from "./typed-arrays.ts";

export type TensorData = Element | TypedArray | readonly TensorData[];

export interface TensorOptions {
  /** By default, the nesting of the data. One size may be -1. */
  shape?: readonly number[] | undefined;
  /** By default float32 for numbers, int64 for bigints, bool for booleans, and a typed array's own type. */
  dtype?: Dtype | undefined;
  device?: Device | undefined;
  requiresGrad?: boolean | undefined;
}

const MAX_DIMENSIONS = 64;
const OPTIONS = ["shape", "dtype", "device", "requiresGrad"];

/** Values that C++ can take as they lie. */
interface Packed {
  readonly values: TypedArray;
  readonly dtype: Dtype;
  readonly shape: readonly number[];
  /** The dtype that the tensor gets unless another is asked for. */
  readonly impliedDtype: Dtype;
}

function isList(data: unknown): data is ArrayLike<unknown> {
  return Array.isArray(data) || dtypeOfTypedArray(data) !== undefined;
}

function flatten(data: unknown): { elements: Element[]; shape: number[] } {
  const shape: number[] = [];
  for (let level = data; isList(level); level = level[0]) {
    if (shape.push(level.length) > MAX_DIMENSIONS)
      throw new RangeError(`a tensor has at most ${String(MAX_DIMENSIONS)} dimensions`);
  }
  const elements: Element[] = [];
  const path: number[] = [];
  const refuse = (item: unknown, dim: number, expected: string): never => {
    const place = path.slice(0, dim).map((index) => `[${String(index)}]`);
    const given = isList(item) ? `an array of ${String(item.length)}` : describeValue(item);
    throw new TypeError(`expected data${place.join("")} to be ${expected}, but got ${given}`);
  };
  const visit = (item: unknown, dim: number): void => {
    if (dim === shape.length) {
      const isElement =
        typeof item === "number" || typeof item === "bigint" || typeof item === "boolean" || item instanceof Complex;
      elements.push(isElement ? item : refuse(item, dim, "a number"));
    } else if (isList(item) && item.length === shape[dim]) {
      for (let i = 0; i < item.length; i++) visit(item[(path[dim] = i)], dim + 1);
    } else {
      refuse(item, dim, `an array of ${String(shape[dim])}`);
    }
  };
  visit(data, 0);
  return { elements, shape };
}

function impliedDtypeOf(elements: readonly Element[]): Dtype {
  if (elements.some((element) => typeof element === "object")) return complex64;
  if (elements.length === 0 || elements.some((element) => typeof element === "number")) return float32;
  return elements.some((element) => typeof element === "bigint") ? int64 : bool;
}

function checkedInteger(element: Element, dtype: Dtype): bigint {
  const bits = dtype.itemsize * 8;
  if (typeof element !== "object" && Number.isFinite(Number(element))) {
    const whole = BigInt(typeof element === "number" ? Math.trunc(element) : element);
    if ((dtype.isSigned ? BigInt.asIntN(bits, whole) : BigInt.asUintN(bits, whole)) === whole) return whole;
  }
  throw new RangeError(`${dtype.name} cannot hold ${describeValue(element)}`);
}

/** Through a wide type that loses nothing, from which C++ converts. */
function packNested(data: unknown, wanted: Dtype | undefined): Packed {
  const { elements, shape } = flatten(data);
  const implied = impliedDtypeOf(elements);
  const impliedDtype = wanted ?? implied;
  if (implied.isComplex) {
    if (!impliedDtype.isComplex) throw new TypeError(`${impliedDtype.name} cannot hold complex numbers`);
    const parts = elements.flatMap((element) =>
      element instanceof Complex ? [element.real, element.imag] : [Number(element), 0],
    );
    return { values: new Float64Array(parts), dtype: complex128, shape, impliedDtype };
  }
  if (impliedDtype.isFloatingPoint || impliedDtype.isComplex || impliedDtype === bool) {
    return { values: new Float64Array(elements.map(Number)), dtype: float64, shape, impliedDtype };
  }
  const values = new BigInt64Array(elements.map((element) => checkedInteger(element, impliedDtype)));
  return { values, dtype: impliedDtype === uint64 ? uint64 : int64, shape, impliedDtype };
}

function pack(data: unknown, wanted: Dtype | undefined): Packed {
  const dtype = dtypeOfTypedArray(data);
  if (!dtype) return packNested(data, wanted);
  const values = data as TypedArray;
  return { values, dtype, shape: [values.length], impliedDtype: dtype };
}

function checkOptions(options: TensorOptions): void {
  for (const name in options) {
    if (!OPTIONS.includes(name))
      throw new TypeError(`tensor: there is no option '${name}'. The options are ${OPTIONS.join(", ")}.`);
  }
  const { shape, dtype, device } = options;
  if (shape !== undefined && !Array.isArray(shape))
    throw new TypeError(`tensor: expected 'shape' to be an array, but got ${describeValue(shape)}`);
  if (dtype !== undefined && !(dtype instanceof Dtype)) {
    throw new TypeError(`tensor: expected 'dtype' to be one such as torch.float32, but got ${describeValue(dtype)}`);
  }
  if (device !== undefined && !["cpu", "meta"].includes(device))
    throw new NotSupportedError(`tensor: the device ${describeValue(device)} is not supported`);
}

/** Copies numbers, nested arrays or a typed array into a new tensor. */
export function tensor(data: TensorData, options: TensorOptions = {}): Tensor {
  checkOptions(options);
  if (data instanceof Tensor) throw new TypeError("tensor: got a tensor: copy it with clone()");
  const { values, dtype, shape, impliedDtype } = pack(data, options.dtype);
  const isMeta = options.device && options.device === "meta";
  const made = callNative(
    "Tensor.allocate",
    options.shape ?? shape,
    values.byteLength / dtype.itemsize,
    dtype,
    isMeta,
  ) as Tensor;
  const place = locateValues(made);
  if (place) copyToHeap(values, place.address);
  const wanted = options.dtype ?? impliedDtype;
  if (wanted === dtype && !options.requiresGrad) return made;
  try {
    return callNative("Tensor.settle", made, wanted, options.requiresGrad ?? false) as Tensor;
  } finally {
    made.dispose();
  }
}

export interface FromBlobOptions {
  /** float32 by default. */
  dtype?: Dtype | undefined;
  /** In elements. Contiguous by default. */
  strides?: readonly number[] | undefined;
  /** Called once, with the address, when the tensor and all its views are gone. */
  deleter?: ((address: number) => void) | undefined;
}

/** A tensor on memory from `torch.memory.allocate`, with no copy. */
export function fromBlob(
  address: number,
  shape: readonly number[],
  { dtype = float32, strides, deleter }: FromBlobOptions = {},
): Tensor {
  if (deleter !== undefined && typeof deleter !== "function")
    throw new TypeError(`fromBlob: expected 'deleter' to be a function, but got ${describeValue(deleter)}`);
  const id = deleter ? addHostFunction(deleter.bind(undefined, address)) : 0;
  try {
    return callNative("Memory.fromBlob", address, shape, strides, dtype, id) as Tensor;
  } catch (error) {
    removeHostFunction(id);
    throw error;
  }
}
