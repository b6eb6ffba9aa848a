// Any model file as named entries, which are read straight into the wasm heap.
import { FormatError } from "../runtime/errors.ts";
import { init } from "../runtime/init.ts";
import { sharingTheThread } from "../runtime/turns.ts";
import type { Tensor } from "../tensor.ts";
import { damaged, type Entry, inflate, locate, readEntry } from "./entry.ts";
import { addressOf, allocateBytes } from "./heap-bytes.ts";
import { type Format, identifyArchive, identifyContainer, TELLING_BYTES } from "./identify.ts";
import { readLegacyDirectory } from "./legacy.ts";
import { maxInflatedBytes } from "./limits.ts";
import { type Metadata, readSafetensorsDirectory } from "./safetensors.ts";
import { type ByteSource, type LoadOptions, openSource, partOf, readBytes, type Source } from "./source.ts";
import { Spool } from "./spool.ts";
import { readZipDirectory } from "./zip.ts";

export interface ReadOptions {
  /** Picks entries that are not read, and become meta tensors. */
  isMeasured?: ((path: string) => boolean) | undefined;
  /** Says that another read will follow: no progress is reported, and a download is not freed. */
  isPreview?: boolean | undefined;
  /** May give a tensor to keep in place of an entry that has just been read. */
  replace?: ((path: string, bytes: Tensor) => Tensor | null) | undefined;
}

function checkInflation(entries: readonly Entry[]): void {
  let [deflated, inflated] = [0, 0];
  for (const { deflatedSize, size } of entries) {
    deflated += deflatedSize ?? 0;
    inflated += deflatedSize === undefined ? 0 : size;
  }
  if (inflated <= maxInflatedBytes(deflated)) return;
  throw new FormatError(
    `the archive would inflate ${String(deflated)} bytes to ${String(inflated)}, which is over the limit of ` +
      `${String(maxInflatedBytes(deflated))}: if you trust it, zip it again without compression`,
  );
}

export class Archive {
  readonly format: Format;
  readonly source: ByteSource;
  readonly metadata: Metadata;
  readonly #entries: Map<string, Entry>;
  readonly #options: LoadOptions;
  readonly #spools: Spool[] = [];
  readonly #endOfChunk: () => Promise<void> | undefined;

  private constructor(
    source: ByteSource,
    options: LoadOptions,
    format: Format,
    entries = new Map<string, Entry>(),
    metadata: Metadata = {},
  ) {
    this.format = format;
    this.source = source;
    this.metadata = metadata;
    this.#entries = entries;
    this.#options = options;
    this.#endOfChunk = sharingTheThread(options.signal);
  }

  /** Starts the runtime, and opens a source for the length of `use`. `isSkimmed` says that no weight will be read. */
  static async open<T>(
    source: Source,
    options: LoadOptions,
    use: (archive: Archive) => Promise<T>,
    isSkimmed = false,
  ): Promise<T> {
    const started = init();
    started.catch(() => undefined); // It is awaited below, unless opening fails first.
    const bytes = await openSource(source, options, isSkimmed);
    let archive: Archive | undefined;
    try {
      await started;
      archive = await Archive.#readDirectory(bytes, options);
      const result = await use(archive);
      await bytes.approve?.();
      return result;
    } catch (error) {
      options.signal?.throwIfAborted(); // An aborted read can look like damage.
      throw error;
    } finally {
      for (const each of [bytes, ...(archive ? archive.#spools : [])]) each.close();
    }
  }

  static async #readDirectory(source: ByteSource, options: LoadOptions): Promise<Archive> {
    switch (identifyContainer(await readBytes(source, 0, TELLING_BYTES))) {
      case "json":
        return new Archive(source, options, "shards");
      case "safetensors":
        return new Archive(source, options, "safetensors", ...(await readSafetensorsDirectory(source)));
      case "legacy":
        return new Archive(source, options, "checkpoint", await readLegacyDirectory(source));
      case "zip": {
        const entries = await readZipDirectory(source);
        return new Archive(source, options, identifyArchive(entries), entries);
      }
    }
  }

  get entries(): ReadonlyMap<string, Entry> {
    return this.#entries;
  }

  paths(isWanted: (path: string) => boolean): string[] {
    return [...this.#entries.keys()].filter(isWanted);
  }

  /** Replaces an entry that is itself a zip archive by its entries, as if it were a folder. */
  async unfold(path: string): Promise<void> {
    const outer = this.#entries.get(path);
    if (!outer?.size) return;
    checkInflation([outer]);
    const start = await locate(path, outer);
    const spool = outer.deflatedSize === undefined ? undefined : new Spool(false);
    if (spool) {
      this.#spools.push(spool);
      await inflate(path, outer, start, (chunk) => {
        spool.append(chunk);
        return this.#endOfChunk();
      });
    }
    this.#entries.delete(path);
    for (const [name, entry] of await readZipDirectory(spool ?? partOf(outer.source, start, outer.size))) {
      const placed = spool ? entry : { ...entry, source: outer.source, offset: start + entry.offset };
      this.#entries.set(`${path}/${name}`, placed);
    }
  }

  /**
   * Gives some entries as tensors: uint8, unless the file says what they hold. This can be done once,
   * since a download is freed as it is read.
   */
  async read(paths: readonly string[], options: ReadOptions = {}): Promise<Map<string, Tensor>> {
    const { isMeasured, isPreview, replace } = options;
    const wanted = new Set(paths);
    const entries = [...this.#entries].filter(([path]) => wanted.has(path)).sort(([, a], [, b]) => a.offset - b.offset);
    const toRead = entries.filter(([path]) => !isMeasured?.(path)).map(([, entry]) => entry);
    checkInflation(toRead);
    const total = toRead.reduce((sum, { size }) => sum + size, 0);
    const onProgress = this.source.isDownloaded || isPreview ? undefined : this.#options.onProgress;
    const ends = new Map<ByteSource, number>();
    const tensors = new Map<string, Tensor>();
    let loaded = 0;
    try {
      for (const [path, entry] of entries) {
        const { source, offset, size, deflatedSize } = entry;
        // Entries that overlapped could load as far more than the file holds.
        if (offset < (ends.get(source) ?? 0)) throw damaged(path, "overlaps another");
        const start = isMeasured?.(path) ? undefined : await locate(path, entry);
        const tensor = allocateBytes(size, start === undefined, entry.type);
        tensors.set(path, tensor);
        if (start === undefined) continue;
        ends.set(source, start + (deflatedSize ?? size));
        let next = start;
        await readEntry(path, entry, start, addressOf(tensor), (length) => {
          if (!isPreview) source.forgetBefore?.(deflatedSize === undefined ? (next += length) : start);
          onProgress?.({ loaded: (loaded += length), total });
          return this.#endOfChunk();
        });
        const replacement = replace?.(path, tensor);
        if (!replacement) continue;
        tensors.set(path, replacement);
        tensor.dispose();
      }
      if (total === 0) onProgress?.({ loaded, total });
      this.#options.signal?.throwIfAborted();
      return tensors;
    } catch (error) {
      for (const tensor of tensors.values()) tensor.dispose();
      throw error;
    }
  }

  /** Like `read`, and disposes the tensors once `use` has made something of them. */
  async withEntries<T>(
    paths: readonly string[],
    use: (entries: Map<string, Tensor>) => T,
    options: ReadOptions = {},
  ): Promise<T> {
    const tensors = await this.read(paths, options);
    try {
      // Whatever `use` allocates can take the place of the download.
      if (!options.isPreview) for (const each of [this.source, ...this.#spools]) each.forgetBefore?.(each.size);
      return use(tensors);
    } finally {
      for (const tensor of tensors.values()) tensor.dispose();
    }
  }
}
