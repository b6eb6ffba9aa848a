// A real Chromium on pages that a local server makes from folders.
import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** The import map is for the test helpers. The package itself needs none. */
const PAGE = `<!doctype html><link rel="icon" href="data:,">
<script type="importmap">{ "imports": { "torch-wasm": "/dist/index.js" } }</script>`;

/** Serves the checkout, and each of `folders` under its key. A page at /isolated is cross-origin isolated. */
export async function serve(folders = {}) {
  const server = createServer((request, response) => {
    const [, first, ...rest] = decodeURIComponent(new URL(request.url, "http://localhost").pathname).split("/");
    if (first === "" || first === "isolated") {
      response.writeHead(200, { "Content-Type": "text/html", ...(first && ISOLATION) }).end(PAGE);
      return;
    }
    const path = join(folders[first] ?? join(ROOT, first), ...rest);
    const status = rest.includes("..") ? undefined : statSync(path, { throwIfNoEntry: false });
    if (!status?.isFile()) {
      response.writeHead(404).end();
      return;
    }
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    createReadStream(path).pipe(
      response.writeHead(200, { "Content-Type": type, "Content-Length": status.size, ...ISOLATION }),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export async function launchBrowser(folders) {
  if (!process.env.CHROMIUM) throw new Error("Chromium is needed: install it, or set CHROMIUM to its path.");
  const server = await serve(folders);
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic"],
  });
  return {
    version: browser.version(),
    /** A fresh page, with `call(module, name, ...args)` for the functions that a module exports. */
    async open(path = "/") {
      const page = await browser.newPage();
      await page.goto(server.origin + path);
      const call = (module, name, ...args) =>
        page.evaluate(
          `import(${JSON.stringify(module)}).then((exports) => exports.${name}(...${JSON.stringify(args)}))`,
        );
      return { call, close: () => page.close() };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
