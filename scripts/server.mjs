// A server of static files on this machine, for the demos and the tests. Plain JavaScript, since tests import it.
import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** The headers that let a page have threads. */
export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** @type {Readonly<Record<string, string>>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Answers with a file in a folder, or with status 404. A path that ends in a slash stands for its index.html.
 * @param {import("node:http").ServerResponse} response
 * @param {string} folder
 * @param {string} path
 * @param {Record<string, string>} [headers]
 */
export function sendFile(response, folder, path, headers = {}) {
  const file = join(folder, path.endsWith("/") ? `${path}index.html` : path);
  const status = path.split(/[/\\]/).includes("..") ? undefined : statSync(file, { throwIfNoEntry: false });
  if (!status?.isFile()) {
    response.writeHead(404).end();
    return;
  }
  const type = TYPES[extname(file)] ?? "application/octet-stream";
  response.writeHead(200, { "Content-Type": type, "Content-Length": status.size, ...headers });
  createReadStream(file, { highWaterMark: 1 << 20 }).pipe(response);
}

/**
 * @param {(path: string, response: import("node:http").ServerResponse) => void} answer
 * @param {number} [port] By default, any that is free.
 */
export async function startServer(answer, port = 0) {
  const server = createServer((request, response) => {
    try {
      answer(decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname), response);
    } catch {
      response.writeHead(400).end();
    }
  });
  await new Promise((resolve, reject) => server.on("error", reject).on("listening", resolve).listen(port, "127.0.0.1"));
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    origin: `http://127.0.0.1:${String(address.port)}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
