// Calls into C++, and the calls that it makes back.
import { ERROR_CLASSES, NotSupportedError, OutOfMemoryError, TorchError } from "./errors.ts";
import { defer, runDeferred, wasm } from "./module.ts";
import { callSynchronously, scope } from "./scope.ts";
import { readWire, tensorFromHandle, writeWire } from "./wire.ts";

// The outcomes in cpp/bindings/module.cpp. A positive one is a handle.
const ON_WIRE = 0;
const FIRST_ARGUMENT = -1;
const HOST_FAILED = -3;

type HostFunction = (...args: never[]) => unknown;

const nativeAddresses = new Map<string, number>();
const hostFunctions = new Map<number, HostFunction>();
let lastHostFunction = 0;
let hostError: unknown;

function describeMemory(): string {
  const { tensorBytes, liveHandles } = callNative("Memory.stats") as { tensorBytes: number; liveHandles: number };
  const size = callNative("Memory.formatBytes", tensorBytes) as string;
  return `${size} of tensors and ${String(liveHandles)} handles are live. Run work inside torch.scope to free what it leaves behind.`;
}

function takeError(outcome: number): unknown {
  if (outcome === HOST_FAILED) {
    const error = hostError;
    hostError = undefined;
    return error;
  }
  const [kind, message] = readWire() as [number, string];
  const ErrorClass = ERROR_CLASSES[kind] ?? TorchError;
  return new ErrorClass(ErrorClass === OutOfMemoryError && !isDescribing ? withMemory(message) : message);
}

let isDescribing = false;

/** Describing the memory takes a little of it, and there may be none. */
function withMemory(message: string): string {
  isDescribing = true;
  try {
    return `${message}. ${describeMemory()}`;
  } catch {
    return `${message}. The heap is full. Run work inside torch.scope to free what it leaves behind.`;
  } finally {
    isDescribing = false;
  }
}

function resultOf(outcome: number, firstArgument: unknown): unknown {
  try {
    if (outcome > 0) return tensorFromHandle(outcome);
    if (outcome === ON_WIRE) return readWire();
    if (outcome === FIRST_ARGUMENT) return firstArgument;
    throw takeError(outcome);
  } finally {
    runDeferred();
  }
}

function enterNative(name: string, args: readonly unknown[], asHandle: boolean): number {
  const module = wasm();
  let address = nativeAddresses.get(name);
  if (address === undefined) {
    address = module.findNative(name);
    if (address === 0)
      throw new TorchError(`the wasm binary lacks ${name}: it belongs to another version of torch-wasm`);
    nativeAddresses.set(name, address);
  }
  writeWire(args);
  return module.callNative(address, args.length, asHandle);
}

/** Calls one of the functions that cpp/bindings/*_natives.cpp list. */
export function callNative(name: string, ...args: unknown[]): unknown {
  return resultOf(enterNative(name, args, false), undefined);
}

/** Leaves the result in C++, and gives the number for a new Handle to adopt. */
export function holdNative(name: string, ...args: unknown[]): number {
  const outcome = enterNative(name, args, true);
  return outcome > 0 ? outcome : (resultOf(outcome, undefined) as never);
}

/** A function that calls the overloads that `name` stands for. It can be made before the runtime has started. */
export function operatorFunction(name: string): (...args: unknown[]) => unknown {
  let address = 0;
  return (...args) => {
    const module = wasm();
    address ||= callNative("Operator.find", name) as number;
    if (address === 0) throw new NotSupportedError(`the operator ${name} is not supported`);
    while (args.length > 0 && args[args.length - 1] === undefined) args.pop();
    writeWire(args);
    return resultOf(module.callOverloads(address, args.length), args[0]);
  };
}

/** Gives C++ a number to call a function by. */
export function addHostFunction(implementation: HostFunction): number {
  hostFunctions.set(++lastHostFunction, implementation);
  return lastHostFunction;
}

export function removeHostFunction(id: number): void {
  hostFunctions.delete(id);
}

/** Adds a function that computes a value for C++. Its arguments, and the handles that it makes, end with the call. */
export function addHostCallback(caller: string, callback: (...args: never[]) => unknown): number {
  return addHostFunction(() => {
    scope(() => {
      const args = readWire() as never[];
      callNative(
        "Host.reply",
        callSynchronously(caller, () => callback(...args)),
      );
    });
  });
}

/** Runs `body` inside a native, which holds a C++ guard meanwhile. Gives the results of both. */
export function callAround<T>(caller: string, name: string, args: readonly unknown[], body: () => T): [T, unknown] {
  let result: T | undefined;
  const id = addHostFunction(() => (result = callSynchronously(caller, body)));
  try {
    const nativeResult = callNative(name, ...args, id);
    return [result as T, nativeResult];
  } finally {
    removeHostFunction(id);
  }
}

/** No JS error may pass through C++: it is kept here while C++ unwinds. */
export function invokeHostFunction(id: number): boolean {
  try {
    hostFunctions.get(id)?.();
    return true;
  } catch (error) {
    hostError = error;
    return false;
  }
}

/** For a function that C++ calls once, from a destructor. */
export function deferHostFunction(id: number): void {
  const implementation = hostFunctions.get(id);
  removeHostFunction(id);
  if (implementation) defer(implementation);
}
