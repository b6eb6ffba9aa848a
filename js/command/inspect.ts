import * as torch from "../index.ts";
import { formatTable } from "../table.ts";
import { type Command, toJson } from "./usage.ts";

/** Stands for the name of a file's one value. */
const ROOT = "(root)";

function typeOf(leaf: torch.export.Leaf): string {
  if (leaf.dtype) return `${leaf.dtype.name}[${leaf.shape?.map((size) => size ?? "?").join(", ") ?? ""}]`;
  return "value" in leaf ? `always ${toJson(leaf.value)}` : "a number";
}

function rowsOf(leaves: readonly torch.export.Leaf[]): string[][] {
  return leaves.map((leaf) => [leaf.name || ROOT, typeOf(leaf)]);
}

function section(title: string, rows: readonly (readonly string[])[]): string {
  return `${title}\n${formatTable(
    rows.map((row) => ["", ...row]),
    Infinity,
  )}`.trimEnd();
}

function tensorSection(title: string, tensors: Readonly<torch.CheckpointSummary["tensors"]>): string {
  const countOf = (shape: readonly number[]): number => shape.reduce((product, size) => product * size, 1);
  const elements = tensors.reduce((sum, { shape }) => sum + countOf(shape), 0);
  const bytes = tensors.reduce((sum, { shape, dtype }) => sum + countOf(shape) * dtype.itemsize, 0);
  return section(
    `${title}: ${elements.toLocaleString("en")} values, ${torch.memory.formatBytes(bytes)}`,
    rowsOf(tensors),
  );
}

function describeMethod({ name, inputs, output }: torch.jit.Method): string[] {
  const parameters = inputs.map((input) => `${input.name}${input.isOptional ? "?" : ""}: ${input.type}`);
  return [`${name}(${parameters.join(", ")}) -> ${output}`];
}

function describeInterface(summary: torch.export.Summary | torch.jit.Summary): string[] {
  if (!("methods" in summary))
    return [section("Inputs", rowsOf(summary.inputs)), section("Outputs", rowsOf(summary.outputs))];
  const { training, methods, extraFiles } = summary;
  return [
    section(training ? "Methods (it was saved in training mode)" : "Methods", methods.map(describeMethod)),
    ...(extraFiles.length > 0
      ? [
          section(
            "Extra files",
            extraFiles.map((name) => [name]),
          ),
        ]
      : []),
  ];
}

function describeProgram(summary: torch.export.Summary | torch.jit.Summary): string[] {
  const { weights, operators } = summary;
  return [
    ...describeInterface(summary),
    tensorSection("Weights", weights),
    section(
      "Operators",
      operators.map(({ name, count, isSupported }) => [name, String(count), isSupported ? "" : "not supported"]),
    ),
  ];
}

function abridge(value: unknown): string {
  const LONGEST = 80;
  const isLong =
    (Array.isArray(value) || value instanceof Uint8Array || typeof value === "string") && value.length > LONGEST;
  const isBare = typeof value === "number" || typeof value === "bigint";
  const text = isBare ? String(value) : toJson(isLong ? value.slice(0, LONGEST) : value);
  return text.length > LONGEST ? `${text.slice(0, LONGEST)}...` : text;
}

function describeCheckpoint({ tensors, objects, values, metadata }: torch.CheckpointSummary): string[] {
  const others = {
    Objects: objects.map(({ name, className }) => [name || ROOT, className]),
    Values: values.map(({ name, value }) => [name || ROOT, abridge(value)]),
    Metadata: Object.entries(metadata).map(([name, text]) => [name, abridge(text)]),
  };
  const filled = Object.entries(others).filter(([, rows]) => rows.length > 0);
  return [tensorSection("Tensors", tensors), ...filled.map(([title, rows]) => section(title, rows))];
}

export const inspect: Command = {
  summary: "List what a program or a checkpoint holds, without loading its weights.",
  options: ["json"],
  async perform(file, { json }, loading) {
    const summary = await torch.inspect(file, loading);
    if (json) return toJson(summary);
    return ("operators" in summary ? describeProgram(summary) : describeCheckpoint(summary)).join("\n\n");
  },
};
