// The build points the package's uses of these globals here. jsdom, in which many projects run Jest, hides them.
import { isNode, nodeModule } from "./node.ts";

const isSandboxed = isNode && !("DecompressionStream" in globalThis);
const host = isSandboxed ? (nodeModule("node:vm").runInThisContext("globalThis") as typeof globalThis) : globalThis;

export const {
  DecompressionStream,
  MessageChannel,
  ReadableStream,
  TextDecoder,
  TextEncoder,
  TransformStream,
  WritableStream,
} = host;

/** Looked up for each call, since tests replace it. */
export const fetch: typeof globalThis.fetch = (...args) =>
  ((globalThis as Partial<typeof globalThis>).fetch ?? host.fetch)(...args);
