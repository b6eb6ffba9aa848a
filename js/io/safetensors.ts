// safetensors: the size of a header, that header in JSON, and then each tensor's bytes.
import type { Dtype } from "../dtype.ts";
import { callNative } from "../runtime/calls.ts";
import { describeValue, FormatError, NotSupportedError } from "../runtime/errors.ts";
import { isBuiltIn } from "../runtime/scope.ts";
import { isPlainObject } from "../runtime/wire.ts";
import { Tensor } from "../tensor.ts";
import { type Entry, withBytes } from "./entry.ts";
import { addressOf, viewBytes } from "./heap-bytes.ts";
import { MAX_ENTRIES, MAX_JSON_BYTES } from "./limits.ts";
import type { Output } from "./output.ts";
import { type ByteSource, readCount } from "./source.ts";

export type Metadata = Readonly<Record<string, string>>;

/** See cpp/formats/safetensors.h. */
interface Header {
  metadata: Metadata;
  tensors: [name: string, dtype: Dtype, shape: number[], start: number, size: number][];
}

const COUNT_SIZE = 8;
const METADATA_KEY = "__metadata__";

export async function readSafetensorsDirectory(source: ByteSource): Promise<[Map<string, Entry>, Metadata]> {
  const headerSize = await readCount(source, 0);
  if (headerSize > MAX_JSON_BYTES)
    throw new FormatError(`the safetensors header is larger than the limit of ${String(MAX_JSON_BYTES)} bytes`);
  const dataStart = COUNT_SIZE + headerSize;
  if (dataStart > source.size) throw new FormatError("the file is cut short in its header: download or copy it again");
  const { metadata, tensors } = (await withBytes(source, COUNT_SIZE, headerSize, (header) =>
    callNative("Safetensors.readHeader", header, source.size - dataStart, MAX_ENTRIES),
  )) as Header;
  const entries = new Map<string, Entry>();
  for (const [name, dtype, shape, start, size] of tensors)
    entries.set(name, { source, offset: dataStart + start, size, type: { dtype, shape } });
  return [entries, metadata];
}

function namedTensors(value: unknown): [string, Tensor][] {
  const advice = 'safetensors holds only tensors by name, so flatten the value or save it in the format "torch"';
  if (!isPlainObject(value) && !isBuiltIn(value, "Map")) throw new TypeError(`got ${describeValue(value)}: ${advice}`);
  const pairs = isPlainObject(value) ? Object.entries(value) : [...(value as Map<unknown, unknown>)];
  return pairs.map(([name, tensor]) => {
    if (typeof name !== "string" || name === METADATA_KEY || !(tensor instanceof Tensor))
      throw new TypeError(`got ${describeValue(tensor)} under ${describeValue(name)}: ${advice}`);
    if (tensor.isMeta) throw new NotSupportedError(`${describeValue(name)} is a meta tensor, which safetensors lacks`);
    return [name, tensor];
  });
}

/** Transformers refuses a file whose metadata does not name its framework. */
export function writeSafetensors(value: unknown, metadata: Metadata = {}): Output {
  const stray = Object.values<unknown>(metadata).findIndex((text) => typeof text !== "string");
  if (stray >= 0) throw new TypeError(`the metadata ${describeValue(Object.keys(metadata)[stray])} is not a string`);
  // With the widest elements first, every tensor is aligned.
  const tensors = namedTensors(value)
    .map(([name, tensor]) => ({ name, tensor, dtype: tensor.dtype, size: tensor.numel() * tensor.dtype.itemsize }))
    .sort((a, b) => b.dtype.itemsize - a.dtype.itemsize);
  let end = 0;
  const fields = tensors.map(({ name, tensor, dtype, size }) => {
    const dtypeName = callNative("Safetensors.dtypeName", dtype);
    if (!dtypeName) throw new NotSupportedError(`${describeValue(name)} is ${dtype.name}, which safetensors lacks`);
    return [name, { dtype: dtypeName, shape: tensor.shape, data_offsets: [end, (end += size)] }] as const;
  });
  const json = JSON.stringify({ [METADATA_KEY]: { format: "pt", ...metadata }, ...Object.fromEntries(fields) });
  const text = new TextEncoder().encode(json);
  const header = new Uint8Array(COUNT_SIZE + Math.ceil(text.length / 8) * 8).fill(" ".charCodeAt(0));
  new DataView(header.buffer).setBigUint64(0, BigInt(header.length - COUNT_SIZE), true);
  header.set(text, COUNT_SIZE);
  return {
    size: header.length + end,
    writeTo(append) {
      append(header);
      for (const { tensor, dtype, size } of tensors) {
        const flat = callNative("Tensor.flatValues", tensor, dtype) as Tensor;
        append(viewBytes(addressOf(flat), size));
        flat.dispose();
      }
    },
  };
}
