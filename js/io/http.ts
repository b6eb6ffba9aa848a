// Files from a server.
import { TorchError } from "../runtime/errors.ts";
import { findContainer } from "./identify.ts";
import type { ByteSource, LoadOptions } from "./source.ts";
import { Spool } from "./spool.ts";

function adviceFor(status: number): string {
  if (status === 401 || status === 403) return "fetch it with your credentials, and pass the Response";
  return status === 429 || status >= 500 ? "try again later" : "check the URL";
}

async function checkStatus(response: Response): Promise<void> {
  if (response.ok) return;
  await response.body?.cancel().catch(() => undefined);
  const status = `${String(response.status)} ${response.statusText}`.trim();
  throw new TorchError(
    `cannot load ${response.url || "the response"}: HTTP status ${status}: ${adviceFor(response.status)}`,
  );
}

export async function request(url: string | URL, { signal }: LoadOptions, range?: string): Promise<Response> {
  try {
    return await fetch(url, { signal: signal ?? null, headers: range ? { Range: `bytes=${range}` } : {} });
  } catch (cause) {
    signal?.throwIfAborted();
    const { message } = ((cause as Error).cause ?? cause) as Error;
    const advice = "check the URL and the connection, and in a page that the server allows its origin";
    throw new TorchError(`cannot load ${String(url)} (${message}): ${advice}`, { cause });
  }
}

async function receive(
  body: ReadableStream<Uint8Array>,
  onChunk: (chunk: Uint8Array) => void,
  { signal }: LoadOptions,
): Promise<void> {
  const ownErrors = new Set<unknown>();
  let size = 0;
  const write = (chunk: Uint8Array): void => {
    try {
      size += chunk.length;
      onChunk(chunk);
    } catch (error) {
      ownErrors.add(error);
      throw error;
    }
  };
  await body.pipeTo(new WritableStream({ write }), signal ? { signal } : {}).catch((cause: unknown) => {
    signal?.throwIfAborted();
    if (ownErrors.has(cause)) throw cause;
    throw new TorchError(`the download was cut short after ${String(size)} bytes: try again`, { cause });
  });
}

export async function download(response: Response, options: LoadOptions): Promise<ByteSource> {
  await checkStatus(response);
  if (response.bodyUsed) throw new TypeError("the Response has been read already: fetch the file again");
  // The length of a compressed response is not that of the file.
  const length = response.headers.has("Content-Encoding") ? 0 : Number(response.headers.get("Content-Length"));
  const spool = new Spool(true);
  let { onProgress } = options;
  const append = (chunk: Uint8Array): void => {
    // For a sharded model, the progress is that of its shards.
    if (spool.size === 0 && findContainer(chunk) === "json") onProgress = undefined;
    spool.append(chunk);
    onProgress?.({ loaded: spool.size, total: spool.size <= length ? length : undefined });
  };
  try {
    if (response.body) await receive(response.body, append, options);
    if (spool.size !== length) onProgress?.({ loaded: spool.size, total: spool.size });
    return spool;
  } catch (error) {
    spool.close();
    throw error;
  }
}

/** The size of a file, if the server sends it in parts. If it has sent something else instead, its response. */
export async function probeForRanges(url: string | URL, options: LoadOptions): Promise<number | Response> {
  const response = await request(url, options, "0-0");
  if (response.status !== 206 && response.status !== 416) return response;
  await response.body?.cancel();
  const size = /^bytes 0-0\/(\d+)$/.exec(response.headers.get("Content-Range") ?? "")?.[1];
  return size === undefined ? request(url, options) : Number(size);
}

export async function fetchRange(
  url: string | URL,
  start: number,
  end: number,
  options: LoadOptions,
): Promise<ArrayBuffer> {
  const response = await request(url, options, `${String(start)}-${String(end - 1)}`);
  await checkStatus(response);
  const bytes = await response.arrayBuffer();
  if (bytes.byteLength !== end - start) throw new TorchError(`${String(url)} changed while it was read: try again`);
  return bytes;
}
