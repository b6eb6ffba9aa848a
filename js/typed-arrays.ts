// Which typed array holds which dtype.
import * as dtypes from "./dtype.ts";
import type { Dtype, TypedArray } from "./dtype.ts";
import { heap } from "./runtime/module.ts";

type TypedArrayClass = (new (buffer: ArrayBuffer, byteOffset: number, length: number) => TypedArray) & {
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
};

/** A complex number is two neighbouring elements. The first dtype for each class is the one that it makes. */
const CLASSES = new Map<Dtype, TypedArrayClass>([
  [dtypes.float32, Float32Array],
  [dtypes.float64, Float64Array],
  [dtypes.int8, Int8Array],
  [dtypes.int16, Int16Array],
  [dtypes.int32, Int32Array],
  [dtypes.int64, BigInt64Array],
  [dtypes.uint8, Uint8Array],
  [dtypes.uint16, Uint16Array],
  [dtypes.uint32, Uint32Array],
  [dtypes.uint64, BigUint64Array],
  [dtypes.bool, Uint8Array],
  [dtypes.complex64, Float32Array],
  [dtypes.complex128, Float64Array],
]);

const BY_CLASS_NAME = new Map<string, Dtype>([
  ...[...CLASSES].reverse().map(([dtype, { name }]) => [name, dtype] as const),
  ["Uint8ClampedArray", dtypes.uint8],
  ["Float16Array", dtypes.float16],
]);

export function dtypeOfTypedArray(value: unknown): Dtype | undefined {
  return ArrayBuffer.isView(value) ? BY_CLASS_NAME.get((value as TypedArray)[Symbol.toStringTag]) : undefined;
}

/** The dtype itself if a typed array holds it, else float32, which holds every narrower float. */
export function readableDtype(dtype: Dtype): Dtype {
  return CLASSES.has(dtype) ? dtype : dtypes.float32;
}

/** A view of the heap, which is good until the next call into the runtime. */
export function viewHeap(dtype: Dtype, address: number, count: number): TypedArray {
  const ArrayClass = CLASSES.get(dtype);
  if (!ArrayClass) throw new TypeError(`no typed array holds ${dtype.name}`);
  return new ArrayClass(heap().buffer, address, (count * dtype.itemsize) / ArrayClass.BYTES_PER_ELEMENT);
}

export function copyFromHeap(dtype: Dtype, address: number, count: number): TypedArray {
  // Making a view takes as long as copying a few values.
  if (dtype === dtypes.float32) return heap().floats.slice(address / 4, address / 4 + count);
  const copy = viewHeap(dtype, address, count).slice();
  // In memory, any byte but zero is true.
  return dtype === dtypes.bool ? (copy as Uint8Array).map((byte) => Math.min(byte, 1)) : copy;
}

export function copyToHeap(values: TypedArray, address: number): void {
  // Asking a small array for its buffer is slow: the engine has to make one first.
  if (values instanceof Float32Array) heap().floats.set(values, address / 4);
  else heap().bytes.set(bytesOf(values), address);
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}
