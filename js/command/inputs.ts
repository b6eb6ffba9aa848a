// A program's inputs, from a JSON file or from the archive.
import { readFile } from "node:fs/promises";
import * as torch from "../index.ts";
import { toScriptInputs } from "./script-inputs.ts";

/** Rebuilds nested arrays, objects and maps with each leaf replaced. */
export function mapLeaves(value: unknown, path: string, replace: (leaf: unknown, path: string) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item, index) => mapLeaves(item, `${path}[${String(index)}]`, replace));
  if (value instanceof Map)
    return new Map([...value].map(([key, item]) => [key, mapLeaves(item, `${path}[${String(key)}]`, replace)]));
  if (typeof value !== "object" || value === null || Object.getPrototypeOf(value) !== Object.prototype)
    return replace(value, path);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapLeaves(item, `${path}.${key}`, replace)]),
  );
}

async function readJson(path: string): Promise<unknown> {
  const text = new TextDecoder().decode(await readFile(path));
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`${path} is not JSON in UTF-8: ${(cause as Error).message}`, { cause });
  }
}

function toInput(leaf: torch.export.Leaf, given: Map<string, unknown>): unknown {
  if (!given.has(leaf.name) && !("value" in leaf)) throw new Error(`the input file lacks '${leaf.name}'`);
  const value = given.has(leaf.name) ? given.get(leaf.name) : leaf.value;
  const { dtype } = leaf;
  if (!dtype) return value;
  const fraction = [value].flat(64).find((item) => typeof item === "number" && !Number.isSafeInteger(item));
  if (!dtype.isFloatingPoint && !dtype.isComplex && typeof fraction === "number") {
    throw new Error(
      `input '${leaf.name}' is ${dtype.name}, but ${String(fraction)} is not an integer that JSON holds exactly`,
    );
  }
  try {
    return torch.tensor(value as torch.TensorData, { dtype });
  } catch (cause) {
    throw new Error(`input '${leaf.name}': ${(cause as Error).message}`, { cause });
  }
}

/** The file has an object with nested arrays under the names that `inspect` lists, or just the array if there is one input. */
export async function readInputs(
  program: torch.Program<unknown>,
  model: string,
  path: string | undefined,
): Promise<unknown[]> {
  const reader = program instanceof torch.jit.ScriptModule ? torch.jit : torch.export;
  if (path === undefined) return reader.exampleInputs(model);
  const json = await readJson(path);
  const summary = await reader.inspect(model);
  const inputs: readonly (torch.export.Leaf & { isOptional?: boolean })[] = summary.inputs;
  const needed = inputs.filter((input) => !("value" in input) && !input.isOptional).map(({ name }) => name);
  const isByName = typeof json === "object" && json !== null && !Array.isArray(json);
  if (!isByName && needed.length !== 1)
    throw new Error(`expected ${path} to hold an object with the keys ${needed.join(", ")}`);
  const given = new Map<string, unknown>(isByName ? Object.entries(json) : [[needed[0] ?? "", json]]);
  const stray = [...given.keys()].find((key) => !inputs.some(({ name }) => name === key));
  if (stray !== undefined) throw new Error(`the program has no input '${stray}': its inputs are ${needed.join(", ")}`);
  if ("methods" in summary) return toScriptInputs(summary, given);
  const values = new Map<unknown, unknown>(inputs.map((leaf) => [leaf.name, toInput(leaf, given)]));
  return mapLeaves(summary.call, "", (name) => values.get(name)) as unknown[];
}
