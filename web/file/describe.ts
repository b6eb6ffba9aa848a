// What a file holds, as text. The worker does this, since a large file takes long.
import type * as torch from "torch-wasm";
import { formatBytes, formatCount } from "../shared/format.ts";

export interface Section {
  readonly title: string;
  readonly heads: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

export interface Description {
  readonly facts: Readonly<Record<string, string>>;
  readonly sections: readonly Section[];
  /** Undefined unless it is a program. Each input's text is one that `parseInput` reads. */
  readonly inputs?: readonly { name: string; text: string }[];
}

type Tensors = Readonly<torch.CheckpointSummary["tensors"]>;

const FORMATS = {
  program: "Program",
  torchscript: "TorchScript module",
  checkpoint: "Checkpoint",
  safetensors: "safetensors",
  shards: "Sharded model",
};
const LONGEST_TEXT = 200;

const countOf = (shape: readonly number[]): number => shape.reduce((product, size) => product * size, 1);

export function typeText({ dtype, shape }: Omit<torch.export.Leaf, "name">, unknownSize = "?"): string {
  return dtype ? `${dtype.name}[${shape?.map((size) => size ?? unknownSize).join(", ") ?? ""}]` : "";
}

function valueText(value: unknown): string {
  let text = typeof value === "string" ? JSON.stringify(value.slice(0, LONGEST_TEXT)) : undefined;
  if (Array.isArray(value) || value instanceof Uint8Array || value instanceof Set) {
    const items = value instanceof Set ? [...(value as Set<unknown>)] : (value as unknown[]);
    text = `[${Array.from(items.slice(0, LONGEST_TEXT), valueText).join(", ")}]`;
  }
  text ??= String(value);
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}

function describeTensors(
  format: keyof typeof FORMATS,
  tensors: Tensors,
): { facts: Description["facts"]; section: Section } {
  const bytesOf = ({ shape, dtype }: Tensors[number]): number => countOf(shape) * dtype.itemsize;
  return {
    facts: {
      Kind: FORMATS[format],
      Tensors: formatCount(tensors.length),
      Elements: formatCount(tensors.reduce((sum, { shape }) => sum + countOf(shape), 0)),
      Size: formatBytes(tensors.reduce((sum, tensor) => sum + bytesOf(tensor), 0)),
    },
    section: {
      title: "Tensors",
      heads: ["Name", "Dtype", "Shape", "Size"],
      rows: tensors.map((each) => [
        each.name,
        each.dtype.name,
        `[${each.shape.join(", ")}]`,
        formatBytes(bytesOf(each)),
      ]),
    },
  };
}

export function describe(summary: torch.FileSummary): Description {
  if ("tensors" in summary) {
    const { facts, section } = describeTensors(summary.format, summary.tensors);
    const pairs = (title: string, head: string, rows: string[][]): Section => ({ title, heads: ["Name", head], rows });
    return {
      facts,
      sections: [
        section,
        pairs(
          "Values",
          "Value",
          summary.values.map(({ name, value }) => [name, valueText(value)]),
        ),
        pairs(
          "Objects",
          "Class",
          summary.objects.map(({ name, className }) => [name, className]),
        ),
        pairs(
          "Metadata",
          "Value",
          Object.entries(summary.metadata).map(([name, text]) => [name, valueText(text)]),
        ),
      ],
    };
  }
  const { facts, section } = describeTensors(summary.format, summary.weights);
  const { operators } = summary;
  const leaves: readonly torch.export.Leaf[] =
    summary.format === "program"
      ? summary.inputs
      : summary.inputs
          .filter(({ isOptional }) => !isOptional)
          .map(({ name, example }) => ({ ...(example as object), name }));
  return {
    facts: { ...facts, "Operator calls": formatCount(operators.reduce((sum, { count }) => sum + count, 0)) },
    sections: [
      section,
      {
        title: "Operators",
        heads: ["Name", "Calls", "Supported"],
        rows: operators.map(({ name, count, isSupported }) => [name, formatCount(count), isSupported ? "yes" : "no"]),
      },
    ],
    inputs: leaves.map((leaf) => ({
      name: leaf.name,
      text: "value" in leaf ? valueText(leaf.value) : typeText(leaf, "2"),
    })),
  };
}
