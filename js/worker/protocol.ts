// What a page and a worker say to each other, over a browser's port or Node's.
import { DisposedError, ERROR_CLASSES } from "../runtime/errors.ts";

export interface Call {
  readonly kind: "call" | "stream";
  readonly id: number;
  readonly method: string;
  readonly argument: unknown;
}

export type Request = Call | { readonly kind: "next" | "cancel"; readonly id: number };

export type Reply =
  | { readonly kind: "progress" | "yield" | "return"; readonly id: number; readonly value: unknown }
  | { readonly kind: "throw"; readonly id: number; readonly error: ErrorRecord };

/** Either end of a channel: a Web Worker, a worker's own scope, or their likes from `node:worker_threads`. */
export interface Port {
  postMessage(message: unknown, transfer: never[]): void;
}

export interface ErrorRecord {
  readonly name: string;
  readonly message: string;
  readonly stack: string | undefined;
}

export function send(port: Port, message: Request | Reply, transfer: Iterable<ArrayBuffer> = []): void {
  port.postMessage(message, [...new Set(transfer)] as never[]);
}

/** Node hands a listener what happened, and a browser an event. For a message, this gives its data in both. */
export function listen(port: Port, type: string, listener: (data: unknown) => void): void {
  if ("on" in port) {
    (port.on as (type: string, listener: (data: unknown) => void) => void)(type, listener);
    return;
  }
  (port as Port & EventTarget).addEventListener(type, (event) => {
    listener(type === "message" ? (event as MessageEvent).data : event);
  });
}

/** A structured clone would lose the name of the package's own classes. */
export function recordError(error: unknown): ErrorRecord {
  const { name = "Error", message = String(error), stack } = Object(error) as Partial<Error>;
  return { name, message, stack };
}

export function reviveError({ name, message, stack }: ErrorRecord): Error {
  const errors: Error[] = [...ERROR_CLASSES, DisposedError].map((ErrorClass) => new ErrorClass(message));
  const error = errors.find((each) => each.name === name) ?? Object.assign(new Error(message), { name });
  if (stack !== undefined) error.stack = stack;
  return error;
}
