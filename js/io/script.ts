// The module in a file of `torch.jit.save`.
import { callNative, holdNative } from "../runtime/calls.ts";
import { NotSupportedError } from "../runtime/errors.ts";
import { ADOPT } from "../runtime/handle.ts";
import { ScriptModule } from "../script-module.ts";
import type { Archive } from "./archive.ts";
import { addressOf, viewBytes } from "./heap-bytes.ts";
import { wrongLoader } from "./identify.ts";

const EXTRA = "extra/";

const isStorage = (path: string): boolean => /^(data|constants)\//.test(path);
const isDescription = (path: string): boolean =>
  /^(code\/.*\.py|(data|constants|traced_inputs)\.pkl|(\.data\/)?version|byteorder)$/s.test(path);

/** With `isMeta`, its weights and extra files are not read. */
async function readScript<Output>(archive: Archive, isMeta: boolean): Promise<ScriptModule<Output>> {
  if (archive.format !== "torchscript") throw wrongLoader(archive.format);
  return archive.withEntries(
    archive.paths((path) => isStorage(path) || isDescription(path) || (!isMeta && path.startsWith(EXTRA))),
    (entries) => {
      const extraFiles = [...entries]
        .filter(([path]) => path.startsWith(EXTRA))
        .map(
          ([path, bytes]) => [path.slice(EXTRA.length), viewBytes(addressOf(bytes), bytes.numel()).slice()] as const,
        );
      return new ScriptModule<Output>(ADOPT, holdNative("Script.read", entries), Object.fromEntries(extraFiles));
    },
    { isMeasured: (path) => isMeta && isStorage(path) },
  );
}

export async function loadScript<Output>(
  archive: Archive,
  options: { optimize?: boolean | undefined; trainable?: unknown; quantize?: unknown },
): Promise<ScriptModule<Output>> {
  if (options.trainable || options.quantize !== undefined)
    throw new NotSupportedError(
      "a TorchScript module cannot be trained or quantized: export the model with torch.export",
    );
  const module = await readScript<Output>(archive, false);
  try {
    callNative("Script.prepare", module, options.optimize ?? true);
    return module;
  } catch (error) {
    module.dispose();
    throw error;
  }
}

export async function summarizeScript(archive: Archive): Promise<unknown> {
  const module = await readScript(archive, true);
  try {
    const extraFiles = archive.paths((path) => path.startsWith(EXTRA)).map((path) => path.slice(EXTRA.length));
    const summary = callNative("Script.summary", module) as { methods: { name: string; inputs: unknown[] }[] };
    const inputs = summary.methods.find(({ name }) => name === "forward")?.inputs ?? [];
    return { ...summary, inputs, extraFiles };
  } finally {
    module.dispose();
  }
}
