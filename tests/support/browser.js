// A real browser on pages that a local server makes from folders.
import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm" };
const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** For the test helpers and the benchmarks' peers. The package itself needs no import map. */
const IMPORTS = {
  "torch-wasm": "/dist/index.js",
  "onnxruntime-web": "/node_modules/onnxruntime-web/dist/ort.wasm.min.mjs",
  "@litertjs/core": "/node_modules/@litertjs/core/dist/index.js",
  "@litertjs/wasm-utils": "/node_modules/@litertjs/wasm-utils/dist/index.js",
  "@jax-js/jax": "/node_modules/@jax-js/jax/dist/index.js",
};
const PAGE = `<!doctype html><link rel="icon" href="data:,">
<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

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
    createReadStream(path, { highWaterMark: 1 << 20 }).pipe(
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

const ENGINES = {
  chromium: (executablePath) => chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }),
  // This channel drives a stock Firefox, through WebDriver BiDi.
  firefox: (executablePath) => firefox.launch({ executablePath, channel: "moz-firefox" }),
};

export async function launchBrowser(folders, engine = "chromium") {
  const variable = engine.toUpperCase();
  if (!process.env[variable]) throw new Error(`${engine} is needed: install it, or set ${variable} to its path.`);
  const server = await serve(folders);
  const browser = await ENGINES[engine](process.env[variable]);
  return {
    version: browser.version(),
    origin: server.origin,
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
