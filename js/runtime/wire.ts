// Values to and from the buffer that cpp/bindings/wire.h describes.
import { Complex } from "../complex.ts";
import { Dtype, dtypeNumbered } from "../dtype.ts";
import { describeValue, OutOfMemoryError } from "./errors.ts";
import { Handle, internals } from "./handle.ts";
import { type Heap, heap, wasm } from "./module.ts";
import { isBuiltIn } from "./scope.ts";
import { freezeTuple, tupleFieldNames } from "./tuples.ts";

const NONE = 0;
const BOOL = 1;
const INT32 = 2;
const INT64 = 3;
const DOUBLE = 4;
const COMPLEX = 5;
const DTYPE = 6;
const HANDLE = 7;
const STRING = 8;
const BYTES = 9;
const LIST = 10;
const TUPLE = 11;
const DICT = 12;

const MAX_NESTING = 128;

/** Where in the heap's words the wire's address and capacity are. */
let description = 0;
let wrapTensor: (id: number) => Handle;

// The position in a message, in 8-byte slots from the start of the heap.
let views: Heap;
let first = 0;
let end = 0;
let at = 0;
/** Counts messages, to notice a getter that calls the runtime in the middle of one. */
let serial = 0;

export function connectWire(address: number, tensorFromHandle: (id: number) => Handle): void {
  description = address >>> 2;
  wrapTensor = tensorFromHandle;
}

export function tensorFromHandle(id: number): Handle {
  return wrapTensor(id);
}

function seek(slot: number): void {
  views = heap();
  first = (views.words[description] ?? 0) >>> 3;
  end = first + ((views.words[description + 1] ?? 0) >>> 3);
  at = first + slot;
}

/** Writes a header, with room for `payloadSlots` after it. */
function writeHeader(tag: number, word: number, payloadSlots = 0): void {
  if (at + payloadSlots >= end) {
    const used = at - first;
    const bytes = (used + payloadSlots + 1) * 8;
    if (bytes >= 2 ** 31 || !wasm().reserveWire(bytes))
      throw new OutOfMemoryError(`cannot allocate ${String(bytes)} bytes for arguments`);
    seek(used);
  }
  views.words[2 * at] = tag;
  views.words[2 * at + 1] = word;
  at++;
}

function writeLong(value: bigint): void {
  if (BigInt.asIntN(64, value) !== value) throw new RangeError(`${String(value)} does not fit 64 bits`);
  writeHeader(INT64, 0, 1);
  views.longs[at++] = value;
}

function writeNumber(value: number): void {
  if ((value | 0) === value) {
    writeHeader(INT32, value);
  } else if (Number.isSafeInteger(value)) {
    writeLong(BigInt(value));
  } else {
    writeHeader(DOUBLE, 0, 1);
    views.doubles[at++] = value;
  }
}

function writeBytes(tag: number, bytes: Uint8Array): void {
  const slots = Math.ceil(bytes.length / 8);
  writeHeader(tag, bytes.length, slots);
  views.bytes.set(bytes, at * 8);
  at += slots;
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value) as object | null;
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function writeObject(value: object, depth: number): void {
  if (depth >= MAX_NESTING)
    throw new RangeError(`a value is nested more than ${String(MAX_NESTING)} deep, or circular`);
  if (Array.isArray(value)) {
    const { length } = value;
    const isTuple = Object.isFrozen(value);
    writeHeader(isTuple ? TUPLE : LIST, length);
    if (isTuple) write(tupleFieldNames(value), depth);
    for (let i = 0; i < length; i++) write(value[i], depth + 1);
  } else if (value instanceof Dtype) {
    writeHeader(DTYPE, value.scalarType);
  } else if (isPlainObject(value) || isBuiltIn(value, "Map")) {
    // An option that is undefined counts as left out.
    const entries = isPlainObject(value)
      ? Object.entries(value).filter((entry) => entry[1] !== undefined)
      : [...(value as Map<unknown, unknown>)];
    writeHeader(DICT, entries.length);
    for (const part of entries.flat()) write(part, depth + 1);
  } else if (value instanceof Complex) {
    writeHeader(COMPLEX, 0, 2);
    views.doubles[at++] = value.real;
    views.doubles[at++] = value.imag;
  } else if (isBuiltIn(value, "Uint8Array")) {
    writeBytes(BYTES, value as Uint8Array);
  } else {
    const advice = ArrayBuffer.isView(value) ? ": make a tensor of it with torch.tensor" : "";
    throw new TypeError(`${describeValue(value)} cannot be passed to the runtime${advice}`);
  }
}

function write(value: unknown, depth: number): void {
  if (typeof value === "number") writeNumber(value);
  else if (value === null || value === undefined) writeHeader(NONE, 0);
  else if (value instanceof Handle) writeHeader(HANDLE, internals.idOf(value));
  else if (typeof value === "object") writeObject(value, depth);
  else if (typeof value === "boolean") writeHeader(BOOL, value ? 1 : 0);
  else if (typeof value === "string") writeBytes(STRING, new TextEncoder().encode(value));
  else if (typeof value === "bigint") writeLong(value);
  else throw new TypeError(`${describeValue(value)} cannot be passed to the runtime`);
}

export function writeWire(values: readonly unknown[]): void {
  const message = ++serial;
  seek(0);
  for (const value of values) write(value, 0);
  if (message !== serial)
    throw new TypeError("a getter of an argument called the runtime: read its value before the call");
}

/** An int beyond 2^53 stays a bigint, so that it is never rounded. */
export function narrowInteger(value: bigint): number | bigint {
  const narrow = Number(value);
  return Number.isSafeInteger(narrow) ? narrow : value;
}

function readBytes(length: number): Uint8Array {
  const start = at * 8;
  at += Math.ceil(length / 8);
  return views.bytes.slice(start, start + length);
}

function readElements(count: number): unknown[] {
  const elements: unknown[] = [];
  for (let i = 0; i < count; i++) elements.push(read());
  return elements;
}

function readDict(count: number): unknown {
  const entries = Array.from({ length: count }, () => [read(), read()] as const);
  // fromEntries defines properties, so a key such as `__proto__` stays data.
  return entries.every(([key]) => typeof key === "string") ? Object.fromEntries(entries) : new Map(entries);
}

const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { ignoreBOM: true });

function read(): unknown {
  const tag = views.words[2 * at];
  const word = views.words[2 * at + 1] ?? 0;
  at++;
  switch (tag) {
    case INT32:
      return word;
    case HANDLE:
      return wrapTensor(word);
    case LIST:
      return readElements(word);
    case BOOL:
      return word !== 0;
    case INT64:
      return narrowInteger(views.longs[at++] ?? 0n);
    case DOUBLE:
      return views.doubles[at++];
    case COMPLEX:
      return new Complex(views.doubles[at++] ?? 0, views.doubles[at++]);
    case DTYPE:
      return dtypeNumbered(word);
    case STRING:
      return decoder.decode(readBytes(word));
    case BYTES:
      return readBytes(word);
    case TUPLE: {
      const fieldNames = read() as string[] | null;
      return freezeTuple(readElements(word), fieldNames);
    }
    case DICT:
      return readDict(word);
    default:
      return null;
  }
}

/** Undefined unless the tensor is contiguous, and not a meta tensor. */
export function locateValues(tensor: Handle): { dtype: Dtype; address: number; count: number } | undefined {
  if (!wasm().locateValues(internals.idOf(tensor))) return undefined;
  serial++;
  seek(0);
  const { words } = views;
  const word = (position: number): number => (words[2 * at + position] ?? 0) >>> 0;
  const dtype = dtypeNumbered(word(0));
  return dtype && { dtype, address: word(1), count: word(2) };
}

export function readWire(): unknown {
  seek(0);
  return read();
}
