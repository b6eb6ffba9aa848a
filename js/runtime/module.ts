// The loaded wasm module and views of its heap.
import { forEachEvenIfSomeThrow, TorchError } from "./errors.ts";

/** What cpp/bindings/module.cpp exports, and the helpers that Emscripten adds. */
export interface WasmModule {
  readonly HEAPU8: Uint8Array<ArrayBuffer>;
  start(invoke: (id: number) => boolean, defer: (id: number) => void): number;
  findNative(name: string): number;
  callNative(address: number, count: number, asHandle: boolean): number;
  callOverloads(address: number, count: number): number;
  locateValues(handle: number): boolean;
  release(handle: number): void;
  reserveWire(bytes: number): boolean;
  addFunction(implementation: (argument: number) => void, signature: "vp"): number;
  removeFunction(index: number): void;
}

export interface Heap {
  readonly buffer: ArrayBuffer;
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly floats: Float32Array;
  readonly words: Int32Array;
  readonly doubles: Float64Array;
  readonly longs: BigInt64Array;
}

let loaded: WasmModule | undefined;
let views: Heap | undefined;
let loans = 0;
const deferred: (() => void)[] = [];

export function install(module: WasmModule): void {
  loaded = module;
}

export function isLoaded(): boolean {
  return loaded !== undefined;
}

function failWithoutModule(): never {
  throw new TorchError("the runtime has not started: `await torch.init()` first");
}

/** The module, for a call that may allocate. */
export function wasm(): WasmModule {
  if (loans > 0) throw new TorchError("the runtime cannot be called while a view of its memory is lent: it could move");
  return loaded ?? failWithoutModule();
}

/** Growth replaces the heap's buffer, so ask again after every call into the module. */
export function heap(): Heap {
  const bytes = (loaded ?? failWithoutModule()).HEAPU8;
  if (views?.bytes !== bytes) {
    const { buffer } = bytes;
    views = {
      buffer,
      bytes,
      floats: new Float32Array(buffer),
      words: new Int32Array(buffer),
      doubles: new Float64Array(buffer),
      longs: new BigInt64Array(buffer),
    };
  }
  return views;
}

/** Keeps the heap from growing while `body` runs. */
export function whileLent<T>(body: () => T): T {
  loans++;
  try {
    return body();
  } finally {
    loans--;
  }
}

export function releaseHandle(id: number): void {
  loaded?.release(id);
}

/** Deleters are called from C++ destructors, and wait here until C++ has returned. */
export function defer(action: () => void): void {
  deferred.push(action);
}

export function runDeferred(): void {
  if (deferred.length === 0) return;
  forEachEvenIfSomeThrow(deferred.splice(0), (action) => {
    action();
  });
}
