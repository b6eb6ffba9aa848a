// npm run bench -- calls: the cost of one small operator with its disposal, beside TF.js's wasm back end, in Node.
import "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import * as torch from "torch-wasm";
import { median, printTable, ratioText, summarize } from "./statistics.js";
import { takeTurns } from "./timing.js";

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

const rows = [];
for (const [name, ...sides] of CASES) {
  const [ours, theirs] = (await takeTurns(sides, { sampleTime: 50 })).map((times) => times.map((time) => 1000 * time));
  rows.push([name, summarize(ours), summarize(theirs), ratioText(median(theirs) / median(ours))]);
}
console.log(`Node ${process.versions.node}, tensors of 4 elements. Microseconds: median (quartiles).\n`);
printTable(["Work", "torch-wasm", "TF.js wasm", "Speed-up"], rows);
