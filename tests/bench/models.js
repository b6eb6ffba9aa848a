// npm run bench [-- models --threads N --simd plain NAME...]: whole models beside onnxruntime-web, in one Chromium.
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { MODELS } from "../models/models.js";
import { launchBrowser } from "../support/browser.js";
import { casesOf } from "../support/cases.js";
import { PROGRAM_TOLERANCE } from "../support/programs.js";
import { printTable, quantile, summarize } from "./statistics.js";

const { values, positionals } = parseArgs({
  options: { threads: { type: "string", default: "1" }, simd: { type: "string" } },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : MODELS;
const browser = await launchBrowser(
  Object.fromEntries(names.map((name) => [name, casesOf("pretrained", { args: [name, "onnx"] }).folder])),
);

const rows = [];
for (const name of names) {
  const page = await browser.open("/isolated");
  const options = { threads: Number(values.threads), simd: values.simd, turns: 8 };
  const { runtime, ours, onnx } = await page.call("/tests/bench/models-page.js", "compare", `/${name}/model`, options);
  await page.close();
  const ratio = quantile(onnx.times, 0.5) / quantile(ours.times, 0.5);
  const errors = [ours.error, onnx.error];
  rows.push([
    name,
    `${runtime.simd}, ${runtime.threads}`,
    summarize(ours.times),
    summarize(onnx.times),
    `${ratio.toFixed(2)}x`,
    ...errors.map((error) => error.toExponential(1)),
  ]);
  if (!errors.every((error) => error <= PROGRAM_TOLERANCE.shareOfLargest)) {
    console.error(`${name} does not match PyTorch.`);
    process.exitCode = 1;
  }
}
console.log(`Chromium ${browser.version} on ${cpus()[0].model}. Milliseconds: median (quartiles).\n`);
printTable(["Model", "SIMD, threads", "torch-wasm", "onnxruntime-web", "Speed-up", "Our error", "Its error"], rows);
await browser.close();
