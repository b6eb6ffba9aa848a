// What a file is, from its content.
import { FormatError, NotSupportedError } from "../runtime/errors.ts";
import type { Entry } from "./entry.ts";

export type Container = "zip" | "legacy" | "safetensors" | "json";
export type Format = "checkpoint" | "safetensors" | "shards" | "program" | "torchscript";

/** Matched against the start of the file, as one letter for each byte. */
/* eslint-disable no-control-regex */
const CONTAINERS: readonly [Container, RegExp][] = [
  // First, since the size that it starts with can look like anything.
  ["safetensors", /^.{4}\0{4}\s*\{/s],
  ["zip", /^PK/],
  ["legacy", /^\x80.(\x95.{8})?\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19/s],
  ["json", /^(\xef\xbb\xbf)?\s*\{/],
];

const STRANGERS: readonly [RegExp, string][] = [
  [/^$/, "the file is empty: download or copy it again"],
  [
    /^(\xef\xbb\xbf)?version https:\/\/git-lfs/,
    "the file is a Git LFS pointer: fetch the real one with `git lfs pull`",
  ],
  [/^(\xef\xbb\xbf)?\s*<[!?a-z]/i, "got an HTML page in place of the file: check that the URL gives the raw file"],
  [/^(\xff\xfe|\xfe\xff)/, "the file is text in UTF-16: if it is the index of a sharded model, save it as UTF-8"],
  [/^(\x1f\x8b|BZh|\xfd7zXZ|\x28\xb5\x2f\xfd)/, "the file is compressed: unpack it first"],
  [
    /^.{257}ustar/s,
    "the file is a tar archive: unpack it, or if it is from PyTorch 0.1, save it again with a newer one",
  ],
  [
    /^\x80[\x02-\x05].{20}/s,
    "the file is a plain pickle, which PyTorch does not read either: write it with torch.save",
  ],
  [/^(GGUF|\x93NUMPY|\x89HDF)/, "the file is in GGUF, NumPy or HDF5 format: save the tensors with torch.save"],
  [/^.{1,23}$/s, "the file is too short to be a model, so it may be cut short: download or copy it again"],
];
/* eslint-enable no-control-regex */

const ADVICE: Readonly<Record<Format, string>> = {
  checkpoint: "is from torch.save and holds no program: open it with torch.load, or export the model with torch.export",
  safetensors: "is safetensors and holds no program: open it with torch.load, or export the model with torch.export",
  shards: "is the index of a sharded model and holds no program: open it with torch.load",
  program: "is a program from torch.export.save: open it with torch.export.load",
  torchscript: "is a TorchScript archive: open it with torch.jit.load",
};

/** How much of a file's start is enough to tell what it is. */
export const TELLING_BYTES = 512;

function matches(start: Uint8Array, pattern: RegExp): boolean {
  return pattern.test(String.fromCharCode(...start.subarray(0, TELLING_BYTES)));
}

export function findContainer(start: Uint8Array): Container | undefined {
  return CONTAINERS.find(([, pattern]) => matches(start, pattern))?.[0];
}

/** Throws for any other file, and says what it seems to be. */
export function identifyContainer(start: Uint8Array): Container {
  const container = findContainer(start);
  if (container) return container;
  const [, explanation] = STRANGERS.find(([pattern]) => matches(start, pattern)) ?? [];
  if (explanation) throw new FormatError(explanation);
  const shown = JSON.stringify(new TextDecoder().decode(start.subarray(0, 24)));
  throw new FormatError(
    `the file starts with ${shown}, so it is not from PyTorch or safetensors: check its path or URL`,
  );
}

export function identifyArchive(entries: ReadonlyMap<string, Entry>): Format {
  const paths = [...entries.keys()];
  if (entries.has("data.pkl")) return entries.has("constants.pkl") ? "torchscript" : "checkpoint";
  if (entries.has("serialized_exported_program.json") || paths.some((path) => /^models\/[^/]+\.json$/.test(path)))
    return "program";
  if (paths.some((path) => path.includes("data/aotinductor/"))) {
    throw new FormatError(
      "the file is an AOTInductor package, which holds native code: save the program with torch.export.save",
    );
  }
  if (paths.some((path) => path.endsWith(".data/extern_modules")))
    throw new NotSupportedError("the file is from torch.package, which holds Python code: use torch.export.save");
  const listed =
    paths
      .slice(0, 3)
      .map((path) => JSON.stringify(path.slice(0, 100)))
      .join(", ") || "no entries";
  throw new FormatError(
    `the zip archive is not one that PyTorch wrote: if it holds such a file, unzip it first. It has ${listed}`,
  );
}

/** For a file that was given to the loader of another format. */
export function wrongLoader(format: Format): FormatError {
  return new FormatError(`the file ${ADVICE[format]}`);
}
