// `torch.export`: the files that `torch.export.save` writes.
import type { Dtype } from "./dtype.ts";
import { Archive } from "./io/archive.ts";
import type { LoadOptions, Source } from "./io/source.ts";
import { Program } from "./program.ts";
import { callNative, holdNative } from "./runtime/calls.ts";
import { FormatError, NotSupportedError } from "./runtime/errors.ts";
import { ADOPT } from "./runtime/handle.ts";
import { init } from "./runtime/init.ts";
import type { Tensor } from "./tensor.ts";

export interface ExportLoadOptions extends LoadOptions {
  /** With false, the file's own operators run one by one, as a dispatch mode that compares with Python wants. */
  optimize?: boolean | undefined;
  trainable?: boolean | undefined;
}

/** An input or an output: a tensor, with null for a dynamic size, or a value that was fixed at export, or a number. */
export interface Leaf {
  readonly name: string;
  readonly dtype?: Dtype;
  readonly shape?: readonly (number | null)[];
  readonly value?: unknown;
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
}

/** The name of the archive's program. */
function findModel({ entries }: Archive): string {
  const paths = [...entries.keys()];
  const names = paths.flatMap((path) => /^models\/([^/]+)\.json$/.exec(path)?.[1] ?? []);
  const [only] = names;
  if (names.includes("model")) return "model";
  if (only !== undefined && names.length === 1) return only;
  if (only !== undefined)
    throw new NotSupportedError(
      `the archive holds several programs (${names.join(", ")}): save each with torch.export.save`,
    );
  if (entries.has("serialized_exported_program.json"))
    throw new NotSupportedError("the file is from an older PyTorch: export it again with 2.10 or later");
  if (paths.some((path) => path.startsWith("data/aotinductor/"))) {
    throw new FormatError(
      "the file is an AOTInductor package, which holds native code: save the program with torch.export.save",
    );
  }
  if (entries.has("constants.pkl"))
    throw new FormatError("the file is a TorchScript archive, not one from torch.export.save");
  if (entries.has("data.pkl"))
    throw new FormatError("the file is from torch.save and holds no program: export the model with torch.export.save");
  throw new FormatError("the zip archive holds no program from torch.export.save");
}

async function readProgram<Output>(
  source: Source,
  options: LoadOptions,
  readsWeights: boolean,
): Promise<Program<Output>> {
  const started = init();
  started.catch(() => undefined); // It is awaited below, unless the download fails first.
  return Archive.open(source, options, async (archive) => {
    await started;
    const name = findModel(archive);
    const paths = [...archive.entries.keys()].filter((path) =>
      /^(byteorder$|models\/|data\/(weights|constants)\/)/.test(path),
    );
    const isMeasured = (path: string): boolean => !readsWeights && path.startsWith("data/") && !path.endsWith(".json");
    return archive.withEntries(
      paths,
      (entries) => new Program<Output>(ADOPT, holdNative("Program.read", entries, name)),
      isMeasured,
    );
  });
}

/** Loads a program, packs its weights and fuses its operators. Throws, listing them all, if it needs any that are missing. */
export async function load<Output = Tensor>(source: Source, options: ExportLoadOptions = {}): Promise<Program<Output>> {
  if (options.trainable) throw new NotSupportedError("training is not supported");
  const program = await readProgram<Output>(source, options, true);
  try {
    callNative("Program.prepare", program, options.optimize ?? true);
    return program;
  } catch (error) {
    program.dispose();
    throw error;
  }
}

/** Describes a program without loading its weights, even one that needs missing operators. */
export async function inspect(source: Source, options: LoadOptions = {}): Promise<Summary> {
  const program = await readProgram(source, options, false);
  try {
    return callNative("Program.summary", program) as Summary;
  } finally {
    program.dispose();
  }
}

/** The inputs that the program was exported with, as arguments for `forward`. */
export async function exampleInputs(source: Source, options: LoadOptions = {}): Promise<unknown[]> {
  await init();
  const saved = await Archive.open(source, options, (archive) => {
    const path = `data/sample_inputs/${findModel(archive)}.pt`;
    if (!archive.entries.get(path)?.uncompressedSize) throw new FormatError("the archive holds no sample input");
    return archive.withEntries([path], (entries) => entries.get(path)?.toTypedArray() ?? new Uint8Array());
  });
  const [positional, keywords] = (await Archive.open(saved, {}, (archive) =>
    archive.withEntries([...archive.entries.keys()], (entries) => callNative("Archive.readSavedValue", entries)),
  )) as [unknown[], object | null];
  return Object.keys(keywords ?? {}).length > 0 ? [...positional, keywords] : [...positional];
}
