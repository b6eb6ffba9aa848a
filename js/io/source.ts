// Every place that a file can come from, as bytes with random access.
import { describeValue, TorchError } from "../runtime/errors.ts";
import { isBuiltIn } from "../runtime/scope.ts";
import { bytesOf } from "../typed-arrays.ts";
import { fileSystem, localPathOf } from "./node.ts";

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
}

export interface ByteSource {
  readonly size: number;
  /** Whether opening it was the slow part, whose progress has been reported. */
  readonly isDownloaded: boolean;
  /** Fills the array that `target` gives. That is asked for last, since it may be a view of a heap that moves. */
  readInto(offset: number, length: number, target: () => Uint8Array): Promise<void> | void;
  close(): void;
}

function fromBytes(bytes: Uint8Array, isDownloaded = false): ByteSource {
  return {
    size: bytes.length,
    isDownloaded,
    readInto(offset, length, target) {
      target().set(bytes.subarray(offset, offset + length));
    },
    close: () => undefined,
  };
}

function fromBlob(blob: Blob): ByteSource {
  return {
    size: blob.size,
    isDownloaded: false,
    async readInto(offset, length, target) {
      const bytes = new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
      target().set(bytes);
    },
    close: () => undefined,
  };
}

function fromFile(path: string): ByteSource {
  const fs = fileSystem();
  const status = fs.statSync(path, { throwIfNoEntry: false });
  if (!status) throw new TorchError(`there is no file ${describeValue(path)}`);
  if (status.isDirectory()) throw new TorchError(`${describeValue(path)} is a folder, not a file`);
  if (!status.isFile()) return fromBytes(fs.readFileSync(path)); // A pipe cannot seek.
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

async function download(response: Response, { onProgress, signal }: LoadOptions): Promise<ByteSource> {
  if (!response.ok)
    throw new TorchError(`cannot load ${response.url}: HTTP status ${String(response.status)} ${response.statusText}`);
  // The length of a compressed response is not that of the file.
  const length = response.headers.has("Content-Encoding") ? null : response.headers.get("Content-Length");
  const chunks: Uint8Array[] = [];
  let loaded = 0;
  const collector = new WritableStream<Uint8Array>({
    write(chunk) {
      chunks.push(chunk);
      loaded += chunk.length;
      onProgress?.({ loaded, total: loaded <= Number(length) ? Number(length) : undefined });
    },
  });
  await response.body?.pipeTo(collector, signal ? { signal } : {});
  const bytes = new Uint8Array(loaded);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return fromBytes(bytes, true);
}

export async function openSource(source: Source, options: LoadOptions): Promise<ByteSource> {
  options.signal?.throwIfAborted();
  if (ArrayBuffer.isView(source)) return fromBytes(bytesOf(source));
  if (isBuiltIn(source, "ArrayBuffer") || isBuiltIn(source, "SharedArrayBuffer"))
    return fromBytes(new Uint8Array(source as ArrayBuffer));
  if (isBuiltIn(source, "Blob") || isBuiltIn(source, "File")) return fromBlob(source as Blob);
  if (isBuiltIn(source, "Response")) return download(source as Response, options);
  if (typeof source !== "string" && !isBuiltIn(source, "URL")) {
    throw new TypeError(`expected a URL, a path, a Response, a Blob or bytes, but got ${describeValue(source)}`);
  }
  const location = source as string | URL;
  const path = localPathOf(location);
  return path === undefined
    ? download(await fetch(location, { signal: options.signal ?? null }), options)
    : fromFile(path);
}

export async function readBytes(source: ByteSource, offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(Math.max(0, Math.min(length, source.size - offset)));
  await source.readInto(offset, bytes.length, () => bytes);
  return bytes;
}
