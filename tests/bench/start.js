// npm run bench -- start [--threads N] [SET-OR-MODEL...]: from the import to the first result in a fresh page, and memory.
import { parseArgs } from "node:util";
import { checkError, hostModels, SETS } from "./model-files.js";
import { median, printTable, ratioText, summarize } from "./statistics.js";

const PAGE = "/tests/bench/models-page.js";
const FORMATS = ["pt2", "onnx"];
const { values, positionals } = parseArgs({
  options: { threads: { type: "string", default: "2" }, turns: { type: "string", default: "5" } },
  allowPositionals: true,
});
const options = { threads: Number(values.threads) };
const names = (positionals.length > 0 ? positionals : ["main"]).flatMap((name) => SETS[name] ?? name);
const host = await hostModels("chromium", names, () => FORMATS);

const times = [];
const memory = [];
for (const name of names) {
  const starts = FORMATS.map(() => []);
  for (let turn = 0; turn < Number(values.turns); turn++) {
    for (const [side, format] of FORMATS.entries()) {
      starts[side].push(await host.call(PAGE, "start", host.urlsOf(name), format, options));
      checkError(`${name}.${format}`, starts[side].at(-1).error);
    }
  }
  const [loads, totals] = ["load", "total"].map((key) => starts.map((list) => list.map((start) => start[key])));
  times.push([
    name,
    ...loads.map(summarize),
    ...totals.map(summarize),
    ratioText(median(totals[1]) / median(totals[0])),
  ]);

  const { weightBytes, activationBytes, heapBytes } = await host.call(
    PAGE,
    "measureMemory",
    host.urlsOf(name),
    options,
  );
  const megabytes = [weightBytes, activationBytes, heapBytes].map((bytes) => (bytes / 1e6).toFixed(1));
  memory.push([name, ...megabytes, ratioText(heapBytes / (weightBytes + activationBytes))]);
}
console.log(`${host.description}, threads: ${options.threads}. Milliseconds: median (quartiles).\n`);
printTable(["Model", "Loaded", "onnxruntime-web", "First result", "onnxruntime-web", "Ratio"], times);
console.log("\nMegabytes.\n");
printTable(["Model", "Weights", "Activations", "Heap", "Ratio"], memory);
await host.close();
