// The program in a file of `torch.export.save`.
import { Program, TrainableProgram } from "../program.ts";
import { callNative, holdNative } from "../runtime/calls.ts";
import { FormatError, NotSupportedError } from "../runtime/errors.ts";
import { ADOPT } from "../runtime/handle.ts";
import { scope, type Synchronous } from "../runtime/scope.ts";
import type { Tensor } from "../tensor.ts";
import type { Archive, ReadOptions } from "./archive.ts";
import { readPickled } from "./checkpoint.ts";
import { wrongLoader } from "./identify.ts";

/** Up to PyTorch 2.7, an archive has one program under this name, and no folders. */
const FLAT_PROGRAM = "serialized_exported_program.json";

/** The name of the archive's program. */
function findModel(archive: Archive): string {
  if (archive.format !== "program") throw wrongLoader(archive.format);
  const names = [...archive.entries.keys()].flatMap((path) => /^models\/([^/]+)\.json$/.exec(path)?.[1] ?? []);
  if (names.length <= 1 || names.includes("model")) return names.length === 1 ? String(names[0]) : "model";
  throw new NotSupportedError(
    `the archive holds several programs (${names.join(", ")}): save each with torch.export.save`,
  );
}

/** Reads the program, and disposes it unless `use` returns it. With `isMeta`, its weights are not read. */
export async function withProgram<T, Output>(
  archive: Archive,
  use: (program: Program<Output>, entries: Map<string, Tensor>) => Synchronous<T>,
  { isMeta = false, isTrainable = false, ...options }: ReadOptions & { isMeta?: boolean; isTrainable?: boolean } = {},
): Promise<T> {
  const name = findModel(archive);
  // Up to PyTorch 2.8, the weights and the constants are archives of `torch.save`.
  const saved = archive.entries.has(FLAT_PROGRAM)
    ? ["serialized_state_dict.pt", "serialized_constants.pt"]
    : [`data/weights/${name}.pt`, `data/constants/${name}.pt`];
  for (const path of saved) await archive.unfold(path);
  const isPayload = (path: string): boolean =>
    /^(data\/(weights|constants)|serialized_(state_dict|constants)\.pt)\//.test(path);
  const Kind = isTrainable ? TrainableProgram : Program;
  return archive.withEntries(
    archive.paths((path) => isPayload(path) || ["byteorder", FLAT_PROGRAM, `models/${name}.json`].includes(path)),
    (entries) =>
      scope(() => use(new Kind<Output>(ADOPT, holdNative("Program.read", entries, name, isTrainable)), entries)),
    { ...options, isMeasured: (path) => isMeta && isPayload(path) && !/(\.json|\/data\.pkl|\/byteorder)$/.test(path) },
  );
}

export function readProgram<Output>(archive: Archive, isTrainable = false): Promise<Program<Output>> {
  return withProgram(archive, (program: Program<Output>) => program, { isTrainable });
}

export function summarizeProgram(archive: Archive): Promise<unknown> {
  return withProgram(archive, (program) => callNative("Program.summary", program), { isMeta: true });
}

/** A tuple of the positional inputs and a dict of the keyword inputs. */
export async function readSampleInputs(archive: Archive): Promise<unknown> {
  const name = findModel(archive);
  const path = archive.entries.has(FLAT_PROGRAM) ? "serialized_example_inputs.pt" : `data/sample_inputs/${name}.pt`;
  if (!archive.entries.get(path)?.size) throw new FormatError("the archive holds no sample input");
  await archive.unfold(path);
  return readPickled(archive, `${path}/`, false);
}
