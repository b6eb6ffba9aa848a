// A model in several files, with an index in JSON that says which file has which tensor.
import { describeValue, FormatError, TorchError } from "../runtime/errors.ts";
import { nodeModule } from "../runtime/node.ts";
import { dispose, isBuiltIn } from "../runtime/scope.ts";
import { isPlainObject } from "../runtime/wire.ts";
import { Archive } from "./archive.ts";
import { readCheckpoint } from "./checkpoint.ts";
import { MAX_JSON_BYTES } from "./limits.ts";
import { localPathOf } from "./local-files.ts";
import { type ByteSource, type LoadOptions, type Progress, readBytes, type Source } from "./source.ts";

export interface ShardOptions extends LoadOptions {
  /** Gives a shard that an index names. By default it is looked for beside the index, if that has a path or a URL. */
  findShard?: ((name: string) => Source | undefined | Promise<Source | undefined>) | undefined;
}

interface Index {
  readonly shardOf: ReadonlyMap<string, string>;
  /** The bytes of all tensors, as the index claims. */
  readonly totalSize: number;
}

async function parseJson(source: ByteSource): Promise<Record<string, unknown>> {
  if (source.size > MAX_JSON_BYTES)
    throw new FormatError(
      `the file is JSON, and larger than the limit of ${String(MAX_JSON_BYTES)} bytes for an index`,
    );
  const bytes = await readBytes(source, 0, source.size);
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes)) as Record<string, unknown>;
  } catch (cause) {
    const { message } = cause as Error;
    throw new FormatError(`the file looks like a sharded model's index, but is not JSON in UTF-8: ${message}`, {
      cause,
    });
  }
}

/** An index must not be able to name a file outside its own folder. */
function isInside(name: string): boolean {
  return !/[:\0]/.test(name) && name.split(/[/\\]/).every((part) => part !== "" && part !== "..");
}

async function readIndex(source: ByteSource): Promise<Index> {
  const { weight_map: map, metadata, error } = await parseJson(source);
  if (!isPlainObject(map)) {
    const told = typeof error === "string" ? ` It says ${describeValue(error)}.` : "";
    throw new FormatError(`the file is JSON without the weight_map of a sharded model: check its path or URL.${told}`);
  }
  const shardOf = new Map<string, string>();
  for (const [name, shard] of Object.entries(map)) {
    if (typeof shard !== "string" || !isInside(shard))
      throw new FormatError(
        `the index puts ${describeValue(name)} in ${describeValue(shard)}, which is no file beside it`,
      );
    shardOf.set(name, shard);
  }
  return { shardOf, totalSize: isPlainObject(metadata) ? Number(metadata["total_size"]) : NaN };
}

function beside(index: Source, shard: string): Source | undefined {
  const location = isBuiltIn(index, "Response") ? (index as Response).url : index;
  if (location === "" || (typeof location !== "string" && !isBuiltIn(location, "URL"))) return undefined;
  const parts = shard.split(/[/\\]/);
  const path = localPathOf(location as string | URL);
  if (path !== undefined) return nodeModule("node:path").join(path, "..", ...parts);
  const url = (location as string | URL).toString();
  if (/^(blob|data):/i.test(url)) return undefined;
  return url.replace(/[?#].*/s, "").replace(/[^/]*$/, "") + parts.map(encodeURIComponent).join("/");
}

/** Reports the shards as one file, whose size is the index's claim for as long as that can be true. */
class Tally {
  #before = 0;
  #current = 0;
  readonly #claimed: number;
  readonly #report: LoadOptions["onProgress"];

  constructor(claimed: number, report: LoadOptions["onProgress"]) {
    this.#claimed = claimed;
    this.#report = report;
  }

  startShard(): (progress: Progress) => void {
    this.#before = this.#current;
    return ({ loaded }) => {
      this.#current = this.#before + loaded;
      this.#report?.({ loaded: this.#current, total: this.#current <= this.#claimed ? this.#claimed : undefined });
    };
  }

  finish(): void {
    if (this.#current !== this.#claimed) this.#report?.({ loaded: this.#current, total: this.#current });
  }
}

async function readShard(index: Source, name: string, options: ShardOptions, isMeta: boolean): Promise<unknown> {
  try {
    const source = await (options.findShard ? options.findShard(name) : beside(index, name));
    if (source === undefined) throw new TorchError("it cannot be found: give it with the option findShard");
    return await Archive.open(source, options, (archive) => readCheckpoint(archive, isMeta), isMeta);
  } catch (error) {
    if (error instanceof TorchError) error.message = `the shard ${JSON.stringify(name)}: ${error.message}`;
    throw error;
  }
}

/** All that the shards hold, in one record. `source` is where `archive`, the index, came from. */
export async function readShards(
  source: Source,
  archive: Archive,
  options: ShardOptions,
  isMeta: boolean,
): Promise<unknown> {
  const { shardOf, totalSize } = await readIndex(archive.source);
  const tally = new Tally(totalSize, options.onProgress);
  const shards = new Map<string, unknown>();
  try {
    for (const name of new Set(shardOf.values()))
      shards.set(name, await readShard(source, name, { ...options, onProgress: tally.startShard() }, isMeta));
    tally.finish();
    options.signal?.throwIfAborted();
    const merged = new Map<string, unknown>();
    for (const [name, shard] of shardOf) {
      const values = shards.get(shard);
      if (!isPlainObject(values) || !Object.hasOwn(values, name))
        throw new FormatError(
          `the shard ${JSON.stringify(shard)} lacks ${describeValue(name)}: it is not this index's`,
        );
      merged.set(name, values[name]);
    }
    const held = [...shards.values()].flatMap((values) => Object.entries(values as object));
    for (const [name, value] of held) if (!merged.has(name)) merged.set(name, value);
    const kept = new Set(merged.values());
    dispose(held.filter(([, value]) => !kept.has(value)));
    return Object.fromEntries(merged);
  } catch (error) {
    dispose(shards);
    throw error;
  }
}
