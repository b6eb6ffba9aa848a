// Files that are opened, and programs that are run, in the package's own worker.
import type { Dtype } from "../dtype.ts";
import type { ExportLoadOptions } from "../export.ts";
import type { GenerateOptions } from "../generate.ts";
import type { FileSummary } from "../inspect.ts";
import type { Source } from "../io/source.ts";
import { binaryLocations } from "../runtime/binaries.ts";
import { describeValue, TorchError } from "../runtime/errors.ts";
import type { InitOptions, Runtime } from "../runtime/init.ts";
import { isNode } from "../runtime/node.ts";
import { connect, type Connection } from "./connection.ts";
import { spawn } from "./spawn.ts";
import type { methods } from "./thread.ts";
import { isTensorRecord, mapObjects, type TensorRecord } from "./values.ts";

export interface WorkerLoadOptions extends Omit<ExportLoadOptions, "trainable">, InitOptions {}

export interface RunOptions {
  signal?: AbortSignal | undefined;
  /** Moves the inputs' buffers to the worker, in place of copying them. They are empty here afterwards. */
  transfer?: boolean | undefined;
}

/** A type with each dtype in it as its name. */
type Named<T> = T extends Dtype ? string : T extends object ? { [Key in keyof T]: Named<T[Key]> } : T;

type Thread = Connection<typeof methods>;

function buffersIn(value: unknown): ArrayBuffer[] {
  const buffers: ArrayBufferLike[] = [];
  mapObjects(value, (each) => (isTensorRecord(each) ? buffers.push(each.data.buffer) : undefined));
  return buffers.filter((buffer): buffer is ArrayBuffer => !("grow" in buffer)); // Shared ones need no moving.
}

/** Inputs would be cloned into empty objects, which would give a puzzling error. */
function refuseHandles(inputs: unknown): void {
  mapObjects(inputs, (each) => {
    if ("toTypedArray" in each)
      throw new TypeError("a tensor cannot go to a worker: give { data: x.toTypedArray(), shape: x.shape }");
    return undefined;
  });
}

/** A program in a worker of its own. `Output` says what you expect it to return, and is not checked. */
export class WorkerProgram<Output = TensorRecord<Float32Array>> implements Disposable {
  /** Which build the worker runs. */
  readonly runtime: Runtime;
  readonly #thread: Thread;

  /** @internal */
  constructor(thread: Thread, runtime: Runtime) {
    this.#thread = thread;
    this.runtime = runtime;
  }

  /** As `Program.forward`, with a `{ data, shape, dtype }` for each tensor. Calls run in order. */
  forward(...inputs: unknown[]): Promise<Output> {
    return this.run(inputs);
  }

  /** `forward` with options. An abort rejects at once, but only `dispose` stops a run that has begun. */
  async run(inputs: readonly unknown[], { signal, transfer }: RunOptions = {}): Promise<Output> {
    refuseHandles(inputs);
    return (await this.#thread.call("run", inputs, { signal, transfer: transfer ? buffersIn(inputs) : [] })) as Output;
  }

  /** As `Program.generate`, with a `{ data, shape, dtype }` for each tensor in `inputs`. */
  async *generate(
    prompt: ArrayLike<number | bigint>,
    { signal, stopTokens = [], ...others }: GenerateOptions = {},
  ): AsyncGenerator<number, void, undefined> {
    refuseHandles(others.inputs);
    const options = { ...others, stopTokens: [...stopTokens] };
    yield* this.#thread.stream("generate", { prompt, options }, { signal });
  }

  async reset(): Promise<void> {
    await this.#thread.call("reset", undefined);
  }

  /** Calls a method of a TorchScript module. */
  async runMethod(name: string, ...inputs: unknown[]): Promise<unknown> {
    refuseHandles(inputs);
    return this.#thread.call("runMethod", { name, inputs });
  }

  /** Sets the mode of a TorchScript module. */
  async train(mode = true): Promise<void> {
    await this.#thread.call("train", mode);
  }

  eval(): Promise<void> {
    return this.train(false);
  }

  async stateDict(): Promise<Record<string, TensorRecord>> {
    return (await this.#thread.call("stateDict", undefined)) as Record<string, TensorRecord>;
  }

  /** Ends the worker, which frees all its memory, and rejects what is pending. */
  dispose(): void {
    this.#thread.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

/** A relative URL would otherwise be taken from the worker's script. */
function absolute(url: string | URL): string {
  if (isNode) return String(url);
  return new URL(url, "document" in globalThis ? document.baseURI : location.href).href;
}

async function sendable(source: Source): Promise<string | Blob | ArrayBuffer | ArrayBufferView> {
  if (typeof source === "string" || "href" in (Object(source) as object)) return absolute(source as string | URL);
  if (!("ok" in (Object(source) as object))) return source as Blob;
  const response = source as Response;
  if (response.ok) return response.blob();
  throw new TorchError(`cannot load ${describeValue(response.url)}: HTTP status ${String(response.status)}`);
}

/** Starts a worker, and has it open a file. The worker is ended if that fails. */
async function open(
  method: "load" | "loadCheckpoint" | "inspect",
  source: Source,
  all: WorkerLoadOptions,
): Promise<{ thread: Thread; runtime: Runtime; result: unknown }> {
  const { onProgress, signal, threads, simd, wasmUrl, ...options } = all;
  const thread = connect<typeof methods>(spawn());
  try {
    const settings = { threads, simd, wasmUrl: wasmUrl === undefined ? undefined : absolute(wasmUrl) };
    const [runtime, result] = await Promise.all([
      thread.call("start", { binaries: binaryLocations(), options: settings }, { signal }),
      sendable(source).then((sent) => thread.call(method, { source: sent, options }, { onProgress, signal })),
    ]);
    return { thread, runtime, result };
  } catch (error) {
    thread.dispose();
    throw error;
  }
}

async function read(
  method: "loadCheckpoint" | "inspect",
  source: Source,
  options: WorkerLoadOptions,
): Promise<unknown> {
  const { thread, result } = await open(method, source, { threads: 1, ...options });
  thread.dispose();
  return result;
}

/** Loads a program in a new worker. */
export async function load<Output = TensorRecord<Float32Array>>(
  source: Source,
  options: WorkerLoadOptions = {},
): Promise<WorkerProgram<Output>> {
  const { thread, runtime } = await open("load", source, options);
  return new WorkerProgram(thread, runtime);
}

/** `torch.load` in a worker, with a `{ data, shape, dtype }` for each tensor. */
export function loadCheckpoint(source: Source, options: WorkerLoadOptions = {}): Promise<unknown> {
  return read("loadCheckpoint", source, options);
}

/** `torch.inspect` in a worker. */
export async function inspect(source: Source, options: WorkerLoadOptions = {}): Promise<Named<FileSummary>> {
  return (await read("inspect", source, options)) as Named<FileSummary>;
}
