// npm run bench -- training [--threads N] [MODEL...]: a training step beside TF.js and jax-js, in Chromium.
import { mkdirSync, readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { runOracle } from "../../scripts/oracle.ts";
import { startHost } from "./hosts.js";
import { median, printTable, ratioText, summarize } from "./statistics.js";

const FOLDER = "build/training";
const { values, positionals } = parseArgs({
  options: { threads: { type: "string", default: "2" } },
  allowPositionals: true,
});
mkdirSync(FOLDER, { recursive: true });
// TF.js's core has its gradients only as modules for a bundler.
await build({
  entryPoints: ["node_modules/@tensorflow/tfjs-core/dist/register_all_gradients.js"],
  outfile: `${FOLDER}/tf-gradients.js`,
  bundle: true,
  format: "esm",
});
runOracle("training_timings", [FOLDER, values.threads]);
const native = JSON.parse(readFileSync(`${FOLDER}/timings.json`, "utf8"));

const host = await startHost("chromium");
const rows = [];
for (const name of positionals.length > 0 ? positionals : Object.keys(native)) {
  const samples = await host.call("/tests/bench/training-page.js", "compare", name, Number(values.threads));
  const [ours, ...theirs] = samples.map((times) => (times ? median(times) : Infinity));
  const times = samples.map((times) => (times ? summarize(times) : "cannot"));
  rows.push([name, ...times, ratioText(Math.min(...theirs) / ours), summarize(native[name])]);
}
await host.close();
console.log(`${host.description}, threads: ${values.threads}. Milliseconds: median (quartiles).\n`);
printTable(["Model", "torch-wasm", "TF.js", "jax-js", "Ratio to the faster", "Native PyTorch"], rows);
