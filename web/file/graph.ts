// A program's graph as rows, one for each step.
import type * as torch from "torch-wasm";
import { typeText } from "./describe.ts";

export interface Step {
  readonly label: string;
  readonly detail: string;
  readonly kind: "port" | "operator" | "missing";
  /** How many branches and loops it is inside. */
  readonly depth: number;
  /** The rows of the steps whose results it reads. */
  readonly sources: readonly number[];
}

/** A step that is no operator has no row, and what reads its result is joined to what it read. */
export function listSteps({ graph, operators }: torch.export.Summary): Step[] {
  const missing = new Set(operators.filter(({ isSupported }) => !isSupported).map(({ name }) => name));
  const steps: Step[] = [];
  const add = (step: Step): number[] => [steps.push(step) - 1];

  const visit = ({ inputs, nodes, outputs }: torch.export.Graph, depth: number, entry: readonly number[]): number[] => {
    const makers = new Map<number, readonly number[]>();
    const sourcesOf = (values: readonly torch.export.GraphValue[]): number[] => [
      ...new Set(values.flatMap(({ id }) => makers.get(id) ?? [])),
    ];
    const port = (label: string, value: torch.export.Leaf, sources: number[]) =>
      add({ label, detail: typeText(value), kind: "port", depth, sources });

    for (const value of inputs) makers.set(value.id, depth === 0 ? port(value.name, value, []) : entry);
    for (const { operator, blocks, ...node } of nodes) {
      let rows = sourcesOf(node.inputs);
      if (operator !== null || blocks.length > 0) {
        const label = operator?.replace(/^aten::/, "") ?? "branch or loop";
        const kind = missing.has(operator ?? "") ? "missing" : "operator";
        rows = add({
          label,
          detail: node.outputs.map((value) => typeText(value)).join(" "),
          kind,
          depth,
          sources: rows,
        });
      }
      const results = blocks.length > 0 ? blocks.flatMap((block) => visit(block, depth + 1, rows)) : rows;
      for (const { id } of node.outputs) makers.set(id, results);
    }
    if (depth === 0) for (const value of outputs) port("output", value, sourcesOf([value]));
    return sourcesOf(outputs);
  };
  visit(graph, 0, []);
  return steps;
}
