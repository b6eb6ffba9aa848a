// Node's modules are asked for at run time, so that a bundler for the browser finds no import of them.
import type * as FileSystem from "node:fs";

const nodeProcess = (globalThis as { process?: Partial<NodeJS.Process> }).process;

export function fileSystem(): typeof FileSystem {
  return process.getBuiltinModule("node:fs");
}

/** The path of a location that names a file on this machine, which only Node has. */
export function localPathOf(location: string | URL): string | undefined {
  if (!nodeProcess?.getBuiltinModule) return undefined;
  const text = String(location);
  if (text.startsWith("file:")) return process.getBuiltinModule("node:url").fileURLToPath(text);
  return /^(https?|blob|data):/i.test(text) ? undefined : text;
}
