// npm run bench -- torchscript [MODEL...]: each model's TorchScript archives beside its .pt2 file, in Node on one thread.
import { existsSync } from "node:fs";
import { join } from "node:path";
import * as torch from "torch-wasm";
import { oracleCases } from "../../scripts/oracle.ts";
import { median, printTable, summarize } from "./statistics.js";
import { takeTurns } from "./timing.js";

const names = process.argv.length > 2 ? process.argv.slice(2) : ["resnet18", "mobilenet_v2", "minilm"];
await torch.init({ threads: 1 });

const rows = [];
for (const name of names) {
  const folder = oracleCases("script_bench", { args: [name] });
  const files = ["model.pt2", "traced.pt", "scripted.pt"].filter((file) => existsSync(join(folder, file)));
  const inputs = await torch.export.exampleInputs(join(folder, files[0]));
  const sides = [];
  for (const file of files) {
    const [start, before] = [performance.now(), torch.memory.stats().tensorBytes];
    const model = await torch.loadProgram(join(folder, file));
    const run = () => torch.scope(() => void model.forward(...inputs));
    run();
    sides.push({
      file,
      model,
      run,
      first: performance.now() - start,
      bytes: torch.memory.stats().tensorBytes - before,
    });
  }
  const samples = await takeTurns(sides.map(({ run }) => run));
  for (const [side, { file, model, first, bytes }] of sides.entries()) {
    const ratio = (median(samples[side]) / median(samples[0])).toFixed(2);
    rows.push([name, file, summarize(samples[side]), ratio, first.toFixed(0), torch.memory.formatBytes(bytes)]);
    model.dispose();
  }
}
console.log(`\nNode ${process.version}, ${torch.runtime().simd} SIMD, one thread. Milliseconds: median (quartiles).\n`);
printTable(["Model", "File", "One run", "Against .pt2", "Load and first run", "Held"], rows);
