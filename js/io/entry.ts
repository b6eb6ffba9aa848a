// The runs of bytes that a file is made of, and how they get into the wasm heap.
import { FormatError } from "../runtime/errors.ts";
import type { Tensor } from "../tensor.ts";
import { addressOf, allocateBytes, crc32, type TensorType, viewBytes } from "./heap-bytes.ts";
import { type ByteSource, readBytes } from "./source.ts";

export interface Entry {
  readonly source: ByteSource;
  /** Where it starts, with any header of its own. */
  readonly offset: number;
  readonly size: number;
  /** Its size in the file, if it is deflated. */
  readonly deflatedSize?: number | undefined;
  /** Its CRC-32. PyTorch can be told to skip those, and then writes zero. */
  readonly checksum?: number | undefined;
  /** What it holds, if not bytes. */
  readonly type?: TensorType;
  /** Checks the header of its own, and gives that header's size. */
  readonly readHeader?: () => Promise<number>;
}

/** Is told of each chunk that has been read, and may make the reader wait. */
export type ChunkListener = (length: number) => Promise<void> | undefined;

/** Small enough to be still in the cache for its checksum. */
const CHUNK_SIZE = 2 ** 19;
/** A browser inflates a whole chunk at once, to as much as 1032 times its size. */
const DEFLATED_CHUNK_SIZE = 2 ** 16;

export function damaged(path: string, fault: string, cause?: unknown): FormatError {
  const entry = JSON.stringify(path.slice(0, 200));
  return new FormatError(`the file is damaged: the entry ${entry} ${fault}. Download or copy it again.`, { cause });
}

/** Where an entry's data starts. */
export async function locate(path: string, entry: Entry): Promise<number> {
  const start = entry.offset + (entry.readHeader ? await entry.readHeader() : 0);
  if (!(start + (entry.deflatedSize ?? entry.size) <= entry.source.size))
    throw damaged(path, "lies past the end of the file");
  return start;
}

export async function inflate(
  path: string,
  { source, size, deflatedSize = 0 }: Entry,
  start: number,
  consume: (chunk: Uint8Array) => Promise<void> | undefined,
): Promise<void> {
  let fed = 0;
  const deflated = new ReadableStream<BufferSource>({
    async pull(controller) {
      const chunk = await readBytes(source, start + fed, Math.min(DEFLATED_CHUNK_SIZE, deflatedSize - fed));
      fed += chunk.length;
      controller.enqueue(chunk);
      if (fed === deflatedSize) controller.close();
    },
  });
  const reader = deflated.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const read = (): Promise<ReadableStreamReadResult<Uint8Array>> =>
    reader.read().catch((cause: unknown) => Promise.reject(damaged(path, "cannot be inflated", cause)));
  let done = 0;
  try {
    for (let chunk = await read(); !chunk.done; chunk = await read()) {
      done += chunk.value.length;
      if (done > size) throw damaged(path, "is larger than it claims");
      await consume(chunk.value);
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
  if (done < size) throw damaged(path, "is smaller than it claims");
}

/** Fills the memory at `address` from an entry whose data is at `start`. */
export async function readEntry(
  path: string,
  entry: Entry,
  start: number,
  address: number,
  onChunk: ChunkListener,
): Promise<void> {
  let done = 0;
  let checksum = 0;
  const advance: ChunkListener = (length) => {
    if (entry.checksum) checksum = crc32(address + done, length, checksum);
    done += length;
    return onChunk(length);
  };
  if (entry.deflatedSize === undefined) {
    while (done < entry.size) {
      const length = Math.min(CHUNK_SIZE, entry.size - done);
      await entry.source.readInto(start + done, length, () => viewBytes(address + done, length));
      await advance(length);
    }
  } else {
    await inflate(path, entry, start, (chunk) => {
      viewBytes(address + done, chunk.length).set(chunk);
      return advance(chunk.length);
    });
  }
  if (entry.checksum && entry.checksum !== checksum) throw damaged(path, "fails its checksum");
}

/** Lends a run of a file as a uint8 tensor. */
export async function withBytes<T>(
  source: ByteSource,
  offset: number,
  size: number,
  use: (bytes: Tensor) => T,
): Promise<T> {
  const bytes = allocateBytes(size);
  try {
    await readEntry("", { source, offset, size }, offset, addressOf(bytes), () => undefined);
    return use(bytes);
  } finally {
    bytes.dispose();
  }
}
