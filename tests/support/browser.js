// A real browser on pages that a local server makes from folders.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { ISOLATION, sendFile, startServer } from "../../scripts/server.ts";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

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
export function serve(folders = {}) {
  return startServer((path, response) => {
    const [, first, ...rest] = path.split("/");
    if (first === "" || first === "isolated")
      response.writeHead(200, { "Content-Type": "text/html", ...(first && ISOLATION) }).end(PAGE);
    else sendFile(response, folders[first] ?? join(ROOT, first), rest.join("/"), ISOLATION);
  });
}

const ENGINES = {
  chromium: (executablePath) => chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] }),
  // Playwright needs a Firefox of its own making. Tests that run in both engines use only what the two drivers share.
  firefox: async (executablePath) => (await import("puppeteer-core")).launch({ browser: "firefox", executablePath }),
};

/** Firefox is tested where it is installed. */
export const ENGINE_NAMES = process.env.FIREFOX ? ["chromium", "firefox"] : ["chromium"];

export function executableOf(engine) {
  const variable = engine.toUpperCase();
  if (!process.env[variable]) throw new Error(`${engine} is needed: install it, or set ${variable} to its path.`);
  return process.env[variable];
}

export const launchEngine = (engine) => ENGINES[engine](executableOf(engine));

export async function launchBrowser(folders, engine = "chromium") {
  const browser = await launchEngine(engine);
  const server = await serve(folders);
  return {
    version: await browser.version(),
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
