// `torch.export`: the files that `torch.export.save` writes.
import type { Dtype } from "./dtype.ts";
import { Archive } from "./io/archive.ts";
import { readProgram, readSampleInputs, summarizeProgram } from "./io/program.ts";
import { checkQuantization, type Quantization, readQuantizedProgram } from "./io/quantize.ts";
import type { LoadOptions, Source } from "./io/source.ts";
import type { Program } from "./program.ts";
import { PythonObject } from "./python-object.ts";
import { callNative } from "./runtime/calls.ts";
import { FormatError } from "./runtime/errors.ts";
import { dispose } from "./runtime/scope.ts";
import { freezeTuple } from "./runtime/tuples.ts";
import { isPlainObject } from "./runtime/wire.ts";
import type { Tensor } from "./tensor.ts";

export interface ExportLoadOptions extends LoadOptions {
  /** With false, the file's own operators run one by one, as a dispatch mode that compares with Python wants. */
  optimize?: boolean | undefined;
  /**
   * Rounds the weights of linear layers and embeddings as they are read, which costs some accuracy. "int8-dynamic" also
   * rounds those layers' inputs to 8 bits, and reads long inputs faster.
   */
  quantize?: Quantization | undefined;
  /** Leaves it unfrozen: its parameters are live tensors that require gradients. */
  trainable?: boolean | undefined;
}

/** An input or an output: a tensor, with null for a dynamic size, or a value that was fixed at export, or a number. */
export interface Leaf {
  readonly name: string;
  readonly dtype?: Dtype;
  readonly shape?: readonly (number | null)[];
  readonly value?: unknown;
}

/** Its `id` is unique within one graph, and joins the node that makes it to those that read it. */
export interface GraphValue extends Leaf {
  readonly id: number;
}

/** The steps of a program in order, as the file has them. Constants, and so the weights, are left out. */
export interface Graph {
  readonly inputs: readonly GraphValue[];
  readonly nodes: readonly {
    /** Null for a step that is no operator, such as making a list or running blocks. */
    readonly operator: string | null;
    readonly inputs: readonly GraphValue[];
    readonly outputs: readonly GraphValue[];
    /** The bodies of a branch or a loop. */
    readonly blocks: readonly Graph[];
  }[];
  readonly outputs: readonly GraphValue[];
}

export interface Summary {
  /** The arguments of `forward`, with each input's name in its place. */
  readonly call: readonly unknown[];
  readonly inputs: readonly Leaf[];
  readonly outputs: readonly Leaf[];
  readonly weights: readonly {
    name: string;
    dtype: Dtype;
    shape: readonly number[];
    isParameter: boolean;
    isTied: boolean;
  }[];
  readonly operators: readonly { name: string; count: number; isSupported: boolean }[];
  readonly graph: Graph;
}

/** Loads a program, packs its weights and fuses its operators. Throws, listing them all, if it needs any that are missing. */
export function load<Output = Tensor>(source: Source, options: ExportLoadOptions = {}): Promise<Program<Output>> {
  return Archive.open(source, options, (archive) => loadFrom<Output>(archive, options));
}

/** @internal */
export async function loadFrom<Output>(archive: Archive, options: ExportLoadOptions): Promise<Program<Output>> {
  const { quantize } = options;
  if (quantize !== undefined) {
    checkQuantization(quantize, options.optimize !== false && !options.trainable);
    return readQuantizedProgram<Output>(archive, quantize);
  }
  const program = await readProgram<Output>(archive, options.trainable);
  try {
    callNative("Program.prepare", program, !options.trainable && (options.optimize ?? true));
    return program;
  } catch (error) {
    program.dispose();
    throw error;
  }
}

/** Describes a program without loading its weights, even one that needs missing operators. */
export async function inspect(source: Source, options: LoadOptions = {}): Promise<Summary> {
  return (await Archive.open(source, options, summarizeProgram, true)) as Summary;
}

/** In a pickle, a named tuple is an object with only arguments, and a dataclass one with only a state. */
function asInput(value: unknown, seen: Set<unknown>): unknown {
  const content = value instanceof PythonObject ? (value.entries ?? value.state ?? value.args) : value;
  if (!Array.isArray(content) && !isPlainObject(content)) return content;
  if (seen.has(content)) return content;
  seen.add(content);
  if (isPlainObject(content))
    return Object.fromEntries(Object.entries(content).map(([key, item]) => [key, asInput(item, seen)]));
  const elements = content.map((item) => asInput(item, seen));
  return Object.isFrozen(content) ? freezeTuple(elements, null) : elements;
}

/** The inputs that the program was exported with, as arguments for `forward`. */
export async function exampleInputs(source: Source, options: LoadOptions = {}): Promise<unknown[]> {
  const saved = await Archive.open(source, options, readSampleInputs, true);
  const [positional, keywords] = Array.isArray(saved) ? (asInput(saved, new Set()) as unknown[]) : [];
  if (!Array.isArray(positional)) {
    dispose(saved);
    throw new FormatError("the archive's sample input is damaged: it is not a tuple and a dict");
  }
  return [...(positional as unknown[]), ...(Object.keys(keywords ?? {}).length > 0 ? [keywords] : [])];
}
