/** An operator or a program failed. A wrong type or an index out of range is a TypeError or a RangeError instead. */
export class TorchError extends Error {
  override name = "TorchError";
}

/** PyTorch can do this, and torch-wasm cannot. */
export class NotSupportedError extends TorchError {
  override name = "NotSupportedError";
}

/** The heap is full, or the limit of `torch.memory.setLimit` was reached. The runtime stays usable. */
export class OutOfMemoryError extends TorchError {
  override name = "OutOfMemoryError";
}

/** A file is damaged, or is not of the kind that was asked for. */
export class FormatError extends TorchError {
  override name = "FormatError";
}

/** A handle was used after it had been disposed. */
export class DisposedError extends TorchError {
  override name = "DisposedError";
}

/** In the order of ErrorKind in cpp/core/error.h. */
export const ERROR_CLASSES = [
  TorchError,
  TypeError,
  RangeError,
  NotSupportedError,
  OutOfMemoryError,
  FormatError,
] as const;

/** A short description of any value, for a message. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 60));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return `an instance of ${(value.constructor as { name?: string } | undefined)?.name ?? "Object"}`;
}

/** Does every item even if some throw, and then throws the first error. Freeing must not stop halfway. */
export function forEachEvenIfSomeThrow<T>(items: Iterable<T>, action: (item: T) => void): void {
  let errors: unknown[] | undefined;
  for (const item of items) {
    try {
      action(item);
    } catch (error) {
      (errors ??= []).push(error);
    }
  }
  if (errors) throw errors[0];
}
