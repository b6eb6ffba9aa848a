// Files on this machine, which only Node has.
import { isNode, nodeModule } from "../runtime/node.ts";

/** The path of a location that names a file on this machine. */
export function localPathOf(location: string | URL): string | undefined {
  if (!isNode) return undefined;
  const text = String(location);
  if (text.startsWith("file:")) return nodeModule("node:url").fileURLToPath(text);
  return /^(https?|blob|data):/i.test(text) ? undefined : text;
}

/** Writes a file beside `path` and then renames it, so that `path` holds either its old content or all of the new. */
export function writeAtomically(path: string, fill: (append: (bytes: Uint8Array) => void) => void): void {
  const fs = nodeModule("node:fs");
  const paths = nodeModule("node:path");
  const existing = fs.statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) throw new Error("it is not a regular file");
  const target = existing ? fs.realpathSync(path) : path;
  const partial = paths.join(paths.dirname(target), `.${crypto.randomUUID()}.partial`);
  const file = fs.openSync(partial, "wx");
  try {
    try {
      if (existing) fs.fchmodSync(file, existing.mode);
      fill((bytes) => {
        const MOST_AT_ONCE = 2 ** 30;
        for (let at = 0; at < bytes.length;) at += fs.writeSync(file, bytes.subarray(at, at + MOST_AT_ONCE));
      });
      fs.fsyncSync(file);
    } finally {
      fs.closeSync(file);
    }
    fs.renameSync(partial, target);
  } finally {
    fs.rmSync(partial, { force: true });
  }
}
