import { type ExportLoadOptions, loadFrom } from "./export.ts";
import { Archive } from "./io/archive.ts";
import { loadScript } from "./io/script.ts";
import type { Source } from "./io/source.ts";
import type { Program } from "./program.ts";
import type { Tensor } from "./tensor.ts";

/** `torch.export.load` or `torch.jit.load`, whichever the file's content asks for. */
export function loadProgram<Output = Tensor>(
  source: Source,
  options: ExportLoadOptions = {},
): Promise<Program<Output>> {
  return Archive.open(source, options, (archive) =>
    (archive.format === "torchscript" ? loadScript : loadFrom)<Output>(archive, options),
  );
}
