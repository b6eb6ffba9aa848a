import type { LoadOptions } from "../index.ts";

export const OPTIONS = {
  input: {
    type: "string",
    short: "i",
    synopsis: "--input FILE",
    help: "Inputs as JSON, by name. By default, the archive's sample input.",
  },
  json: { type: "boolean", synopsis: "--json", help: "Print JSON." },
  runs: {
    type: "string",
    synopsis: "--runs N",
    help: "How many runs to time. By default, as many as fit in two seconds.",
  },
  profile: { type: "boolean", synopsis: "--profile", help: "Also print the time of each operator." },
  threads: { type: "string", synopsis: "--threads N", help: "The most threads to use." },
  help: { type: "boolean", short: "h", synopsis: "--help", help: "Print this." },
} as const;

export type Flags = {
  readonly [Name in keyof typeof OPTIONS]?:
    ((typeof OPTIONS)[Name]["type"] extends "string" ? string : boolean) | undefined;
};

export interface Command {
  readonly summary: string;
  readonly options: readonly (keyof typeof OPTIONS)[];
  /** Gives the text to print. `loading` is for whatever reads the file. */
  perform(file: string, flags: Flags, loading: LoadOptions): Promise<string>;
}

export class UsageError extends Error {}

/** JSON has no bigint, NaN or infinity, so those are written as strings. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, item: unknown) => {
    if (typeof item === "bigint" || (typeof item === "number" && !Number.isFinite(item))) return String(item);
    if (item instanceof Set || item instanceof Uint8Array) return [...item] as unknown;
    return item instanceof Map ? (Object.fromEntries(item) as unknown) : item;
  });
}
