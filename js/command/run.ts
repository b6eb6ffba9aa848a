import * as torch from "../index.ts";
import { printable } from "../table.ts";
import { mapLeaves, readInputs } from "./inputs.ts";
import { type Command, toJson } from "./usage.ts";

export const run: Command = {
  summary: "Run a program once and print its outputs.",
  options: ["input", "json", "threads"],
  async perform(file, { input, json }, loading) {
    using model = await torch.loadProgram<unknown>(file, loading);
    const output = model.forward(...(await readInputs(model, file, input)));
    if (json) return toJson(mapLeaves(output, "", (leaf) => (leaf instanceof torch.Tensor ? leaf.tolist() : leaf)));
    const lines: string[] = [];
    mapLeaves(output, "output", (leaf, path) => {
      if (leaf instanceof torch.Tensor)
        lines.push(`${printable(path)}: ${leaf.dtype.name}[${leaf.shape.join(", ")}]`, leaf.toString());
      else lines.push(printable(`${path}: ${toJson(leaf)}`));
    });
    return lines.join("\n");
  },
};
