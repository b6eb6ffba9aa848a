// `torch-wasm/worker`: work off the main thread. This script is small, and holds no runtime of its own.
export type { Progress, Source } from "../io/source.ts";
export { DisposedError, FormatError, NotSupportedError, OutOfMemoryError, TorchError } from "../runtime/errors.ts";
export { type CallOptions, connect, type Connection, type WorkerLike } from "./connection.ts";
export { type CallContext, expose, type Methods } from "./expose.ts";
export {
  inspect,
  load,
  loadCheckpoint,
  type RunOptions,
  type WorkerLoadOptions,
  type WorkerProgram,
} from "./program.ts";
export type { TensorRecord } from "./values.ts";
