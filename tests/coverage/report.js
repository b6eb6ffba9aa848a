// npm run coverage: every OpInfo sample in every dtype, and every entry as an exported program. Writes docs/coverage.md.
import { writeFileSync } from "node:fs";
import * as torch from "torch-wasm";
import { casesOf } from "../support/cases.js";
import { replayEntry, replayProgram } from "../support/replay.js";

const PAGE = "docs/coverage.md";
await torch.init();
const eager = casesOf("operator_cases", { args: ["full"] });
const exported = casesOf("exported_operator_cases");

const entries = [];
for (const name of eager.names) {
  const recorded = eager.json(name);
  const program = exported.names.includes(name)
    ? await replayProgram(exported.path(`${name}.pt2`), exported.json(name))
    : undefined;
  const { wrong, unsupported } = replayEntry(recorded);
  entries.push({ name, dtypes: Object.keys(recorded.dtypes), unsupported, program });
  for (const fault of [...wrong, ...(program?.wrong ?? [])].slice(0, 3)) {
    console.error(`${name}: ${fault}`);
    process.exitCode = 1;
  }
}
if (process.exitCode) process.exit();

const table = (...rows) =>
  rows
    .toSpliced(
      1,
      0,
      rows[0].map(() => "---"),
    )
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");
function share(label, tried, passes) {
  const passed = tried.filter(passes).length;
  return [label, tried.length, passed, `${((100 * passed) / tried.length).toFixed(1)}%`];
}
const byDtype = [...new Set(entries.flatMap(({ dtypes }) => dtypes))].map((dtype) =>
  share(
    dtype,
    entries.filter(({ dtypes }) => dtypes.includes(dtype)),
    ({ unsupported }) => !unsupported[dtype],
  ),
);
const asPrograms = share(
  "float32, exported",
  entries.filter(({ program }) => program),
  ({ program }) => !program.unsupported,
);
const gaps = entries.flatMap(({ name, dtypes, unsupported, program }) => {
  const failing = Object.keys(unsupported);
  const [reason = program?.unsupported] = Object.values(unsupported);
  const where = failing.length === dtypes.length ? "All" : failing.join(", ") || "Exported";
  return reason
    ? [
        [
          `\`${name}\``,
          where,
          reason
            .replace(/\nSave.*| \(\d+ calls?\)/g, "")
            .replace(/\s+/g, " ")
            .slice(0, 90),
        ],
      ]
    : [];
});

const text = `# Operator coverage

\`npm run coverage\` writes this page. It runs the samples of PyTorch's OpInfo database through the built package, and
compares values, shapes, dtypes and aliasing with PyTorch's, at [these tolerances](development.md#tests). Strided inputs,
in-place forms and error inputs are included. An entry passes if all its samples do. Any other throws a
\`NotSupportedError\`: a wrong value stops this page from being written.

The last row is for default exports of up to three samples of each entry that PyTorch can export.

${table(["Dtype", "Entries", "Passing", "Share"], ...byDtype, asPrograms)}

## Not supported

${table(["Entry", "Dtypes", "Error"], ...gaps)}
`;
writeFileSync(PAGE, text);
console.log(`Wrote ${PAGE}.`);
