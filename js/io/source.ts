// Every place that a file can come from, as bytes with random access.
import { describeValue, TorchError } from "../runtime/errors.ts";
import { nodeModule } from "../runtime/node.ts";
import { isBuiltIn } from "../runtime/scope.ts";
import { bytesOf } from "../typed-arrays.ts";
import { openCached } from "./cache.ts";
import { download, fetchRange, probeForRanges, request } from "./http.ts";
import { localPathOf } from "./local-files.ts";
import { Spool } from "./spool.ts";

/** A URL, a path in Node, a Response, a Blob, or the bytes themselves. */
export type Source = string | URL | Response | Blob | ArrayBuffer | ArrayBufferView;

export interface Progress {
  /** Bytes so far. */
  readonly loaded: number;
  /** Undefined while a server has not said. */
  readonly total: number | undefined;
}

export interface LoadOptions {
  onProgress?: ((progress: Progress) => void) | undefined;
  signal?: AbortSignal | undefined;
  /** Keeps a URL's file in the browser's Cache API once it has loaded, and looks there first. A string names the cache. */
  cache?: boolean | string | undefined;
}

export interface ByteSource {
  readonly size: number;
  /** Whether opening it was the slow part, whose progress has been reported. */
  readonly isDownloaded: boolean;
  /** Fills the array that `target` gives. That is asked for last, since it may be a view of a heap that moves. */
  readInto(offset: number, length: number, target: () => Uint8Array): Promise<void> | void;
  /** Says that nothing before `offset` will be read again. */
  forgetBefore?(offset: number): void;
  /** Says that the file has loaded, and so is whole and of the right kind. */
  approve?(): Promise<void>;
  close(): void;
}

function fromBytes(bytes: Uint8Array): ByteSource {
  return {
    size: bytes.length,
    isDownloaded: false,
    readInto(offset, length, target) {
      if (offset + length > bytes.length) throw new TorchError("the bytes were detached while they were read");
      target().set(bytes.subarray(offset, offset + length));
    },
    close: () => undefined,
  };
}

/** For a source where each read is slow: small reads that follow one another are served from one larger one. */
function fromSlices(size: number, slice: (start: number, end: number) => Promise<ArrayBuffer>): ByteSource {
  const LEAST_SLICE = 2 ** 18;
  let held = { start: 0, bytes: new Uint8Array() };
  return {
    size,
    isDownloaded: false,
    async readInto(offset, length, target) {
      if (offset < held.start || offset + length > held.start + held.bytes.length) {
        const end = Math.min(size, offset + Math.max(length, LEAST_SLICE));
        held = { start: offset, bytes: new Uint8Array(await slice(offset, end)) };
      }
      target().set(held.bytes.subarray(offset - held.start, offset - held.start + length));
    },
    close: () => undefined,
  };
}

/** A pipe cannot seek. */
async function fromPipe(path: string, signal: AbortSignal | undefined): Promise<ByteSource> {
  const spool = new Spool(false);
  try {
    for await (const chunk of nodeModule("node:fs").createReadStream(path, { signal }))
      spool.append(chunk as Uint8Array);
    return spool;
  } catch (error) {
    spool.close();
    throw error;
  }
}

function fromFile(path: string, { signal }: LoadOptions): ByteSource | Promise<ByteSource> {
  const fs = nodeModule("node:fs");
  const status = fs.statSync(path, { throwIfNoEntry: false });
  if (!status) throw new TorchError(`there is no file ${describeValue(path)}`);
  if (status.isDirectory()) throw new TorchError(`${describeValue(path)} is a folder, not a file`);
  if (!status.isFile()) return fromPipe(path, signal);
  const file = fs.openSync(path, "r");
  return {
    size: status.size,
    isDownloaded: false,
    readInto(offset, length, target) {
      if (fs.readSync(file, target(), 0, length, offset) < length)
        throw new TorchError(`${describeValue(path)} shrank while it was read`);
    },
    close() {
      fs.closeSync(file);
    },
  };
}

async function fromUrl(url: string | URL, options: LoadOptions, isSkimmed: boolean): Promise<ByteSource> {
  const cached = await openCached(url, options, isSkimmed);
  if (cached) return cached;
  const answer = await (isSkimmed ? probeForRanges(url, options) : request(url, options));
  if (typeof answer !== "number") return download(answer, options);
  return fromSlices(answer, (start, end) => fetchRange(url, start, end, options));
}

/** With `isSkimmed`, little of the file will be read, and a server is asked for only those parts. */
export async function openSource(source: Source, options: LoadOptions, isSkimmed = false): Promise<ByteSource> {
  options.signal?.throwIfAborted();
  if (ArrayBuffer.isView(source)) return fromBytes(bytesOf(source));
  if (isBuiltIn(source, "ArrayBuffer") || isBuiltIn(source, "SharedArrayBuffer"))
    return fromBytes(new Uint8Array(source as ArrayBuffer));
  if (isBuiltIn(source, "Blob") || isBuiltIn(source, "File")) {
    const blob = source as Blob;
    return fromSlices(blob.size, (start, end) => blob.slice(start, end).arrayBuffer());
  }
  if (isBuiltIn(source, "Response")) return download(source as Response, options);
  if (typeof source !== "string" && !isBuiltIn(source, "URL")) {
    throw new TypeError(`expected a URL, a path, a Response, a Blob or bytes, but got ${describeValue(source)}`);
  }
  const location = source as string | URL;
  const path = localPathOf(location);
  return path === undefined ? fromUrl(location, options, isSkimmed) : fromFile(path, options);
}

/** A part of a source, as a source. */
export function partOf(source: ByteSource, start: number, size: number): ByteSource {
  return {
    size,
    isDownloaded: source.isDownloaded,
    readInto: (offset, length, target) => source.readInto(start + offset, length, target),
    close: () => undefined,
  };
}

/** Fewer than `length` at the end of the file. */
export async function readBytes(source: ByteSource, offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(offset < 0 ? 0 : Math.max(0, Math.min(length, source.size - offset)));
  if (bytes.length > 0) await source.readInto(offset, bytes.length, () => bytes);
  return bytes;
}

/** A little-endian count of 8 bytes. Past the end of the file, NaN. */
export async function readCount(source: ByteSource, offset: number): Promise<number> {
  const { buffer } = await readBytes(source, offset, 8);
  return buffer.byteLength < 8 ? NaN : Number(new DataView(buffer).getBigUint64(0, true));
}
