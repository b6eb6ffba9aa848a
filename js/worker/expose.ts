// The worker's end of a connection.
import { nextTask } from "../runtime/next-task.ts";
import { isNode, nodeModule } from "../runtime/node.ts";
import type { Progress } from "../io/source.ts";
import { type Call, listen, type Port, recordError, type Request, send } from "./protocol.ts";

/** A method's second argument. It can be passed to a loader as its options. */
export interface CallContext {
  /** Aborted once the caller has cancelled. Synchronous code is not interrupted, so check it after an `await`. */
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
  /** Moves a buffer that is in the next result to the caller, in place of copying it. */
  readonly transfer: (buffer: ArrayBuffer) => void;
}

/** Each takes one argument. It gives a value or a promise for `call`, or an iterable, async or not, for `stream`. */
export type Methods = Readonly<Record<string, (argument: never, context: CallContext) => unknown>>;

/** One call or stream that has not ended. */
class Job {
  readonly #port: Port;
  readonly #id: number;
  readonly #cancellation = new AbortController();
  readonly #buffers: ArrayBuffer[] = [];
  #resume: (() => void) | undefined;

  constructor(port: Port, id: number) {
    this.#port = port;
    this.#id = id;
  }

  async run(method: Methods[string] | undefined, request: Call): Promise<void> {
    const { signal } = this.#cancellation;
    try {
      signal.throwIfAborted();
      if (!method) throw new TypeError(`the worker has no method '${request.method}'`);
      const result = await method(request.argument as never, {
        signal,
        onProgress: (value) => {
          send(this.#port, { kind: "progress", id: this.#id, value });
        },
        transfer: (buffer) => void this.#buffers.push(buffer),
      });
      if (request.kind === "stream") await this.#stream(result as AsyncIterable<unknown>);
      this.#reply("return", request.kind === "stream" ? undefined : result);
    } catch (error) {
      send(this.#port, { kind: "throw", id: this.#id, error: recordError(error) });
    }
  }

  resume(): void {
    this.#resume?.();
  }

  cancel(): void {
    this.#cancellation.abort();
    this.resume();
  }

  /** Makes each value when the caller asks for it. Leaving the loop runs the generator's `finally` blocks. */
  async #stream(values: AsyncIterable<unknown>): Promise<void> {
    const { signal } = this.#cancellation;
    for await (const value of values) {
      signal.throwIfAborted();
      this.#reply("yield", value);
      await new Promise<void>((resolve) => (this.#resume = resolve));
      signal.throwIfAborted();
    }
  }

  #reply(kind: "yield" | "return", value: unknown): void {
    send(this.#port, { kind, id: this.#id, value }, this.#buffers.splice(0));
  }
}

/** In a worker's script, offers functions to `connect`. They start in the order in which they are called. */
export function expose<const T extends Methods>(methods: T): T {
  const port = (isNode ? nodeModule("node:worker_threads").parentPort : globalThis) as Port;
  const jobs = new Map<number, Job>();
  let turn = Promise.resolve();
  listen(port, "message", (data) => {
    const request = data as Request;
    if (request.kind === "next") jobs.get(request.id)?.resume();
    if (request.kind === "cancel") jobs.get(request.id)?.cancel();
    if (!("method" in request)) return;
    const job = new Job(port, request.id);
    jobs.set(request.id, job);
    const method = Object.hasOwn(methods, request.method) ? methods[request.method] : undefined;
    // A call may have been cancelled while it waited behind a long one, so first the other messages are read.
    turn = turn.then(nextTask).then(() => void job.run(method, request).finally(() => jobs.delete(request.id)));
  });
  return methods;
}
