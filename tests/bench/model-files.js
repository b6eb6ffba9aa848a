import { oracleCases } from "../../scripts/oracle.ts";
import { startHost } from "./hosts.js";

export const SETS = {
  main: ["resnet18", "resnet50", "mobilenet_v2", "efficientnet_b0", "vit_tiny", "minilm", "distilgpt2"],
  others: ["inception_v3", "mnasnet", "efficientnet_v2_s", "dinov2_small", "distilbert"],
  variants: [
    "resnet18_batch8",
    "mobilenet_v2_batch8",
    "minilm_batch8",
    "resnet18_173x211",
    "mobilenet_v2_173x211",
    "minilm_37",
  ],
};

/** Exports each model in each of its formats, unless the cache has it, and starts a host that serves them. */
export async function hostModels(hostName, names, formatsOf) {
  const folderOf = (name, format) =>
    oracleCases(SETS.others.includes(name) ? "other_peer_formats" : "peer_formats", {
      args: [name, format],
      environmentName: format === "tflite" ? "litert" : "oracle",
    });
  const folders = names.flatMap((name) =>
    formatsOf(name).map((format) => [`${name}-${format}`, folderOf(name, format)]),
  );
  const host = await startHost(hostName, Object.fromEntries(folders));
  const urlsOf = (name) => ({
    json: `${host.origin}/${name}-pt2/model.json`,
    ...Object.fromEntries(
      formatsOf(name).map((format) => [format, `${host.origin}/${name}-${format}/model.${format}`]),
    ),
  });
  return { ...host, urlsOf };
}

/** Fails the benchmark if a result is further from PyTorch's than 1e-4 of the largest value. */
export function checkError(what, error) {
  if (error <= 1e-4) return;
  console.error(`${what} does not match PyTorch: the error is ${error} of the largest value.`);
  process.exitCode = 1;
}
