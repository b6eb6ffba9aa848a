// npm run bench -- operators [--rows N] [--reuse] [PATTERN]: every operator beside native PyTorch, both on one thread.
import { mkdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import * as torch from "torch-wasm";
import { runOracle } from "../../scripts/oracle.ts";
import { operatorNamed } from "../support/replay.js";
import { decode } from "../support/values.js";
import { geometricMean, median, printTable, ratioText } from "./statistics.js";

const FOLDER = "build/operator-timings";
const { values, positionals } = parseArgs({
  options: { rows: { type: "string", default: "40" }, reuse: { type: "boolean" } },
  allowPositionals: true,
});
mkdirSync(FOLDER, { recursive: true });
if (!values.reuse) runOracle("operator_timings", [FOLDER]);
await torch.init({ threads: 1 });

/** Enlarges the tensors as tests/oracle/operator_timings.py has. */
function grow(value, recipes) {
  if (Array.isArray(value)) return value.map((item) => grow(item, recipes));
  if (!(value instanceof torch.Tensor)) return value;
  const recipe = recipes.shift();
  if (typeof recipe === "number") return torch.kron(torch.eye(recipe, { dtype: value.dtype }), value);
  return recipe?.length > 0 ? value.repeat(recipe) : value;
}

/** The best of a few rounds, as on PyTorch's side, after the engine has had time to optimize. */
function milliseconds(op, { inputs, recipes = [] }) {
  return torch.scope(() => {
    const args = grow(decode(inputs), [...recipes]);
    let best = Infinity;
    for (let round = 0, calls = 1; round < (best > 20 ? 2 : 6) || round < 2; round++) {
      const start = performance.now();
      for (let i = 0; i < calls; i++) torch.scope(() => void op(...args));
      best = Math.min(best, (performance.now() - start) / calls);
      calls = Math.max(1, Math.min(200, Math.round(1 / best)));
    }
    return best;
  });
}

function timeAll(timings) {
  return timings.flatMap(({ op, small, large }) => {
    try {
      const sizes = [small, large].map(
        (size) => size && { ours: milliseconds(operatorNamed(op), size), native: size.time },
      );
      return { op, sizes, worst: Math.max(...sizes.map((size) => (size ? size.ours / size.native : 0))) };
    } catch (error) {
      if (!(error instanceof torch.NotSupportedError)) console.error(`${op}: ${error.message}`);
      return [];
    }
  });
}

const timings = JSON.parse(readFileSync(`${FOLDER}/timings.json`, "utf8")).filter(({ op }) =>
  op.match(positionals[0] ?? ""),
);
const results = timeAll(timings).sort((a, b) => b.worst - a.worst);
const cells = (size) =>
  size
    ? [
        ...[size.ours, size.native].map((time) => Number((1000 * time).toPrecision(3))),
        ratioText(size.ours / size.native),
      ]
    : ["", "", ""];
console.log(`Node ${process.versions.node}. Microseconds, and our time as a multiple of PyTorch's, worst first.\n`);
printTable(
  ["Operator", "Small", "PyTorch", "Ratio", "Large", "PyTorch", "Ratio"],
  results.slice(0, Number(values.rows)).map(({ op, sizes }) => [op, ...sizes.flatMap(cells)]),
);
["Small", "Large"].forEach((name, position) => {
  const ratios = results.flatMap(({ sizes }) => (sizes[position] ? sizes[position].ours / sizes[position].native : []));
  console.log(
    `\n${name}: ${ratios.length} operators, median ${ratioText(median(ratios))}, geometric mean ${ratioText(geometricMean(ratios))}.`,
  );
});
