// Bytes in the wasm heap, which files are read into and written from.
import { type Dtype, uint8 } from "../dtype.ts";
import { callNative } from "../runtime/calls.ts";
import { heap } from "../runtime/module.ts";
import type { Tensor } from "../tensor.ts";

export interface TensorType {
  readonly dtype: Dtype;
  readonly shape: readonly number[];
}

/** Uninitialized. */
export function allocateBytes(size: number, isMeta = false, type?: TensorType): Tensor {
  const { dtype, shape } = type ?? { dtype: uint8, shape: [size] };
  return callNative("Tensor.allocate", shape, size / dtype.itemsize, dtype, isMeta) as Tensor;
}

export function addressOf(tensor: Tensor): number {
  return callNative("Tensor.address", tensor) as number;
}

/** Good until the next call into the runtime. */
export function viewBytes(address: number, length: number): Uint8Array {
  return heap().bytes.subarray(address, address + length);
}

export function crc32(address: number, length: number, previous = 0): number {
  return callNative("Memory.crc32", address, length, previous) as number;
}
