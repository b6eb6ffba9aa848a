// The build points the package's uses of these globals here. jsdom, in which many projects run Jest, hides them.
import { nodeModule } from "./node.ts";

const outsideSandbox = (): typeof globalThis =>
  (nodeModule("node:vm")?.runInThisContext("globalThis") as typeof globalThis | undefined) ?? globalThis;

const host = (globalThis as Partial<typeof globalThis>).DecompressionStream ? globalThis : outsideSandbox();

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
