// npm run bench -- checkpoints: the time and memory of torch.load in Node, beside Python's. It needs 6 GB of disk.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as torch from "torch-wasm";
import { environment } from "../../scripts/environments.ts";
import { printTable, quantile, summarize } from "./statistics.js";

/** File, count of tensors, turns, and whether Python is timed too. */
const CASES = [
  ["1gb.pt", 250, 5, true],
  ["1gb.safetensors", 250, 3, false],
  ["10000.pt", 10_000, 3, false],
  ["100000.pt", 100_000, 3, false],
  ["3gb.pt", 750, 1, false],
];

/** Tensor i of each file is the first plus i. */
async function measureOneLoad(path, count) {
  await torch.init();
  const start = performance.now();
  const tensors = await torch.load(path);
  const seconds = (performance.now() - start) / 1000;
  const peakBytes = process.resourceUsage().maxRSS * 1024;
  const [first, last] = [0, count - 1].map((i) => tensors[`layers.${i}.weight`]);
  const error = last
    .sub(first)
    .sub(count - 1)
    .abs()
    .max()
    .item();
  if (Object.keys(tensors).length !== count || !(error < 0.01)) throw new Error(`${path} was read wrongly.`);
  console.log(JSON.stringify({ seconds, peakBytes }));
}

function compare(folder) {
  const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8" });
  const python = (...args) =>
    output(join(environment("oracle"), "bin/python"), "-B", "tests/oracle/checkpoint_bench.py", folder, ...args);
  python();
  output("sync");
  const medians = {};
  const rows = CASES.map(([file, count, turnCount, timesPython]) => {
    const path = join(folder, file);
    const turns = Array.from({ length: turnCount }, () => ({
      ...JSON.parse(output(process.execPath, fileURLToPath(import.meta.url), path, count)),
      theirs: timesPython ? Number(python(file)) : NaN,
    }));
    const [ours, peaks, theirs] = ["seconds", "peakBytes", "theirs"].map((key) => turns.map((turn) => turn[key]));
    const [size, peak] = [statSync(path).size, Math.max(...peaks)];
    medians[file] = quantile(ours, 0.5);
    const versus = timesPython
      ? [summarize(theirs), `${(medians[file] / quantile(theirs, 0.5)).toFixed(2)}x`]
      : ["", ""];
    return [
      file,
      (size / 1e6).toFixed(0),
      summarize(ours),
      ...versus,
      (peak / 1e6).toFixed(0),
      `${(peak / size).toFixed(2)}x`,
    ];
  });
  console.log(`Node ${process.versions.node}, a new process for each load. Seconds: median (quartiles).\n`);
  printTable(["File", "MB", "torch-wasm", "Python", "Time ratio", "Peak resident MB", "Over the file"], rows);
  console.log(
    `\n100,000 tensors take ${(medians["100000.pt"] / medians["10000.pt"]).toFixed(1)} times as long as 10,000.`,
  );
}

const [path, count] = process.argv.slice(2);
if (path) {
  await measureOneLoad(path, Number(count));
} else {
  const folder = mkdtempSync(join(tmpdir(), "torch-wasm-"));
  try {
    compare(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
