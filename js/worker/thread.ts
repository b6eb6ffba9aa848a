// The script of the package's own worker, which holds one program.
import { Dtype } from "../dtype.ts";
import * as torch from "../index.ts";
import { type BinaryLocations, relocateBinaries } from "../runtime/binaries.ts";
import { type CallContext, expose } from "./expose.ts";
import { isTensorRecord, mapObjects, type TensorRecord } from "./values.ts";

interface Opening {
  readonly source: string | Blob | ArrayBuffer | ArrayBufferView;
  readonly options: Omit<torch.export.ExportLoadOptions, "onProgress" | "signal">;
}

const dtypes = new Map(Object.values(torch).flatMap((value) => (value instanceof Dtype ? [[value.name, value]] : [])));
let program: torch.Program<unknown>;

function toTensor({ data, shape, dtype: name }: TensorRecord): torch.Tensor {
  const dtype = name === undefined ? undefined : dtypes.get(name);
  if (name !== undefined && !dtype) throw new TypeError(`expected a dtype's name such as "float32", but got '${name}'`);
  if (!dtype?.isComplex) return torch.tensor(data, { shape, dtype });
  const parts = torch.tensor(data, { shape: [...shape, 2], dtype: torch.float64 });
  return torch.viewAsComplex(parts).to(dtype);
}

function withTensors(value: unknown): unknown {
  return mapObjects(value, (each) => (isTensorRecord(each) ? toTensor(each) : undefined));
}

/** Disposes the tensors in `value`, and gives it with their records. */
function handOver(value: unknown, { transfer }: CallContext): unknown {
  try {
    return mapObjects(value, (each) => {
      if (each instanceof Dtype) return each.name;
      if (!(each instanceof torch.Tensor)) return undefined;
      const data = each.isMeta ? new Uint8Array() : each.toTypedArray();
      transfer(data.buffer as ArrayBuffer);
      return { data, shape: each.shape, dtype: each.dtype.name } satisfies TensorRecord;
    });
  } finally {
    torch.dispose(value);
  }
}

const loading = ({ options }: Opening, { onProgress, signal }: CallContext) => ({ ...options, onProgress, signal });

function scriptModule(): torch.jit.ScriptModule<unknown> {
  if (program instanceof torch.jit.ScriptModule) return program;
  throw new TypeError("only a TorchScript module has modes, and methods besides forward");
}

export const methods = expose({
  async start({ binaries, options }: { binaries: BinaryLocations; options: torch.InitOptions }) {
    relocateBinaries(binaries);
    await torch.init(options);
    return torch.runtime();
  },
  async load(file: Opening, context) {
    program = await torch.loadProgram(file.source, loading(file, context));
  },
  loadCheckpoint: async (file: Opening, context) =>
    handOver(await torch.load(file.source, loading(file, context)), context),
  inspect: async (file: Opening, context) =>
    handOver(await torch.inspect(file.source, loading(file, context)), context),
  run: (inputs: readonly unknown[], context) =>
    torch.scope(() => handOver(program.forward(...(withTensors(inputs) as unknown[])), context)),
  async *generate(
    { prompt, options }: { prompt: ArrayLike<number | bigint>; options: torch.GenerateOptions },
    { signal },
  ) {
    const inputs = torch.scope(() => withTensors(options.inputs)) as torch.GenerateOptions["inputs"];
    try {
      yield* program.generate(prompt, { ...options, inputs, signal });
    } finally {
      torch.dispose(inputs);
    }
  },
  reset() {
    program.reset();
  },
  runMethod: ({ name, inputs }: { name: string; inputs: readonly unknown[] }, context) =>
    torch.scope(() => handOver(scriptModule().runMethod(name, ...(withTensors(inputs) as unknown[])), context)),
  train: (mode: boolean) => void scriptModule().train(mode),
  stateDict: (_: undefined, context) => handOver(program.stateDict(), context),
});
