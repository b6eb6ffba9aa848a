// The operator reference page.
import type { Declaration, Family, Place } from "./declarations.ts";
import { publicName } from "./typescript.ts";

const PREFIXES: Readonly<Record<Place, string>> = {
  function: "torch.",
  method: "Tensor.",
  functional: "torch.nn.functional.",
  linalg: "torch.linalg.",
  fft: "torch.fft.",
  special: "torch.special.",
};

function section({ primary, doc, overloads }: Declaration): string {
  const names = overloads.flatMap(({ schema, places }) =>
    places.map((place) => `\`${PREFIXES[place]}${publicName(schema.name, place)}\``),
  );
  const schemas = overloads.map(({ schema }) => schema.text).join("\n");
  return `### \`${primary.name}\`\n\n${doc}\n\n${[...new Set(names)].join(", ")}\n\n\`\`\`text\n${schemas}\n\`\`\`\n`;
}

export function referencePage(families: readonly Family[]): string {
  const sections = families.map(
    ({ name, declarations }) => `## ${name.replaceAll("_", " ")}\n\n${declarations.map(section).join("\n")}`,
  );
  const lead = "Every schema here can also be called through `torch.ops`, as in `torch.ops.aten.add.Tensor(a, b)`.";
  return `# Operators\n\n${lead}\n\n${sections.join("\n")}`;
}
