// A server of static files on this machine, for the demos and the tests.
import { createReadStream, statSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

/** The headers that let a page have threads. */
export const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

const TYPES: Readonly<Record<string, string>> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Answers with a file in a folder, or with status 404. A path that ends in a slash stands for its index.html. */
export function sendFile(
  response: ServerResponse,
  folder: string,
  path: string,
  headers: Record<string, string> = {},
): void {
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

interface Server {
  readonly origin: string;
  close(): void;
}

/** By default, on any port that is free. */
export async function startServer(answer: (path: string, response: ServerResponse) => void, port = 0): Promise<Server> {
  const server = createServer((request, response) => {
    try {
      answer(decodeURIComponent(new URL(request.url ?? "", "http://localhost").pathname), response);
    } catch {
      response.writeHead(400).end();
    }
  });
  await new Promise((resolve, reject) => server.on("error", reject).on("listening", resolve).listen(port, "127.0.0.1"));
  const address = server.address() as AddressInfo;
  return {
    origin: `http://127.0.0.1:${String(address.port)}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
