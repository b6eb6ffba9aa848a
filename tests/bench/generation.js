// npm run bench -- generation [--threads 1,2 --weights int8,int4 --host node MODEL...]: decoding beside onnxruntime-web.
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { oracleCases } from "../../scripts/oracle.ts";
import { startHost } from "./hosts.js";
import { median, printTable, ratioText, summarize } from "./statistics.js";

const PAGE = "/tests/bench/generation-page.js";
const MODELS = { distilgpt2: "distilbert/distilgpt2", smollm2: "HuggingFaceTB/SmolLM2-135M-Instruct" };

const { values, positionals } = parseArgs({
  options: {
    threads: { type: "string", default: "1,2" },
    weights: { type: "string", default: "float32,int8,int8-dynamic,int4" },
    host: { type: "string", default: "chromium" },
    turns: { type: "string", default: "5" },
  },
  allowPositionals: true,
});
const names = positionals.length > 0 ? positionals : Object.keys(MODELS);

const folders = {};
for (const name of names) {
  folders[name] = oracleCases("decoders", { args: [MODELS[name], "float32"] });
  folders[`${name}-onnx`] = oracleCases("peer_decoders", { args: [MODELS[name]] });
  folders[`${name}-quantized`] = oracleCases("peer_quantization", {
    args: [`${folders[`${name}-onnx`]}/decoder.onnx`],
    environmentName: "onnxruntime",
  });
}
const host = await startHost(values.host, folders);

const urlsOf = (name) => ({
  pt2: `${host.origin}/${name}/decoder.pt2`,
  json: `${host.origin}/${name}/decoder.json`,
  peerJson: `${host.origin}/${name}-onnx/decoder.json`,
  float32: `${host.origin}/${name}-onnx/decoder.onnx`,
  int8: `${host.origin}/${name}-quantized/int8.onnx`,
  "int8-dynamic": `${host.origin}/${name}-quantized/int8.onnx`,
  int4: `${host.origin}/${name}-quantized/int4.onnx`,
});
const gigabytes = (bytes) => (bytes / 1e9).toFixed(1);

for (const threads of values.threads.split(",").map(Number)) {
  const options = { threads, turns: Number(values.turns) };
  const rows = [];
  for (const name of names) {
    const { cacheBytes } = JSON.parse(readFileSync(`${folders[name]}/decoder.json`, "utf8"));
    for (const weights of values.weights.split(",")) {
      const { runs, bytes, runtime } = await host.call(PAGE, "compare", urlsOf(name), weights, options);
      if (runtime.threads !== threads) throw new Error(`${threads} threads cannot be had: ${runtime.reasons}`);
      if (weights === "float32" && String(runs[0][0].tokens) !== String(runs[1][0].tokens))
        throw new Error(`the two sides give different tokens for ${name}`);
      const [steps, prompts] = ["step", "prompt"].map((part) => runs.map((side) => side.map((run) => run[part])));
      const cells = ([ours, theirs]) => [summarize(ours), summarize(theirs), ratioText(median(theirs) / median(ours))];
      const speed = (1000 * (bytes - cacheBytes)) / median(steps[0]);
      rows.push([name, weights, ...cells(steps), gigabytes(speed), ...cells(prompts)]);
    }
  }
  const limit = gigabytes(await host.call(PAGE, "readSpeed", options));
  console.log(
    `\n${host.description}, threads: ${threads}. Milliseconds: median (quartiles). Plain reading: ${limit} GB/s.\n`,
  );
  printTable(["Model", "Weights", "A token", "Peer", "Ratio", "GB/s", "The prompt", "Peer", "Ratio"], rows);
}
await host.close();
