// `torch.memory`
import { callNative } from "./runtime/calls.ts";
import { describeValue, TorchError } from "./runtime/errors.ts";
import { liveOrigins, type Origin } from "./runtime/origins.ts";

export { setDebug } from "./runtime/origins.ts";

export interface MemoryStats {
  /** Tensors, programs and other handles that have been neither disposed nor collected. */
  readonly liveHandles: number;
  /** The data of all live tensors, programs' weights included. Views count once. */
  readonly tensorBytes: number;
  readonly tensorAllocations: number;
  /** The most that `tensorBytes` has been since `resetPeak`. */
  readonly peakTensorBytes: number;
  /** Infinity unless `setLimit` has set one. */
  readonly limitBytes: number;
  /** The size of the wasm memory, which never shrinks. */
  readonly heapBytes: number;
  /** The part of it that is allocated, for tensors or anything else. */
  readonly heapUsedBytes: number;
  /** The wasm stack in use. */
  readonly stackBytes: number;
}

export function stats(): MemoryStats {
  return callNative("Memory.stats") as MemoryStats;
}

/** Makes an allocation throw an OutOfMemoryError if it would take `tensorBytes` past this. Infinity lifts the limit. */
export function setLimit(bytes: number): void {
  if (typeof bytes !== "number" || !(bytes >= 0))
    throw new RangeError(`expected a number of bytes, but got ${describeValue(bytes)}`);
  callNative("Memory.setLimit", bytes > Number.MAX_SAFE_INTEGER ? null : Math.floor(bytes));
}

export function resetPeak(): void {
  callNative("Memory.resetPeak");
}

/** "1.5 MiB" */
export function formatBytes(bytes: number): string {
  return callNative("Memory.formatBytes", bytes) as string;
}

/** The address of new zeroed bytes in the heap, for `torch.fromBlob`. They stay until `free`. */
export function allocate(byteLength: number): number {
  return callNative("Memory.allocate", byteLength) as number;
}

/** A tensor that is still on these bytes keeps them until it is gone. */
export function free(address: number): void {
  callNative("Memory.free", address);
}

/** The live handles that were made since `setDebug(true)`, each with the stack that made it. */
export function leaks(): readonly Readonly<Origin>[] {
  const origins = liveOrigins();
  if (!origins) throw new TorchError("origins are recorded only after torch.memory.setDebug(true)");
  return origins;
}
