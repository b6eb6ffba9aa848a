// `torch.inspect`: what any model file holds, without its weights.
import type { Dtype } from "./dtype.ts";
import type { Summary } from "./export.ts";
import { Archive } from "./io/archive.ts";
import { readCheckpoint } from "./io/checkpoint.ts";
import { summarizeProgram } from "./io/program.ts";
import type { Metadata } from "./io/safetensors.ts";
import { summarizeScript } from "./io/script.ts";
import { readShards, type ShardOptions } from "./io/shards.ts";
import type { Source } from "./io/source.ts";
import type { Summary as ScriptSummary } from "./jit.ts";
import { PythonObject } from "./python-object.ts";
import { describeValue } from "./runtime/errors.ts";
import { dispose, isBuiltIn } from "./runtime/scope.ts";
import { isPlainObject } from "./runtime/wire.ts";
import { Tensor } from "./tensor.ts";

/** A name is the keys that lead to a value, joined by dots. */
export interface CheckpointSummary {
  readonly format: "checkpoint" | "safetensors" | "shards";
  readonly tensors: { name: string; dtype: Dtype; shape: readonly number[] }[];
  /** Objects of classes that are not known here. */
  readonly objects: { name: string; className: string }[];
  /** Everything else: numbers, strings, and lists of only those. */
  readonly values: { name: string; value: unknown }[];
  readonly metadata: Metadata;
}

export type FileSummary =
  CheckpointSummary | (Summary & { readonly format: "program" }) | (ScriptSummary & { readonly format: "torchscript" });

const LONGEST_NAME = 1000;

const isPrimitive = (value: unknown): boolean => typeof value !== "object" || value === null;

/** Undefined for what is listed as one value. A child without a key goes by its parent's name. */
function childrenOf(value: unknown): (readonly [key: unknown, child: unknown])[] | undefined {
  if (value instanceof PythonObject) {
    const parts = [value.args?.length ? value.args : null, value.kwargs, value.state, value.items, value.entries];
    return parts.filter((part) => part !== null).map((part) => [undefined, part]);
  }
  if (isPlainObject(value)) return Object.entries(value);
  if (isBuiltIn(value, "Map")) return [...(value as Map<unknown, unknown>)];
  if (!Array.isArray(value) && !isBuiltIn(value, "Set")) return undefined;
  const elements = [...(value as Iterable<unknown>)];
  return elements.every(isPrimitive) ? undefined : [...elements.entries()];
}

function nameOf(parent: string, key: unknown): string {
  if (key === undefined) return parent;
  const isTuple = Array.isArray(key);
  const text =
    typeof key === "string" ? key : isTuple ? `(${key.slice(0, 8).map(describeValue).join(", ")})` : describeValue(key);
  return (parent === "" ? text : `${parent}.${text}`).slice(0, LONGEST_NAME);
}

/** Depth first, and each container once, since they may be shared or circular. */
function list(root: unknown, { tensors, objects, values }: CheckpointSummary): void {
  const seen = new Set<unknown>();
  const waiting: (readonly [string, unknown])[] = [["", root]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [name, value] = next;
    if (value instanceof Tensor) {
      tensors.push({ name, dtype: value.dtype, shape: value.shape });
    } else if (!seen.has(value)) {
      const children = childrenOf(value);
      if (children || Array.isArray(value) || isBuiltIn(value, "Set")) seen.add(value);
      if (value instanceof PythonObject) objects.push({ name, className: value.className });
      if (!children) values.push({ name, value });
      for (const [key, child] of children?.reverse() ?? []) waiting.push([nameOf(name, key), child]);
    }
  }
}

/** Describes any file that a loader reads, from as little of it as it can. */
export function inspect(source: Source, options: ShardOptions = {}): Promise<FileSummary> {
  const summarize = async (archive: Archive): Promise<FileSummary> => {
    const { format, metadata } = archive;
    if (format === "program") return { format, ...((await summarizeProgram(archive)) as Summary) };
    if (format === "torchscript") return { format, ...((await summarizeScript(archive)) as ScriptSummary) };
    const value = await (format === "shards"
      ? readShards(source, archive, options, true)
      : readCheckpoint(archive, true));
    const summary = { format, tensors: [], objects: [], values: [], metadata } as CheckpointSummary;
    try {
      list(value, summary);
      return summary;
    } finally {
      dispose(value);
    }
  };
  return Archive.open(source, options, summarize, true);
}
