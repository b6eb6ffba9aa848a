import * as torch from "../index.ts";
import { formatTable } from "../table.ts";
import { type Command, toJson } from "./usage.ts";

function typeOf(leaf: torch.export.Leaf): string {
  if (leaf.dtype) return `${leaf.dtype.name}[${leaf.shape?.map((size) => size ?? "?").join(", ") ?? ""}]`;
  return "value" in leaf ? `always ${toJson(leaf.value)}` : "a number";
}

function section(title: string, rows: readonly (readonly string[])[]): string {
  return `${title}\n${formatTable(
    rows.map((row) => ["", ...row]),
    Infinity,
  )}`.trimEnd();
}

export const inspect: Command = {
  summary: "List a program's inputs, outputs, weights and operators.",
  options: ["json"],
  async perform(file, { json }) {
    const summary = await torch.export.inspect(file);
    if (json) return toJson(summary);
    const { inputs, outputs, weights, operators } = summary;
    const countOf = (shape: readonly number[]): number => shape.reduce((product, size) => product * size, 1);
    const elements = weights.reduce((sum, { shape }) => sum + countOf(shape), 0);
    const bytes = weights.reduce((sum, { shape, dtype }) => sum + countOf(shape) * dtype.itemsize, 0);
    const rowsOf = (leaves: readonly torch.export.Leaf[]): string[][] =>
      leaves.map((leaf) => [leaf.name, typeOf(leaf)]);
    return [
      section("Inputs", rowsOf(inputs)),
      section("Outputs", rowsOf(outputs)),
      section(`Weights: ${elements.toLocaleString("en")} values, ${torch.memory.formatBytes(bytes)}`, rowsOf(weights)),
      section(
        "Operators",
        operators.map(({ name, count, isSupported }) => [name, String(count), isSupported ? "" : "not supported"]),
      ),
    ].join("\n\n");
  },
};
