import createModule from "emscripten-glue";
import { localPathOf } from "../io/local-files.ts";
import { Tensor } from "../tensor.ts";
import { binaryLocations } from "./binaries.ts";
import { callNative, deferHostFunction, invokeHostFunction } from "./calls.ts";
import { describeValue, NotSupportedError, TorchError } from "./errors.ts";
import { ADOPT } from "./handle.ts";
import { install, isLoaded, type WasmModule } from "./module.ts";
import { nodeModule } from "./node.ts";
import { createMemory, planThreads, startThreads } from "./threads.ts";
import { connectWire } from "./wire.ts";

export type SimdLevel = "relaxed" | "plain";

export interface InitOptions {
  /** The most threads to use, counting the caller's. A later call can lower it. By default, about one for each core. */
  threads?: number | undefined;
  /** Where the `.wasm` files are served: their folder, or one of them. By default, beside the package's own script. */
  wasmUrl?: string | URL | undefined;
  /** "plain" does without fused multiply-add, which is slower and gives the same bits on every machine. */
  simd?: SimdLevel | undefined;
}

export interface Runtime {
  readonly simd: SimdLevel;
  readonly threads: number;
  /** Why a faster build was not used. Empty if this is the fastest. */
  readonly reasons: readonly string[];
}

let starting: Promise<void> | undefined;
const reasons: string[] = [];

/** A module with one function, `(v128) => relaxed_madd(x, x, x)`. An engine without relaxed SIMD rejects it. */
function supportsRelaxedSimd(): boolean {
  const header = [0, 97, 115, 109, 1, 0, 0, 0];
  const types = [1, 6, 1, 96, 1, 123, 1, 123];
  const functions = [3, 2, 1, 0];
  const code = [10, 13, 1, 11, 0, 32, 0, 32, 0, 32, 0, 253, 133, 2, 11];
  return WebAssembly.validate(Uint8Array.of(...header, ...types, ...functions, ...code));
}

function namesOneFile(wasmUrl: string | URL | undefined): wasmUrl is string | URL {
  return /^(blob|data):|\.wasm($|[?#])/.test(String(wasmUrl));
}

function locateBinary(simd: SimdLevel, isShared: boolean, wasmUrl: string | URL | undefined): string | URL {
  const name = `${simd}${isShared ? "-threads" : ""}` as const;
  if (wasmUrl === undefined) return binaryLocations()[name];
  return namesOneFile(wasmUrl) ? wasmUrl : `${String(wasmUrl).replace(/\/?$/, "/")}torch-${name}.wasm`;
}

async function compile(location: string | URL): Promise<WebAssembly.Module> {
  try {
    const file = localPathOf(location);
    if (file) return await WebAssembly.compile(nodeModule("node:fs").readFileSync(file));
    const response = await fetch(location);
    if (!response.ok) throw new Error(`HTTP status ${String(response.status)}`);
    // Compiling while it downloads is allowed only with this type, which not every server sends.
    if (response.headers.get("Content-Type") === "application/wasm")
      return await WebAssembly.compileStreaming(response);
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    const advice = /CSP|Content.Security.Policy/i.test(String(cause))
      ? "In the page's Content Security Policy, allow 'wasm-unsafe-eval' in script-src."
      : "If it is served from elsewhere, say where with torch.init({ wasmUrl }).";
    throw new TorchError(`cannot load ${String(location)}: ${(cause as Error).message}. ${advice}`, { cause });
  }
}

async function start({ simd, threads, wasmUrl }: InitOptions): Promise<void> {
  const canRelax = supportsRelaxedSimd();
  const isNamedShared = namesOneFile(wasmUrl) ? /-threads[^/]*$/.test(String(wasmUrl)) : undefined;
  const plan = isNamedShared === false ? "wasmUrl names a binary without threads" : planThreads(threads);
  const isShared = isNamedShared ?? typeof plan !== "string";
  const compiled = await compile(locateBinary(canRelax && simd !== "plain" ? "relaxed" : "plain", isShared, wasmUrl));
  const module = (await new Promise<unknown>((resolve, reject) => {
    createModule({
      wasmMemory: typeof plan === "string" ? createMemory(isShared) : plan.memory,
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done, reject),
    }).then(resolve, reject);
  })) as WasmModule;
  install(module);
  connectWire(module.start(invokeHostFunction, deferHostFunction), (id) => new Tensor(ADOPT, id));

  const whyOneThread = typeof plan === "string" ? plan : await startThreads(compiled, plan.memory, plan.count);
  if (whyOneThread !== undefined) reasons.push(whyOneThread);
  if (runtime().simd === "plain")
    reasons.push(canRelax ? "the plain-SIMD binary was asked for" : "this engine has no relaxed SIMD");
}

function checkOptions({ threads, simd }: InitOptions): void {
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1)) {
    throw new RangeError(`expected 'threads' to be a whole number of at least 1, but got ${describeValue(threads)}`);
  }
  if (simd !== undefined && !["relaxed", "plain"].includes(simd)) {
    throw new TypeError(`expected 'simd' to be "relaxed" or "plain", but got ${describeValue(simd)}`);
  }
}

/** Starts the runtime, once. Every loader calls it, so call it yourself to set options or to make tensors first. */
export async function init(options: InitOptions = {}): Promise<void> {
  checkOptions(options);
  starting ??= start(options).catch((error: unknown) => {
    if (!isLoaded()) starting = undefined; // A failed download may be tried again.
    throw error;
  });
  await starting;
  if (options.threads !== undefined && options.threads < runtime().threads) {
    callNative("Threads.setCount", options.threads);
    reasons.push("fewer threads were asked for");
  }
  if (options.simd === "plain" && runtime().simd !== "plain") {
    throw new NotSupportedError("the runtime has started with relaxed SIMD already: call torch.init before any loader");
  }
}

/** Which build is running. */
export function runtime(): Runtime {
  return {
    simd: callNative("Runtime.usesRelaxedSimd") ? "relaxed" : "plain",
    threads: callNative("Threads.count") as number,
    reasons: [...reasons],
  };
}
