// npm run bench -- models [OPTIONS] [SET-OR-MODEL...]: whole models beside the peers. See docs/performance.md.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { ratioChart } from "./chart.js";
import { checkError, hostModels, SETS } from "./model-files.js";
import { RUNTIMES } from "./runtimes.js";
import { geometricMean, median, printTable, ratioText, summarize } from "./statistics.js";

const { values, positionals } = parseArgs({
  options: {
    threads: { type: "string", default: "1,2" },
    simd: { type: "string" },
    host: { type: "string", default: "chromium" },
    litert: { type: "boolean", default: true },
    chart: { type: "string" },
    turns: { type: "string", default: "6" },
  },
  allowPositionals: true,
  allowNegative: true,
});
const names = (positionals.length > 0 ? positionals : ["main"]).flatMap((name) => SETS[name] ?? name);
const withLiteRt = values.litert && values.host !== "node" ? ["resnet50", "mobilenet_v2", "minilm"] : [];
const formatsOf = (name) => ["pt2", "onnx", ...(withLiteRt.includes(name) ? ["tflite"] : [])];
const peers = [...new Set(names.flatMap(formatsOf))].slice(1);
const host = await hostModels(values.host, names, formatsOf);

const series = [];
for (const threads of values.threads.split(",").map(Number)) {
  const rows = [];
  const ratios = peers.map(() => []);
  let simd;
  for (const name of names) {
    const formats = formatsOf(name);
    const options = { threads, simd: values.simd, turns: Number(values.turns) };
    const { samples, errors, runtime } = await host.call(
      "/tests/bench/models-page.js",
      "compare",
      host.urlsOf(name),
      formats,
      options,
    );
    if (runtime.threads !== threads) throw new Error(`${threads} threads cannot be had: ${runtime.reasons}`);
    simd = runtime.simd;
    errors.forEach((error, side) => checkError(`${name} on ${RUNTIMES[formats[side]].name}`, error));
    const [ours, ...theirs] = samples;
    theirs.forEach((times, peer) => ratios[peer].push(median(times) / median(ours)));
    const cells = peers.flatMap((_, peer) =>
      theirs[peer] ? [summarize(theirs[peer]), ratioText(ratios[peer].at(-1))] : ["", ""],
    );
    rows.push([name, summarize(ours), ...cells]);
  }
  series.push({ name: threads === 1 ? "1 thread" : `${threads} threads`, ratios: ratios[0] });
  rows.push(["Geometric mean", "", ...ratios.flatMap((list) => ["", ratioText(geometricMean(list))])]);
  console.log(`\n${host.description}, ${simd} SIMD, threads: ${threads}. Milliseconds: median (quartiles).\n`);
  printTable(["Model", "torch-wasm", ...peers.flatMap((format) => [RUNTIMES[format].name, "Ratio"])], rows);
}
await host.close();
if (values.chart) writeFileSync(values.chart, ratioChart("Speed as a multiple of onnxruntime-web's", names, series));
