// The public API: `import * as torch from "torch-wasm"`.
export * as autograd from "./autograd/index.ts";
export { enableGrad, isGradEnabled, noGrad } from "./autograd/modes.ts";
export * as c10 from "./c10/index.ts";
export { compile, type Compiled } from "./compile.ts";
export { Complex } from "./complex.ts";
export { fromBlob, type FromBlobOptions, tensor, type TensorData, type TensorOptions } from "./creation.ts";
export {
  bfloat16,
  bool,
  complex64,
  complex128,
  type Dtype,
  float8E4m3fn,
  float8E4m3fnuz,
  float8E5m2,
  float8E5m2fnuz,
  float8E8m0fnu,
  float16,
  float32,
  float64,
  int8,
  int16,
  int32,
  int64,
  type TypedArray,
  uint8,
  uint16,
  uint32,
  uint64,
} from "./dtype.ts";
export * as export from "./export.ts";
export type { GenerateOptions } from "./generate.ts";
export * as fft from "./generated/fft.ts";
export * from "./generated/function.ts";
export * as linalg from "./generated/linalg.ts";
export * as special from "./generated/special.ts";
export { fromImageData, type Pixels, toImageData } from "./images.ts";
export type { Index } from "./indexing.ts";
export { type CheckpointSummary, type FileSummary, inspect } from "./inspect.ts";
export type { LoadOptions, Progress, Source } from "./io/source.ts";
export * as jit from "./jit.ts";
export * as library from "./library.ts";
export { loadProgram } from "./load-program.ts";
export { type LowRankOptions, type LowRankSvd, pcaLowrank, svdLowrank } from "./low-rank.ts";
export * as memory from "./memory.ts";
export { type DispatchHandler, dispatchMode, inferenceMode, isInferenceModeEnabled } from "./modes.ts";
export * as nn from "./nn/index.ts";
export type { Device, Integer, MemoryFormat, Scalar } from "./operator-types.ts";
export { type Operator, ops } from "./ops.ts";
export * as optim from "./optim/index.ts";
export * as profiler from "./profiler.ts";
export { Program } from "./program.ts";
export {
  blockDiag,
  broadcastShapes,
  broadcastTensors,
  cartesianProd,
  einsum,
  meshgrid,
  tensordot,
  unique,
  uniqueConsecutive,
} from "./python-functions.ts";
export { PythonObject } from "./python-object.ts";
export { manualSeed } from "./random.ts";
export { DisposedError, FormatError, NotSupportedError, OutOfMemoryError, TorchError } from "./runtime/errors.ts";
export { Handle } from "./runtime/handle.ts";
export { init, type InitOptions, runtime, type Runtime } from "./runtime/init.ts";
export { dispose, keep, scope } from "./runtime/scope.ts";
export { type CheckpointLoadOptions, load, save, type SaveOptions } from "./serialization.ts";
export { Storage } from "./storage.ts";
export { type Element, type Nested, Tensor } from "./tensor.ts";
export * as utils from "./utils/index.ts";
