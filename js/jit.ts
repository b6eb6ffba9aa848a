// `torch.jit`: the files that `torch.jit.save` writes.
import { Dtype } from "./dtype.ts";
import type { Summary as ProgramSummary } from "./export.ts";
import { ones } from "./generated/function.ts";
import { Archive } from "./io/archive.ts";
import { loadScript, summarizeScript } from "./io/script.ts";
import type { LoadOptions, Source } from "./io/source.ts";
import { FormatError } from "./runtime/errors.ts";
import { scope } from "./runtime/scope.ts";
import { isPlainObject } from "./runtime/wire.ts";
import type { ScriptModule } from "./script-module.ts";
import type { Tensor } from "./tensor.ts";

export { ScriptModule } from "./script-module.ts";

export interface JitLoadOptions extends LoadOptions {
  /** With false, the file's own operators run one by one. */
  optimize?: boolean | undefined;
}

/** Types are written as in Python: "Optional[List[Tensor]]". */
export interface Method {
  readonly name: string;
  /** `example` is null, or what it was traced with, with a `{ dtype, shape }` for each tensor. */
  readonly inputs: readonly { name: string; type: string; isOptional: boolean; example: unknown }[];
  readonly output: string;
}

/** `operators` are those that `forward` may call, in the mode that the module was saved in. */
export interface Summary extends Pick<ProgramSummary, "weights" | "operators"> {
  readonly className: string;
  readonly training: boolean;
  /** Those of `forward`. */
  readonly inputs: Method["inputs"];
  readonly methods: readonly Method[];
  readonly extraFiles: readonly string[];
}

/** Loads a traced, scripted or frozen module. Throws, with a list, if `forward` needs operators that are missing. */
export function load<Output = Tensor>(source: Source, options: JitLoadOptions = {}): Promise<ScriptModule<Output>> {
  return Archive.open(source, options, (archive) => loadScript<Output>(archive, options));
}

/** Describes a module without loading its weights, even one that needs missing operators. */
export async function inspect(source: Source, options: LoadOptions = {}): Promise<Summary> {
  return (await Archive.open(source, options, summarizeScript, true)) as Summary;
}

function withOnes(example: unknown): unknown {
  if (Array.isArray(example)) return example.map(withOnes);
  if (!isPlainObject(example)) return example;
  if (example.dtype instanceof Dtype) return ones(example.shape as number[], { dtype: example.dtype });
  return Object.fromEntries(Object.entries(example).map(([key, item]) => [key, withOnes(item)]));
}

/** Arguments for `forward` like those that a module was traced with. An archive has no values, so all are ones. */
export async function exampleInputs(source: Source, options: LoadOptions = {}): Promise<unknown[]> {
  const examples = (await inspect(source, options)).inputs.map(({ example }) => example);
  if (examples.includes(null))
    throw new FormatError("the archive holds no sample input: only that of a traced module does");
  return scope(() => examples.map(withOnes));
}
