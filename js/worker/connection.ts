// The caller's end of a connection to a worker.
/// <reference lib="esnext.disposable" preserve="true" />
import type { LoadOptions, Progress } from "../io/source.ts";
import { DisposedError, TorchError } from "../runtime/errors.ts";
import type { Methods } from "./expose.ts";
import { listen, type Port, type Reply, type Request, reviveError, send } from "./protocol.ts";

/** A Web Worker, or one from `node:worker_threads`. */
export interface WorkerLike extends Port {
  terminate(): unknown;
  ref?(): void;
  unref?(): void;
}

export interface CallOptions extends Pick<LoadOptions, "onProgress" | "signal"> {
  /** Buffers in the argument to move to the worker, in place of copying them. They are empty here afterwards. */
  transfer?: readonly ArrayBuffer[] | undefined;
}

type Argument<T extends Methods, Name extends keyof T> = Parameters<T[Name]>[0];
type Result<T extends Methods, Name extends keyof T> = Awaited<ReturnType<T[Name]>>;
type ItemOf<T> = T extends AsyncIterable<infer Item> | Iterable<infer Item> ? Item : never;

interface Answer {
  readonly isLast: boolean;
  readonly value: unknown;
}

interface Waiter {
  readonly resolve: (answer: Answer) => void;
  readonly reject: (reason: unknown) => void;
  readonly onProgress: CallOptions["onProgress"];
}

/** Calls what a worker's script has given to `expose`. */
export class Connection<T extends Methods> implements Disposable {
  readonly #worker: WorkerLike;
  readonly #waiters = new Map<number, Waiter>();
  #lastId = 0;
  #end: Error | undefined;

  /** @internal */
  constructor(worker: WorkerLike) {
    this.#worker = worker;
    listen(worker, "message", (reply) => {
      this.#receive(reply as Reply);
    });
    const crash = (cause: unknown): void => {
      const { message = "its script cannot be loaded, or it has exited" } = Object(cause) as Partial<Error>;
      this.#close(new TorchError(`the worker has stopped: ${message}`, { cause }));
    };
    for (const type of ["error", "messageerror", "exit"]) listen(worker, type, crash);
    worker.unref?.();
  }

  /** An abort rejects at once. The worker skips the call if it has not begun it, and otherwise aborts its signal. */
  async call<Name extends keyof T & string>(
    method: Name,
    argument: Argument<T, Name>,
    options: CallOptions = {},
  ): Promise<Result<T, Name>> {
    const { value } = await this.#ask(
      { kind: "call", id: ++this.#lastId, method, argument },
      options,
      options.transfer,
    );
    return value as Result<T, Name>;
  }

  /** The values of a generator, each made when it is asked for. Leaving the loop ends the generator. */
  async *stream<Name extends keyof T & string>(
    method: Name,
    argument: Argument<T, Name>,
    options: CallOptions = {},
  ): AsyncGenerator<ItemOf<Result<T, Name>>, void, undefined> {
    const id = ++this.#lastId;
    try {
      let answer = await this.#ask({ kind: "stream", id, method, argument }, options, options.transfer);
      for (; !answer.isLast; answer = await this.#ask({ kind: "next", id }, options))
        yield answer.value as ItemOf<Result<T, Name>>;
    } finally {
      send(this.#worker, { kind: "cancel", id });
    }
  }

  /** Ends the worker, even in the middle of a computation, and rejects what is pending. */
  dispose(): void {
    this.#close(new DisposedError("this worker has been disposed"));
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  async #ask(
    request: Request,
    { signal, onProgress }: CallOptions,
    transfer?: readonly ArrayBuffer[],
  ): Promise<Answer> {
    signal?.throwIfAborted();
    if (this.#end) throw this.#end;
    const { id } = request;
    const abort = (): void => {
      this.#abandon(id, signal?.reason);
    };
    signal?.addEventListener("abort", abort);
    // In Node, only a worker that is awaited keeps the process alive.
    this.#worker.ref?.();
    try {
      return await new Promise((resolve, reject) => {
        this.#waiters.set(id, { resolve, reject, onProgress });
        send(this.#worker, request, transfer);
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      this.#waiters.delete(id);
      if (this.#waiters.size === 0) this.#worker.unref?.();
    }
  }

  #receive(reply: Reply): void {
    const waiter = this.#waiters.get(reply.id);
    try {
      if (reply.kind === "throw") waiter?.reject(reviveError(reply.error));
      else if (reply.kind === "progress") waiter?.onProgress?.(reply.value as Progress);
      else waiter?.resolve({ isLast: reply.kind === "return", value: reply.value });
    } catch (error) {
      this.#abandon(reply.id, error);
    }
  }

  #abandon(id: number, reason: unknown): void {
    this.#waiters.get(id)?.reject(reason);
    send(this.#worker, { kind: "cancel", id });
  }

  #close(reason: Error): void {
    if (this.#end) return;
    this.#end = reason;
    this.#worker.terminate();
    for (const { reject } of this.#waiters.values()) reject(reason);
  }
}

/** Connects to a worker of your own. `T` is the type of what its script gives to `expose`. */
export function connect<T extends Methods>(worker: WorkerLike): Connection<T> {
  return new Connection(worker);
}
