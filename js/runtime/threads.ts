// The threads of cpp/kernels/parallel.cpp. Each is another instance of the module on the same memory. It runs only
// kernels, which neither allocate nor call JS, so it needs none of Emscripten's runtime.
import { isNode, nodeModule } from "./node.ts";
import { callNative } from "./calls.ts";

/** As in CMakeLists.txt, in pages of 64 KiB. */
const MEMORY_PAGES = { initial: 256, maximum: 65536 };
const MOST_THREADS = 16;

/** Source text, so that no bundler has a worker file to find. */
const SERVE = `function serve({ module, memory, thread, stackTop }, onReady) {
  const imports = {};
  for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] = kind === "memory" ? memory : () => { throw new Error("a kernel called " + name); };
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  exports._emscripten_stack_restore(stackTop);
  onReady();
  try {
    exports.runWorker(thread);
  } finally {
    exports.reportWorkerFailure();
  }
}`;

export function createMemory(shared: boolean): WebAssembly.Memory {
  return new WebAssembly.Memory({ ...MEMORY_PAGES, shared });
}

function defaultThreadCount(): number {
  const processors = isNode ? nodeModule("node:os").availableParallelism() : navigator.hardwareConcurrency || 1;
  // On a large machine, half the processors are usually second threads of a core, or slow cores.
  return Math.min(processors, Math.max(4, processors >> 1), 8);
}

/** The count and the memory for several threads, or the reason why there will be just one. */
export function planThreads(wanted: number | undefined): { count: number; memory: WebAssembly.Memory } | string {
  const count = Math.min(wanted ?? defaultThreadCount(), MOST_THREADS);
  if (count === 1) return wanted === 1 ? "one thread was asked for" : "this machine has one processor";
  if (!isNode) {
    if (!globalThis.crossOriginIsolated) return "threads need a cross-origin-isolated page";
    if (typeof Worker === "undefined") return "this context cannot start workers";
  }
  try {
    return { count, memory: createMemory(true) };
  } catch (error) {
    return `shared memory cannot be had: ${(error as Error).message}`;
  }
}

const MOST_WAIT_MILLISECONDS = 5000;

/** Held, so that none is collected before it has begun. */
const workers: Worker[] = [];

function startWorker(setup: object): Promise<void> | undefined {
  if (isNode) {
    const threads = nodeModule("node:worker_threads");
    // There is no need to wait: the pool gives a thread work only once it asks for some.
    const source = `(${SERVE})(process.getBuiltinModule("node:worker_threads").workerData, () => {})`;
    new threads.Worker(source, { eval: true, workerData: setup, execArgv: [], env: {} })
      .on("error", console.error)
      .unref();
    return undefined;
  }
  // A browser may not start a worker until the page's own thread is idle, so here it is awaited.
  const url = URL.createObjectURL(
    new Blob([`onmessage = ({ data }) => (${SERVE})(data, () => postMessage(0))`], { type: "text/javascript" }),
  );
  return new Promise<void>((resolve, reject) => {
    const worker = new Worker(url);
    workers.push(worker);
    worker.onmessage = () => {
      resolve();
    };
    // The pool does not need a slow worker, which joins when it can.
    setTimeout(resolve, MOST_WAIT_MILLISECONDS);
    worker.onerror = () => {
      reject(new Error("the Content Security Policy may not allow `worker-src blob:`"));
    };
    worker.postMessage(setup);
  }).finally(() => {
    URL.revokeObjectURL(url);
  });
}

/** Gives the reason if the workers cannot start, which leaves the pool at one thread. */
export async function startThreads(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  count: number,
): Promise<string | undefined> {
  try {
    const others = Array.from({ length: count - 1 }, (_, i) => ({
      module,
      memory,
      thread: i + 1,
      stackTop: callNative("Threads.allocateStack"),
    }));
    await Promise.all(others.flatMap((setup) => startWorker(setup) ?? []));
    callNative("Threads.setCount", count);
    return undefined;
  } catch (error) {
    return `workers cannot be started: ${(error as Error).message}`;
  }
}
