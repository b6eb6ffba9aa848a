// `torch.load` and `torch.save`.
import { Archive } from "./io/archive.ts";
import { readCheckpoint } from "./io/checkpoint.ts";
import { localPathOf, writeAtomically } from "./io/local-files.ts";
import type { Output } from "./io/output.ts";
import { writeCheckpoint } from "./io/pickler.ts";
import { type Metadata, writeSafetensors } from "./io/safetensors.ts";
import { readShards, type ShardOptions } from "./io/shards.ts";
import type { Source } from "./io/source.ts";
import type { Device } from "./operator-types.ts";
import { describeValue, NotSupportedError, TorchError } from "./runtime/errors.ts";
import { init } from "./runtime/init.ts";
import { isLoaded } from "./runtime/module.ts";
import { isBuiltIn, scope } from "./runtime/scope.ts";
import type { Tensor } from "./tensor.ts";

export interface CheckpointLoadOptions extends ShardOptions {
  /** With "meta", tensors have their shapes and dtypes, and their values are not read. */
  mapLocation?: Device | undefined;
}

export interface SaveOptions {
  /** By default "torch", or "safetensors" for a path that ends so. */
  format?: "torch" | "safetensors" | undefined;
  /** Strings for the header of a safetensors file. */
  metadata?: Metadata | undefined;
  /** In Node, the file to write in place of giving bytes. It gets all of the new content or keeps its old. */
  path?: string | URL | undefined;
}

/**
 * Reads a file of `torch.save`, a safetensors file, or the index of a sharded model. Nothing in the file is run.
 * `torch.dispose` frees the result. `Value` says what you expect, and is not checked.
 */
export async function load<Value = Record<string, Tensor>>(
  source: Source,
  options: CheckpointLoadOptions = {},
): Promise<Value> {
  const { mapLocation = "cpu" } = options;
  if (!["cpu", "meta"].includes(mapLocation))
    throw new TypeError(`expected 'mapLocation' to be "cpu" or "meta", but got ${describeValue(mapLocation)}`);
  const isMeta = mapLocation === "meta";
  const read = (archive: Archive): Promise<unknown> =>
    archive.format === "shards" ? readShards(source, archive, options, isMeta) : readCheckpoint(archive, isMeta);
  return (await Archive.open(source, options, read, isMeta)) as Value;
}

function prepare(value: unknown, { format, metadata, path }: SaveOptions): Output {
  const chosen: string = format ?? (String(path).endsWith(".safetensors") ? "safetensors" : "torch");
  if (chosen === "safetensors") return writeSafetensors(value, metadata);
  if (chosen !== "torch")
    throw new TypeError(`expected 'format' to be "torch" or "safetensors", but got ${describeValue(chosen)}`);
  if (metadata) throw new TypeError('only safetensors has metadata: in the format "torch", make it part of the value');
  return writeCheckpoint(value);
}

function toBytes(output: Output): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(output.size);
  let at = 0;
  output.writeTo((part) => {
    bytes.set(part, at);
    at += part.length;
  });
  return bytes;
}

function toFile(output: Output, location: string | URL): void {
  const path = localPathOf(location);
  if (path === undefined)
    throw new NotSupportedError(`cannot write to ${String(location)}: only Node has paths, so take the bytes instead`);
  try {
    writeAtomically(path, (append) => {
      output.writeTo(append);
    });
  } catch (cause) {
    if (cause instanceof TorchError) throw cause;
    const { code, message } = cause as NodeJS.ErrnoException;
    const fault = code === "ENOENT" ? "its folder does not exist" : message;
    throw new TorchError(`cannot write ${JSON.stringify(path)}: ${fault}`, { cause });
  }
}

/**
 * Writes a value for Python's `torch.load(weights_only=True)`, or tensors by name as safetensors. The value is read
 * before this returns, so it may be changed or disposed at once.
 */
export function save(value: unknown, target: string | URL | (SaveOptions & { path: string | URL })): Promise<undefined>;
export function save(value: unknown, options?: SaveOptions & { path?: undefined }): Promise<Uint8Array<ArrayBuffer>>;
export async function save(value: unknown, target: string | URL | SaveOptions = {}): Promise<Uint8Array | undefined> {
  const options =
    typeof target === "string" || isBuiltIn(target, "URL") ? { path: target as string | URL } : (target as SaveOptions);
  if (!isLoaded()) await init();
  return scope(() => {
    const output = prepare(value, options);
    if (options.path === undefined) return toBytes(output);
    toFile(output, options.path);
    return undefined;
  });
}
