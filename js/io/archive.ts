// PyTorch's zip files, read entry by entry into the wasm heap.
import { type Entry, ZipReader } from "@zip.js/zip.js/lib/zip-core-reader.js";
import { uint8 } from "../dtype.ts";
import { callNative } from "../runtime/calls.ts";
import { FormatError } from "../runtime/errors.ts";
import { heap } from "../runtime/module.ts";
import type { Tensor } from "../tensor.ts";
import { type ByteSource, type LoadOptions, openSource, readBytes, type Source } from "./source.ts";

const STORED = 0;
const DEFLATED = 8;
const LOCAL_HEADER_SIZE = 30;
const CHUNK_SIZE = 2 ** 22;
/** Deflate cannot do better, so a larger claim is false. */
const MAX_INFLATION = 1032;

/** Says what a file that is no zip archive seems to be. */
async function explainNotZip(source: ByteSource): Promise<string> {
  const start = new TextDecoder().decode(await readBytes(source, 0, 200));
  if (source.size === 0) return "the file is empty";
  if (start.startsWith("PK")) return "the file is cut short or damaged: its zip directory cannot be read";
  if (start.startsWith("version https://git-lfs"))
    return "the file is a Git LFS pointer: fetch the real one with `git lfs pull`";
  if (/^\s*<(!doctype|html|head|body)/i.test(start)) return "got an HTML page in place of the file: check the URL";
  return "the file is not a zip archive, as those of torch.export.save are";
}

/**
 * PyTorch ends even a small archive with zip64 records. zip.js looks for those only when the classic record's fields
 * overflow, and otherwise takes them for a shift of the directory, which for some name lengths it gets wrong. So it
 * is shown the classic record with an overflowed count of entries.
 */
async function readAsZip64(source: ByteSource, offset: number, length: number): Promise<Uint8Array> {
  const LOCATOR_SIGNATURE = 0x07064b50;
  const LOCATOR_FROM_END = 42;
  const COUNT_FROM_END = 12;
  const bytes = await readBytes(source, offset, length);
  if (offset + bytes.length === source.size && bytes.length >= COUNT_FROM_END && source.size >= LOCATOR_FROM_END) {
    const locator = new DataView((await readBytes(source, source.size - LOCATOR_FROM_END, 4)).buffer);
    if (locator.getUint32(0, true) === LOCATOR_SIGNATURE) bytes.fill(0xff, -COUNT_FROM_END, 2 - COUNT_FROM_END);
  }
  return bytes;
}

async function readDirectory(source: ByteSource): Promise<Entry[]> {
  const reader = {
    size: source.size,
    readUint8Array: (offset: number, length: number) => readAsZip64(source, offset, length),
  };
  try {
    return await new ZipReader(reader as never).getEntries();
  } catch (cause) {
    throw new FormatError(await explainNotZip(source), { cause });
  }
}

export class Archive {
  /** By path below the root folder, which is named after the file as it was first saved. */
  readonly entries: ReadonlyMap<string, Entry>;
  readonly #source: ByteSource;
  readonly #options: LoadOptions;

  private constructor(source: ByteSource, entries: readonly Entry[], options: LoadOptions) {
    const marker = /(?<=^|\/)(archive_format|data\.pkl|serialized_exported_program\.json)$/;
    const roots = entries
      .filter(({ filename }) => marker.test(filename))
      .map(({ filename }) => filename.replace(marker, ""));
    const [root = ""] = roots.sort((a, b) => a.length - b.length);
    const files = entries.filter(({ filename, directory }) => !directory && filename.startsWith(root));
    this.entries = new Map(files.map((entry) => [entry.filename.slice(root.length), entry]));
    this.#source = source;
    this.#options = options;
  }

  /** Opens a source for the length of `use`. */
  static async open<T>(source: Source, options: LoadOptions, use: (archive: Archive) => Promise<T>): Promise<T> {
    const bytes = await openSource(source, options);
    try {
      return await use(new Archive(bytes, await readDirectory(bytes), options));
    } finally {
      bytes.close();
    }
  }

  /**
   * Gives `use` some entries as uint8 tensors, and then disposes those. An entry that `isMeasured` picks is not
   * read, and becomes a meta tensor of its size.
   */
  async withEntries<T>(
    paths: readonly string[],
    use: (entries: Map<string, Tensor>) => T,
    isMeasured?: (path: string) => boolean,
  ): Promise<T> {
    const wanted = new Set(paths);
    const entries = [...this.entries].filter(([path]) => wanted.has(path));
    const total = entries.reduce((sum, [path, entry]) => sum + (isMeasured?.(path) ? 0 : entry.uncompressedSize), 0);
    let loaded = 0;
    const report = (bytes: number): void => {
      loaded += bytes;
      if (!this.#source.isDownloaded) this.#options.onProgress?.({ loaded, total });
      this.#options.signal?.throwIfAborted();
    };
    const tensors = new Map<string, Tensor>();
    try {
      for (const [path, entry] of entries) {
        const size = entry.uncompressedSize;
        if (size > entry.compressedSize * (entry.compressionMethod === STORED ? 1 : MAX_INFLATION))
          throw damaged(path, "claims an impossible size");
        const isMeta = isMeasured?.(path) ?? false;
        const tensor = callNative("Tensor.allocate", [size], size, uint8, isMeta) as Tensor;
        tensors.set(path, tensor);
        if (!isMeta) await this.#readEntry(path, entry, callNative("Tensor.address", tensor) as number, report);
      }
      return use(tensors);
    } finally {
      for (const tensor of tensors.values()) tensor.dispose();
    }
  }

  async #readEntry(path: string, entry: Entry, address: number, report: (bytes: number) => void): Promise<void> {
    const size = entry.uncompressedSize;
    const header = new DataView((await readBytes(this.#source, entry.offset, LOCAL_HEADER_SIZE)).buffer);
    if (header.byteLength < LOCAL_HEADER_SIZE) throw damaged(path, "lies past the end of the file");
    const start = entry.offset + LOCAL_HEADER_SIZE + header.getUint16(26, true) + header.getUint16(28, true);
    if (start + entry.compressedSize > this.#source.size) throw damaged(path, "lies past the end of the file");

    let done = 0;
    let checksum = 0;
    const next = (length: number): Uint8Array => heap().bytes.subarray(address + done, address + done + length);
    const advance = (length: number): void => {
      checksum = callNative("Memory.crc32", address + done, length, checksum) as number;
      done += length;
      report(length);
    };
    if (entry.compressionMethod === STORED && !entry.encrypted) {
      while (done < size) {
        const length = Math.min(CHUNK_SIZE, size - done);
        await this.#source.readInto(start + done, length, () => next(length));
        advance(length);
      }
    } else if (entry.compressionMethod === DEFLATED && !entry.encrypted) {
      const compressed = new Blob([await readBytes(this.#source, start, entry.compressedSize)]).stream();
      const reader = compressed.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
      const read = (): Promise<ReadableStreamReadResult<Uint8Array>> =>
        reader.read().catch(() => Promise.reject(damaged(path, "cannot be inflated")));
      for (let chunk = await read(); !chunk.done; chunk = await read()) {
        if (chunk.value.length > size - done) throw damaged(path, "is larger than it claims");
        next(chunk.value.length).set(chunk.value);
        advance(chunk.value.length);
      }
    } else {
      throw damaged(path, "is encrypted, or compressed by a method other than deflate");
    }
    // PyTorch can be told to skip checksums, and then writes zero.
    if (done !== size || (entry.crc32 && entry.crc32 >>> 0 !== checksum)) throw damaged(path, "fails its checksum");
  }
}

function damaged(path: string, fault: string): FormatError {
  return new FormatError(`the archive is damaged: the entry ${JSON.stringify(path)} ${fault}`);
}
