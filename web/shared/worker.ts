import { connect, type Connection, type Methods } from "torch-wasm/worker";

/** Starts the worker.ts of this page's demo. */
export function startWorker<T extends Methods>(): Connection<T> {
  return connect<T>(new Worker("worker.js", { type: "module" }));
}
