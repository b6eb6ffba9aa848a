// Debug mode: where each handle was made and disposed.

export interface Origin {
  /** The handle's class. */
  readonly kind: string;
  readonly madeAt: string;
  disposedAt?: string;
}

/** Undefined outside debug mode. */
let live: Set<Origin> | undefined;

function captureStack(): string {
  // The runtime's own frames would use up V8's default limit.
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = limit + 10;
  const { stack = "" } = new Error();
  Error.stackTraceLimit = limit;
  return stack.replace(/^Error:? ?\n/, "");
}

export function setDebug(enabled: boolean): void {
  live = enabled ? (live ?? new Set()) : undefined;
}

export function liveOrigins(): Origin[] | undefined {
  return live && [...live];
}

export function noteCreation(handleClass: { readonly name: string }): Origin | undefined {
  if (!live) return undefined;
  const origin = { kind: handleClass.name, madeAt: captureStack() };
  live.add(origin);
  return origin;
}

export function noteDisposal(origin: Origin | undefined): void {
  if (!origin) return;
  origin.disposedAt = captureStack();
  live?.delete(origin);
}

export function reportCollected(origin: Origin | undefined): void {
  if (origin && live?.delete(origin)) {
    console.warn(
      `torch-wasm: a ${origin.kind} was garbage-collected without being disposed. It was made\n${origin.madeAt}`,
    );
  }
}
