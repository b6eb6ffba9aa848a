// The value in a file of `torch.save` or safetensors.
import { callNative } from "../runtime/calls.ts";
import { scope } from "../runtime/scope.ts";
import type { Archive } from "./archive.ts";
import { wrongLoader } from "./identify.ts";
import { fromTable } from "./value-table.ts";

/** Reads the archive of `torch.save` that is in `folder`, which is empty or ends with a slash. */
export function readPickled(archive: Archive, folder: string, isMeta: boolean): Promise<unknown> {
  const isStorage = (path: string): boolean => path.startsWith(`${folder}data/`);
  return archive.withEntries(
    archive.paths((path) => isStorage(path) || path === `${folder}data.pkl` || path === `${folder}byteorder`),
    (entries) => scope(() => fromTable(callNative("Checkpoint.read", entries, folder) as unknown[])),
    { isMeasured: (path) => isMeta && isStorage(path) },
  );
}

export async function readCheckpoint(archive: Archive, isMeta: boolean): Promise<unknown> {
  if (archive.format === "checkpoint") return readPickled(archive, "", isMeta);
  if (archive.format !== "safetensors") throw wrongLoader(archive.format);
  return Object.fromEntries(await archive.read([...archive.entries.keys()], { isMeasured: () => isMeta }));
}
