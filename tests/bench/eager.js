// npm run bench -- eager [--threads N] [PATTERN]: twenty operators beside TF.js's wasm back end and jax-js, in Chromium.
import { parseArgs } from "node:util";
import { startHost } from "./hosts.js";
import { geometricMean, median, printTable, ratioText } from "./statistics.js";

const SIZES = [16, 1000];
const { values, positionals } = parseArgs({
  options: { threads: { type: "string", default: "2" } },
  allowPositionals: true,
});
const host = await startHost("chromium");
const bySize = [];
for (const size of SIZES)
  bySize.push(
    await host.call("/tests/bench/eager-page.js", "compare", size, Number(values.threads), positionals[0] ?? ""),
  );
await host.close();

const ratios = SIZES.map(() => []);
const rows = bySize[0].map(({ name }, position) => [
  name,
  ...bySize.flatMap((results, size) => {
    const [ours, ...theirs] = results[position].samples.map((times) => 1000 * median(times));
    ratios[size].push(Math.min(...theirs) / ours);
    return [...[ours, ...theirs].map((time) => Number(time.toPrecision(3))), ratioText(ratios[size].at(-1))];
  }),
]);
rows.push(["Geometric mean", ...ratios.flatMap((list) => ["", "", "", ratioText(geometricMean(list))])]);
console.log(
  `${host.description}, threads: ${values.threads}. Median microseconds, and the ratio to the faster peer.\n`,
);
printTable(["Operator", ...SIZES.flatMap((size) => [`${size}x${size}`, "TF.js", "jax-js", "Ratio"])], rows);
