// Downloads that are kept between visits, in the browser's Cache API.
import { download, request } from "./http.ts";
import type { ByteSource, LoadOptions } from "./source.ts";

const DEFAULT_NAME = "torch-wasm";

/** Undefined where there is none: in Node, on an insecure page, and in some private windows. */
async function openCache(name: string | true): Promise<Cache | undefined> {
  try {
    return await caches.open(name === true ? DEFAULT_NAME : name);
  } catch {
    return undefined;
  }
}

async function downloadToKeep(cache: Cache, url: string | URL, options: LoadOptions): Promise<ByteSource> {
  const response = await request(url, options);
  // As a Blob, the copy can wait on disk.
  const copy = response.ok
    ? response
        .clone()
        .blob()
        .catch(() => undefined)
    : undefined;
  const approve = async (): Promise<void> => {
    const blob = await copy;
    if (!blob) return;
    // A full disk is no reason for the load to fail.
    await cache
      .put(url, new Response(blob, { headers: { "Content-Length": String(blob.size) } }))
      .catch(() => undefined);
  };
  return Object.assign(await download(response, options), { approve });
}

/** Undefined if the cache has no part in this load. A file that is only skimmed is not checked, and so is not kept. */
export async function openCached(
  url: string | URL,
  options: LoadOptions,
  isSkimmed: boolean,
): Promise<ByteSource | undefined> {
  const cache = options.cache ? await openCache(options.cache) : undefined;
  if (!cache) return undefined;
  const kept = await cache.match(url).catch(() => undefined);
  if (kept) return download(kept, options);
  return isSkimmed ? undefined : downloadToKeep(cache, url, options);
}
