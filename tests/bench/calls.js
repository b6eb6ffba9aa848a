// npm run bench -- calls: the cost of one small operator with its disposal, beside TF.js's wasm back end, in Node.
import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import * as torch from "torch-wasm";
import { printTable, quantile, summarize } from "./statistics.js";

const CALLS = 100_000;
const TURNS = 15;

await tf.setBackend("wasm");
tf.enableProdMode();
await torch.init();
const values = new Float32Array([1, 2, 3, 4]);
const [a, b] = [torch.tensor(values), torch.tensor(values)];
const [c, d] = [tf.tensor(values), tf.tensor(values)];
if (torch.scope(() => a.add(b).toTypedArray().join()) !== tf.add(c, d).dataSync().join())
  throw new Error("The sums differ.");

const CASES = [
  ["add, then dispose", () => a.add(b).dispose(), () => tf.add(c, d).dispose()],
  ["add in a scope", () => torch.scope(() => void a.add(b)), () => tf.tidy(() => void tf.add(c, d))],
];

function microsecondsPerCall(call) {
  const start = performance.now();
  for (let i = 0; i < CALLS; i++) call();
  return ((performance.now() - start) * 1000) / CALLS;
}

const rows = CASES.map(([name, ...sides]) => {
  const turns = Array.from({ length: TURNS }, () => sides.map(microsecondsPerCall));
  const [ours, theirs] = sides.map((_, side) => turns.map((turn) => turn[side]));
  return [name, summarize(ours), summarize(theirs), `${(quantile(theirs, 0.5) / quantile(ours, 0.5)).toFixed(2)}x`];
});
console.log(`Node ${process.versions.node}, tensors of 4 elements. Microseconds: median (quartiles).\n`);
printTable(["Work", "torch-wasm", "TF.js wasm", "Speed-up"], rows);
