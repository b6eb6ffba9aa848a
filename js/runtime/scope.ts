import { describeValue, forEachEvenIfSomeThrow } from "./errors.ts";
import { exchangeOwner, Handle, internals, type Owner } from "./handle.ts";

/** A function's result, unless that is a promise. */
export type Synchronous<T> = T extends PromiseLike<unknown> ? never : T;

function mayHoldHandles(value: unknown): value is object {
  return typeof value === "object" && value !== null && !ArrayBuffer.isView(value);
}

/** The handles in a value, inside arrays, objects, maps and sets to any depth. */
function findHandles(value: unknown): Handle[] {
  if (value instanceof Handle) return [value];
  if (!mayHoldHandles(value)) return [];
  const found: Handle[] = [];
  // A set visits what is added while it is iterated, and each thing once. A flat value needs none.
  let containers: Set<object> | undefined;
  const search = (container: object): void => {
    const isCollection = Array.isArray(container) || isBuiltIn(container, "Map") || isBuiltIn(container, "Set");
    for (const element of isCollection ? (container as Iterable<unknown>) : (Object.values(container) as unknown[])) {
      if (element instanceof Handle) found.push(element);
      else if (mayHoldHandles(element)) (containers ??= new Set([value])).add(element);
    }
  };
  search(value);
  for (const container of containers ?? []) {
    if (container !== value) search(container);
  }
  return found;
}

/** Unlike `instanceof`, this holds for objects of another realm, such as those outside Jest's sandbox. */
export function isBuiltIn(value: unknown, className: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${className}]`;
}

/** Calls a function under some state that must not leak into other tasks, as it would across an `await`. */
export function callSynchronously<T>(caller: string, body: () => T): T {
  if (typeof body !== "function") throw new TypeError(`${caller} takes a function, but got ${describeValue(body)}`);
  if ((body as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] !== "AsyncFunction") {
    const result = body();
    if (typeof (result as Partial<PromiseLike<unknown>> | null | undefined)?.then !== "function") return result;
    // The rest of that function will fail for the same cause, which needs no second report.
    (result as PromiseLike<unknown>).then(undefined, () => undefined);
  }
  throw new TypeError(
    `${caller} takes a synchronous function, but this one returns a promise: await before or after it`,
  );
}

/** Runs `body`, and then disposes every handle made inside it, except those that it returns or keeps. */
export function scope<T>(body: () => Synchronous<T>): T {
  const owned: Owner = [];
  const outer = exchangeOwner(owned);
  try {
    const result = callSynchronously("scope", body);
    for (const handle of findHandles(result)) {
      if (internals.ownerOf(handle) === owned) internals.moveTo(handle, outer);
    }
    return result;
  } finally {
    exchangeOwner(outer);
    if (owned.length > 0) disposeAll(owned.toReversed());
  }
}

/** Takes the handles in a value out of every scope. They live until they are disposed or collected. */
export function keep<T>(value: T): T {
  for (const handle of findHandles(value)) {
    internals.idOf(handle);
    internals.moveTo(handle);
  }
  return value;
}

/** Disposes every handle in a value, inside arrays, objects, maps and sets. */
export function dispose(value: unknown): void {
  disposeAll(findHandles(value));
}

function disposeAll(handles: readonly Handle[]): void {
  forEachEvenIfSomeThrow(handles, (handle) => {
    handle.dispose();
  });
}
