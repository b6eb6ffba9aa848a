import { uint8 } from "./dtype.ts";
import { callNative, holdNative } from "./runtime/calls.ts";
import { ADOPT, Handle } from "./runtime/handle.ts";
import { heap, whileLent } from "./runtime/module.ts";
import { callSynchronously, type Synchronous } from "./runtime/scope.ts";
import type { Tensor } from "./tensor.ts";
import { bytesOf } from "./typed-arrays.ts";

/** Calls `borrower` with a view of `owner`'s memory, which can neither move nor be freed meanwhile. */
export function lend<View, T>(caller: string, owner: Handle, view: View, borrower: (view: View) => T): T {
  owner.retain();
  try {
    return whileLent(() => callSynchronously(caller, () => borrower(view)));
  } finally {
    owner.release();
  }
}

/** Bytes in the wasm heap. Every method finds them afresh, so it stays right when the heap grows. */
export class Storage extends Handle {
  /** Zeroed bytes. */
  static allocate(byteLength: number): Storage {
    return new Storage(ADOPT, holdNative("Storage.create", byteLength));
  }

  get byteLength(): number {
    return callNative("Storage.byteLength", this) as number;
  }

  /** The address of the first byte. */
  dataPtr(): number {
    return callNative("Storage.address", this) as number;
  }

  /** Some of the same bytes, with no copy. */
  subarray(begin: number, end = this.byteLength): Storage {
    return new Storage(ADOPT, holdNative("Storage.slice", this, begin, end - begin));
  }

  /** A tensor with one dimension on the same bytes. */
  asTensor(dtype = uint8): Tensor {
    return callNative("Storage.asTensor", this, dtype) as Tensor;
  }

  /** A copy. */
  read(begin = 0, end = this.byteLength): Uint8Array {
    return this.#view(begin, end).slice();
  }

  /** Copies in the bytes of a typed array or of another storage. */
  write(source: ArrayBufferView | Storage, offset = 0): this {
    const bytes = source instanceof Storage ? source.#view(0, source.byteLength) : bytesOf(source);
    this.#writableView(offset, offset + bytes.length).set(bytes);
    return this;
  }

  fill(byte: number, begin = 0, end = this.byteLength): this {
    this.#writableView(begin, end).fill(byte);
    return this;
  }

  zero(): this {
    return this.fill(0);
  }

  /** Lends the bytes with no copy. The runtime cannot be called meanwhile, and the array must not be used afterwards. */
  withBytes<T>(borrower: (bytes: Uint8Array) => Synchronous<T>): T {
    return lend("withBytes", this, this.#writableView(0, this.byteLength), borrower);
  }

  /** Autograd and compiled functions must know that it may have changed. */
  #writableView(begin: number, end: number): Uint8Array {
    callNative("Storage.noteWrite", this);
    return this.#view(begin, end);
  }

  #view(begin: number, end: number): Uint8Array {
    const { byteLength } = this;
    if (!(Number.isInteger(begin) && Number.isInteger(end) && begin >= 0 && begin <= end && end <= byteLength)) {
      throw new RangeError(
        `bytes ${String(begin)} to ${String(end)} are out of range for a storage of ${String(byteLength)}`,
      );
    }
    const address = this.dataPtr();
    return heap().bytes.subarray(address + begin, address + end);
  }
}
