import * as torch from "torch-wasm";
import { expose } from "torch-wasm/worker";
import { timeCalls } from "../shared/timing.ts";
import { describe, typeText } from "./describe.ts";
import { listSteps } from "./graph.ts";
import { makeInputs } from "./inputs.ts";

const TIMING_MILLISECONDS = 600;
const PROFILING_MILLISECONDS = 200;

/** A checkpoint's shards lie beside its index. */
function mainFile(files: readonly File[]): File {
  const file = files.find(({ name }) => name.endsWith(".index.json")) ?? files[0];
  if (!file) throw new Error("no file was given");
  return file;
}

function printOutputs(value: unknown, path = "output"): string[] {
  if (value instanceof torch.Tensor) return [`${path}: ${typeText(value)}\n${value.toString()}`];
  if (typeof value !== "object" || value === null) return [`${path}: ${String(value)}`];
  const entries: [unknown, unknown][] = value instanceof Map ? [...value] : Object.entries(value);
  return entries.flatMap(([key, item]) => printOutputs(item, `${path}.${String(key)}`));
}

/** Each operator's share of the time, over enough runs to even out a coarse clock. */
function profile(run: () => unknown): { label: string; value: number }[] {
  const { events } = torch.profiler.profile(() => timeCalls(run, PROFILING_MILLISECONDS));
  const totals = new Map<string, number>();
  for (const { name, microseconds } of events) totals.set(name, (totals.get(name) ?? 0) + microseconds);
  const sum = [...totals.values()].reduce((a, b) => a + b, 0) || 1;
  return [...totals]
    .map(([name, time]) => ({ label: name.replace(/^\w+::/, ""), value: time / sum }))
    .sort((a, b) => b.value - a.value);
}

async function exampleInputs(
  reader: Pick<typeof torch.jit, "exampleInputs">,
  file: File,
): Promise<unknown[] | undefined> {
  try {
    return await reader.exampleInputs(file);
  } catch (error) {
    if (error instanceof torch.FormatError) return undefined;
    throw error;
  }
}

export const methods = expose({
  async open(files: readonly File[], context) {
    const file = mainFile(files);
    const findShard = (name: string) => files.find((each) => each.name === name);
    const summary = await torch.inspect(file, { ...context, findShard });
    return { file, steps: "graph" in summary ? listSteps(summary) : [], ...describe(summary) };
  },

  async run({ file, texts, isEdited }: { file: File; texts: Map<string, string>; isEdited: boolean }, context) {
    const loadStart = performance.now();
    using model = await torch.loadProgram<unknown>(file, context);
    const loadMilliseconds = performance.now() - loadStart;
    const isScript = model instanceof torch.jit.ScriptModule;
    const call = isScript ? [...texts.keys()] : (await torch.export.inspect(file)).call;
    const inputs =
      (isEdited ? undefined : await exampleInputs(isScript ? torch.jit : torch.export, file)) ??
      makeInputs(call, texts);
    const run = (): unknown => model.forward(...inputs);
    return {
      loadMilliseconds,
      outputs: torch.scope(() => printOutputs(run()).join("\n\n")),
      milliseconds: timeCalls(run, TIMING_MILLISECONDS),
      shares: profile(run),
      threads: torch.runtime().threads,
    };
  },
});
